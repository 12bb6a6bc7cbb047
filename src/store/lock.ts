/** One daemon for each state folder. The lock is SQLite's own, so the system drops it however the daemon ends. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";

const FILE = "daemon.lock";

/** Gives the function that unlocks, or nothing if another daemon runs. */
export function lockState(stateDir: string, patienceMs = 1000): (() => void) | undefined {
  const lock = new Sqlite(join(stateDir, FILE), { timeout: patienceMs });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") return undefined;
    throw error;
  }
}

export function isDaemonRunning(stateDir: string): boolean {
  if (!existsSync(join(stateDir, FILE))) return false;
  const unlock = lockState(stateDir, 50);
  unlock?.();
  return unlock === undefined;
}
