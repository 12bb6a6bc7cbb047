import type { Limits } from "./limits.js";

const MINUTE_MS = 60_000;

/** Who may connect and try a login. One instance serves both proxies, so the limits hold for the daemon as a whole. */
export class Admission {
  #open = 0;
  /** Failure times by peer and user, in order of latest failure. */
  readonly #failures = new Map<string, number[]>();

  constructor(
    readonly limits: Limits,
    private readonly now: () => number,
  ) {}

  /** Takes a place for a new connection until it closes. False when there is none. */
  admit(connection: { once(event: "close", listener: () => void): unknown }): boolean {
    if (this.#open >= this.limits.connections) return false;
    this.#open++;
    connection.once("close", () => this.#open--);
    return true;
  }

  mayTryLogin(peer: string, user: string): boolean {
    return this.#recent(keyOf(peer, user)).length < this.limits.failedLoginsPerMinute;
  }

  /** The provider refused the credentials. An outage is not a failed login. */
  loginFailed(peer: string, user: string): void {
    const key = keyOf(peer, user);
    const times = [...this.#recent(key), this.now()];
    this.#failures.delete(key);
    this.#failures.set(key, times);
    for (const oldest of this.#failures.keys()) {
      if (this.#recent(oldest).length > 0) break;
      this.#failures.delete(oldest);
    }
  }

  #recent(key: string): number[] {
    const since = this.now() - MINUTE_MS;
    return (this.#failures.get(key) ?? []).filter((at) => at > since);
  }
}

function keyOf(peer: string, user: string): string {
  return `${peer} ${user.toLowerCase()}`;
}
