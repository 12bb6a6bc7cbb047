/** Alerts and handler calls that have yet to go out. */
import type { Database } from "./database.js";

export type OutboxKind = "alert" | "handler";

export interface OutboxItem {
  id: number;
  kind: OutboxKind;
  /** Null for a digest, which any mailbox may send. */
  mailbox: number | null;
  createdAt: number;
  tries: number;
  problem: string | null;
}

const COLUMNS = "id, kind, mailbox, created_at AS createdAt, tries, problem";

export class Outbox {
  constructor(private readonly db: Database) {}

  add(kind: OutboxKind, mailbox: number | null, payload: object, at: number): void {
    const sql = "INSERT INTO outbox (kind, mailbox, created_at, due_at, payload) VALUES (?, ?, ?, ?, ?)";
    this.db.run(sql, kind, mailbox, at, at, JSON.stringify(payload));
  }

  /** The payload is JSON. */
  nextDue(kind: OutboxKind, now: number): (OutboxItem & { payload: string }) | undefined {
    return this.db.get(
      `SELECT ${COLUMNS}, payload FROM outbox WHERE kind = ? AND due_at <= ? ORDER BY due_at, id LIMIT 1`,
      kind,
      now,
    );
  }

  all(): OutboxItem[] {
    return this.db.all(`SELECT ${COLUMNS} FROM outbox ORDER BY id`);
  }

  postpone(id: number, dueAt: number): void {
    this.db.run("UPDATE outbox SET due_at = ?, tries = tries + 1 WHERE id = ?", dueAt, id);
  }

  failed(id: number, dueAt: number, problem: string): void {
    this.db.run("UPDATE outbox SET due_at = ?, problem = ? WHERE id = ?", dueAt, problem, id);
  }

  /** Makes the alerts that were put off for this problem due now. */
  hurry(problem: string, now: number): void {
    this.db.run(
      "UPDATE outbox SET due_at = ?, tries = 0 WHERE kind = 'alert' AND due_at > ? AND problem = ?",
      now,
      now,
      problem,
    );
  }

  removeAll(kind: OutboxKind): number {
    return this.db.run("DELETE FROM outbox WHERE kind = ?", kind);
  }

  remove(id: number): void {
    this.db.run("DELETE FROM outbox WHERE id = ?", id);
  }
}
