/** What lasts about a person: whether they asked for no more mail, and whether the admin trusts them. */
import type { Database } from "./database.js";

export interface Consent {
  optedOutAt: number | null;
  /** When they last wrote as a person. */
  wroteAt: number | null;
}

export class People {
  constructor(
    private readonly db: Database,
    private readonly hash: (address: string) => string,
  ) {}

  consent(mailbox: number, address: string): Consent | undefined {
    const sql = "SELECT opted_out_at AS optedOutAt, wrote_at AS wroteAt FROM consent WHERE who = ? AND mailbox = ?";
    return this.db.get(sql, this.hash(address), mailbox);
  }

  optedOut(mailbox: number, address: string, at: number): void {
    this.db.run(
      `INSERT INTO consent (who, mailbox, opted_out_at) VALUES (?, ?, ?) ON CONFLICT DO UPDATE
       SET opted_out_at = max(excluded.opted_out_at, coalesce(opted_out_at, 0)) WHERE excluded.opted_out_at >= coalesce(wrote_at, 0)`,
      this.hash(address),
      mailbox,
      at,
    );
  }

  /** Times are in whole seconds, so of two in the same second the one that we learn of last decides. */
  wrote(mailbox: number, address: string, at: number): void {
    this.db.run(
      `INSERT INTO consent (who, mailbox, wrote_at) VALUES (?, ?, ?) ON CONFLICT DO UPDATE
       SET wrote_at = max(excluded.wrote_at, coalesce(wrote_at, 0)), opted_out_at = iif(opted_out_at > excluded.wrote_at, opted_out_at, NULL)`,
      this.hash(address),
      mailbox,
      at,
    );
  }

  /** As if they had written now, which also lifts an opt-out that a ledger holds. */
  liftOptOut(mailbox: number, address: string, now: number): void {
    const sql = "INSERT OR REPLACE INTO consent (who, mailbox, wrote_at) VALUES (?, ?, ?)";
    this.db.run(sql, this.hash(address), mailbox, now - (now % 1000));
  }

  isAllowed(address: string): boolean {
    const anyoneThere = `*${address.slice(address.lastIndexOf("@"))}`;
    return this.db.get("SELECT 1 FROM allowed WHERE pattern IN (?, ?)", address, anyoneThere) !== undefined;
  }

  allowed(): string[] {
    return this.db.column("SELECT pattern FROM allowed ORDER BY pattern");
  }

  allow(pattern: string): void {
    this.db.run("INSERT OR IGNORE INTO allowed VALUES (?)", pattern);
  }

  disallow(pattern: string): boolean {
    return this.db.run("DELETE FROM allowed WHERE pattern = ?", pattern) > 0;
  }
}
