/** Everything that loopgate remembers. The daemon and the commands share it, and have no other link. */
import { hash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { Database, type OpenOptions } from "./database.js";
import { Folders } from "./folders.js";
import { Incidents } from "./incidents.js";
import { Mailboxes } from "./mailboxes.js";
import { Messages } from "./messages.js";
import { Outbox } from "./outbox.js";
import { People } from "./people.js";
import { Removal } from "./removal.js";
import { Replies } from "./replies.js";

type Memo = "started_at" | "digest_at" | "enforcing" | "alerting";

export function storePath(stateDir: string): string {
  return join(stateDir, "loopgate.db");
}

export class Store extends Database {
  readonly mailboxes = new Mailboxes(this);
  readonly messages = new Messages(this);
  readonly people = new People(this, (address) => this.hash("address", address));
  readonly folders = new Folders(this);
  readonly incidents = new Incidents(this);
  readonly replies = new Replies(this);
  readonly outbox = new Outbox(this);
  readonly removal = new Removal(this, (address) => this.hash("address", address));
  readonly #secret: string;

  constructor(stateDir: string, options: OpenOptions) {
    super(storePath(stateDir), options);
    const secret = (): Buffer | undefined => this.column<Buffer>("SELECT value FROM meta WHERE name = 'secret'")[0];
    if (!secret()) this.run("INSERT OR IGNORE INTO meta VALUES ('secret', ?)", randomBytes(32));
    this.#secret = (secret() as Buffer).toString("hex");
  }

  /** 24 hex digits that stand for `text` on this installation, and tell nothing about it elsewhere. */
  hash(purpose: "address" | "subject" | "marker" | "submitter" | "alert", text: string): string {
    // Cut short, so the length extension that HMAC exists to stop is not possible.
    return hash("sha256", `${this.#secret}${purpose}\n${text}`).slice(0, 24);
  }

  recall(name: Memo): number | undefined {
    return this.column<number>("SELECT value FROM meta WHERE name = ?", name)[0];
  }

  remember(name: Memo, value: number): void {
    this.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", name, value);
  }
}
