import type { Database } from "./database.js";

/**
 * How far the admin has been told. A `notice` and an `overflow` wait for the digest. A notice is then only `listed`,
 * and still gets an alert if the agent tries to answer it; everything else is `done`.
 */
export type Told = "notice" | "overflow" | "listed" | "done" | "never";
export type Quota = "arrivals" | "stops";

export interface NewIncident {
  mailbox: number;
  key: string;
  address: string;
  reason: string;
}

export interface Incident extends NewIncident {
  id: number;
  openedAt: number;
  lastAt: number;
  events: number;
  kept: number;
  told: Told;
}

const COLUMNS = "id, mailbox, key, address, reason, opened_at AS openedAt, last_at AS lastAt, events, kept, told";

export class Incidents {
  constructor(private readonly db: Database) {}

  get(id: number): Incident | undefined {
    return this.db.get(`SELECT ${COLUMNS} FROM incidents WHERE id = ?`, id);
  }

  findOpen(mailbox: number, key: string): Incident | undefined {
    return this.db.get(
      `SELECT ${COLUMNS} FROM incidents WHERE mailbox = ? AND key = ? AND closed_at IS NULL`,
      mailbox,
      key,
    );
  }

  open(): Incident[] {
    return this.db.all(`SELECT ${COLUMNS} FROM incidents WHERE closed_at IS NULL ORDER BY id`);
  }

  /** Adds an event to the open incident with this key, or opens one. */
  addEvent({ mailbox, key, address, reason }: NewIncident, told: Told, at: number): Incident {
    return this.db.get<Incident>(
      `INSERT INTO incidents (mailbox, key, address, reason, told, opened_at, last_at) VALUES (?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET events = events + 1, last_at = excluded.last_at, reason = excluded.reason RETURNING ${COLUMNS}`,
      mailbox,
      key,
      address,
      reason,
      told,
      at,
      at,
    ) as Incident;
  }

  alerted(id: number, quota: Quota, at: number): void {
    this.db.run("UPDATE incidents SET told = 'done', quota = ?, alerted_at = ? WHERE id = ?", quota, at, id);
  }

  overflowed(id: number): void {
    this.db.run("UPDATE incidents SET told = 'overflow' WHERE id = ?", id);
  }

  alertsSince(quota: Quota, since: number): number {
    return this.db.count("SELECT count(*) FROM incidents WHERE quota = ? AND alerted_at > ?", quota, since);
  }

  keptOne(id: number): void {
    this.db.run("UPDATE incidents SET kept = kept + 1 WHERE id = ?", id);
  }

  /** Open incidents that wait for the digest, oldest first. */
  untold(): Incident[] {
    return this.db.all(
      `SELECT ${COLUMNS} FROM incidents WHERE told IN ('notice', 'overflow') AND closed_at IS NULL ORDER BY opened_at`,
    );
  }

  oldestUntold(): number | undefined {
    const sql =
      "SELECT opened_at FROM incidents WHERE told IN ('notice', 'overflow') AND closed_at IS NULL ORDER BY opened_at LIMIT 1";
    return this.db.column<number>(sql)[0];
  }

  digested(): void {
    this.db.run(
      "UPDATE incidents SET told = iif(told = 'notice', 'listed', 'done') WHERE told IN ('notice', 'overflow')",
    );
  }

  close(id: number, at: number): void {
    this.db.run("UPDATE incidents SET closed_at = ? WHERE id = ? AND closed_at IS NULL", at, id);
  }

  closeAll(at: number): void {
    this.db.run("UPDATE incidents SET closed_at = ? WHERE closed_at IS NULL", at);
  }
}
