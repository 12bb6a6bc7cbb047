/** The hold queue: replies that were held or refused, whole, until the admin settles them. */
import type { Reason } from "../verdict/case.js";
import type { Database } from "./database.js";

/** `released` waits to be sent. A reply is `sending` from just before the final dot until the provider's answer. */
export type ReplyState = "held" | "refused" | "released" | "sending";

export interface ReplyEnvelope {
  /** A hash of the SMTP user that submitted it. Some providers use a secret as the user name. */
  submitter: string;
  from: string;
  to: string[];
  parameters: string[];
}

export interface NewReply {
  mailbox: number;
  incident: number;
  state: "held" | "refused";
  createdAt: number;
  expiresAt: number | null;
  counterparty: string;
  subject: string;
  reasons: Reason[];
  envelope: ReplyEnvelope;
  /** Knows the agent's retry of the very same message. */
  digest: Buffer;
}

export interface StoredReply extends Omit<NewReply, "state" | "digest"> {
  id: number;
  state: ReplyState;
  releasedAt: number | null;
  tries: number;
  /** Why it has not gone out since it was released. */
  problem: string | null;
}

type Row = Omit<StoredReply, "reasons" | "envelope"> & { reasons: string; envelope: string };

export class Replies {
  constructor(private readonly db: Database) {}

  add(reply: NewReply, parts: Buffer[]): number {
    const id = this.db.insert(
      `INSERT INTO replies (mailbox, incident, state, created_at, expires_at, counterparty, subject, reasons, envelope, digest)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      reply.mailbox,
      reply.incident,
      reply.state,
      reply.createdAt,
      reply.expiresAt,
      reply.counterparty,
      reply.subject,
      JSON.stringify(reply.reasons),
      JSON.stringify(reply.envelope),
      reply.digest,
    );
    for (const part of parts) this.db.run("INSERT INTO reply_parts (reply, bytes) VALUES (?, ?)", id, part);
    return id;
  }

  get(id: number): StoredReply | undefined {
    return this.#read("id = ?", id)[0];
  }

  parts(id: number): Buffer[] {
    return this.db.column("SELECT bytes FROM reply_parts WHERE reply = ? ORDER BY id", id);
  }

  all(): StoredReply[] {
    return this.#read("1 ORDER BY id");
  }

  withDigest(incident: number, digest: Buffer): StoredReply | undefined {
    return this.#read("incident = ? AND digest = ?", incident, digest)[0];
  }

  heldIn(incident: number): number {
    return this.db.count("SELECT count(*) FROM replies WHERE incident = ? AND state = 'held'", incident);
  }

  heldBefore(time: number): StoredReply[] {
    return this.#read("state = 'held' AND created_at < ? ORDER BY id", time);
  }

  /** False if it is gone or already on its way, so that two releases give one send. */
  release(id: number, at: number): boolean {
    const sql = `UPDATE replies SET state = 'released', released_at = ?, due_at = ?, expires_at = NULL, tries = 0, problem = NULL
                 WHERE id = ? AND state IN ('held', 'refused')`;
    return this.db.run(sql, at, at, id) > 0;
  }

  /** Those that are to be sent, and any that a crash left `sending`. */
  due(now: number): StoredReply[] {
    return this.#read("due_at <= ? ORDER BY due_at, id LIMIT 20", now);
  }

  /** False if the admin has discarded it meanwhile. */
  startSending(id: number): boolean {
    return this.db.run("UPDATE replies SET state = 'sending' WHERE id = ? AND state = 'released'", id) > 0;
  }

  postpone(id: number, dueAt: number, problem: string): void {
    const sql = "UPDATE replies SET state = 'released', due_at = ?, tries = tries + 1, problem = ? WHERE id = ?";
    this.db.run(sql, dueAt, problem, id);
  }

  /** Makes those that were put off for this problem due now. */
  hurry(problem: string, now: number): void {
    this.db.run("UPDATE replies SET due_at = ?, tries = 0 WHERE due_at > ? AND problem = ?", now, now, problem);
  }

  holdAgain(id: number, incident: number, problem: string): void {
    this.db.run(
      "UPDATE replies SET state = 'held', due_at = NULL, incident = ?, problem = ? WHERE id = ?",
      incident,
      problem,
      id,
    );
  }

  remove(id: number): void {
    this.db.run("DELETE FROM replies WHERE id = ?", id);
  }

  #read(where: string, ...values: unknown[]): StoredReply[] {
    const rows = this.db.all<Row>(
      `SELECT id, mailbox, incident, state, created_at AS createdAt, expires_at AS expiresAt, counterparty, subject, reasons,
         envelope, released_at AS releasedAt, tries, problem FROM replies WHERE ${where}`,
      ...values,
    );
    return rows.map((row) => ({
      ...row,
      reasons: JSON.parse(row.reasons) as Reason[],
      envelope: JSON.parse(row.envelope) as ReplyEnvelope,
    }));
  }
}
