import { DEFAULT_POLICY, type Policy } from "../verdict/case.js";
import type { Limits } from "./types.js";
import { isAbsent, wrong } from "./values.js";

interface Range {
  right: string;
  holds(value: number): boolean;
}

const SHARE: Range = { right: "a number above 0 and at most 1, such as 0.85", holds: (n) => n > 0 && n <= 1 };
const COUNT: Range = { right: "a whole number, 1 or more", holds: (n) => Number.isInteger(n) && n >= 1 };
const POSITIVE: Range = { right: "a number above 0", holds: (n) => Number.isFinite(n) && n > 0 };

const LIMITS = {
  similarity: ["similarity", SHARE],
  maxSends: ["maxSends", COUNT],
  windowMinutes: ["windowMinutes", POSITIVE],
  wordsPerSecond: ["wordsPerSecond", POSITIVE],
  maxSendsPerDay: ["maxPerDay", COUNT],
  lookbackHours: ["lookbackHours", POSITIVE],
} as const satisfies Record<keyof Limits, [keyof Policy, Range]>;

export const LIMIT_NAMES = Object.keys(LIMITS) as (keyof Limits)[];

/** `spelling` has the names that the user knows the limits by, if those are not the library's. */
export function policyOf(
  limits: Partial<Record<keyof Limits, unknown>>,
  spelling: Partial<Record<keyof Limits, string>> = {},
): Policy {
  const policy = { ...DEFAULT_POLICY };
  for (const name of LIMIT_NAMES) {
    const [key, range] = LIMITS[name];
    const value = limits[name];
    if (isAbsent(value)) continue;
    if (typeof value !== "number" || !range.holds(value)) throw wrong(spelling[name] ?? name, value, range.right);
    policy[key] = value;
  }
  return policy;
}
