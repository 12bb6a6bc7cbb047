import type { Database } from "./database.js";

export interface StoredMailbox {
  id: number;
  /** The IMAP user, in lower case. */
  login: string;
  /** Null if it has only ever been seen over SMTP. */
  polledAt: number | null;
  rateSince: number;
  backlog: number;
}

const SELECT = "SELECT id, login, polled_at AS polledAt, rate_since AS rateSince, backlog FROM mailboxes";

export class Mailboxes {
  constructor(private readonly db: Database) {}

  get(id: number): StoredMailbox | undefined {
    return this.db.get(`${SELECT} WHERE id = ?`, id);
  }

  find(login: string): StoredMailbox | undefined {
    return this.db.get(`${SELECT} WHERE login = ?`, login);
  }

  all(): StoredMailbox[] {
    return this.db.all(`${SELECT} ORDER BY login`);
  }

  findOrAdd(login: string): StoredMailbox {
    const found = this.find(login);
    if (found) return found;
    const id = this.db.insert("INSERT INTO mailboxes (login) VALUES (?)", login);
    return { id, login, polledAt: null, rateSince: 0, backlog: 0 };
  }

  polled(id: number, at: number): void {
    this.db.run("UPDATE mailboxes SET polled_at = ? WHERE id = ?", at, id);
  }

  restartRate(login: string, at: number): boolean {
    return this.db.run("UPDATE mailboxes SET rate_since = ? WHERE login = ?", at, login) > 0;
  }

  addBacklog(id: number): void {
    this.db.run("UPDATE mailboxes SET backlog = backlog + 1 WHERE id = ?", id);
  }

  withBacklog(): StoredMailbox[] {
    return this.db.all(`${SELECT} WHERE backlog > 0 ORDER BY login`);
  }

  clearBacklog(): void {
    this.db.run("UPDATE mailboxes SET backlog = 0 WHERE backlog > 0");
  }
}
