/** What the gateway does about a classification or a verdict, given the admin's settings. */
import type { Judgement } from "./judge.js";

export type Action = "relay" | "hold" | "refuse" | "wait";

/** A runaway agent must not fill the disk. */
export const MOST_HELD_PER_INCIDENT = 100;
/** Agents keep no retry queue, so the first few refused replies are kept in case the refusal was wrong. */
export const MOST_KEPT_PER_INCIDENT = 3;
export const KEPT_DAYS = 7;

export interface Circumstances {
  enforce: boolean;
  /** Somebody is told of holds. */
  watched: boolean;
  /** Replies that this incident holds already. */
  held: number;
}

export function actionFor(
  judgement: Pick<Judgement, "verdict" | "inFlight">,
  { enforce, watched, held }: Circumstances,
): Action {
  if (!enforce) return "relay";
  if (judgement.inFlight) return "wait";
  if (judgement.verdict === "keep") return "relay";
  return judgement.verdict === "review" && watched && held < MOST_HELD_PER_INCIDENT ? "hold" : "refuse";
}
