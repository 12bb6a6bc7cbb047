import type { Screener, Stamp } from "./screener.js";

const MAX_STAMPS = 4096;

/**
 * The stamps that one connection has met and that ask for nothing more, and so can never change. An agent fetches the
 * mail that was screened when it opened the folder, and the store need not be asked about it again.
 */
export class StampCache {
  readonly #stamps = new Map<number, Stamp>();
  #latest: Stamp | undefined;

  constructor(private readonly screener: Screener) {}

  get(uid: number): Stamp | undefined {
    return this.#stamps.get(uid) ?? this.keep(uid, this.screener.known(uid));
  }

  keep<S extends Stamp | undefined>(uid: number, stamp: S): S {
    if (stamp?.seen !== "never" || stamp.keyword || stamp.reportFetch) return stamp;
    if (this.#stamps.size >= MAX_STAMPS) this.#stamps.clear();
    // All mail from people has the same block, which is then held once.
    if (!this.#latest?.block.equals(stamp.block)) this.#latest = stamp;
    this.#stamps.set(uid, this.#latest);
    return stamp;
  }
}
