/**
 * The notation of the language files, which docs/languages.md describes. A pattern has no repetition but a bounded
 * gap, so trying one at a word takes bounded time. It is not a RegExp because compiling hundreds of those is slow.
 */
import { isNumber, isSyllable, LETTER, SYLLABLE, type Word } from "./sentences.js";

export type Step =
  | { is: "word" | "stem"; text: string; next: Step }
  | { is: "number" | "clause-edge"; next: Step }
  | { is: "gap"; next: Step }
  | { is: "choice"; options: Step[] }
  | { is: "end" };

/** In words, where two syllables make one. */
const LONGEST_GAP = 8;
const PIECE = new RegExp(`[${SYLLABLE}]|[${LETTER}]+\\*?|[()[\\]|~#@^$]|//`, "g");

export function piecesOf(pattern: string): string[] {
  return pattern.match(PIECE) ?? [];
}

/** Reads from the right, so that each step is made with the one that follows it. */
export function compile(pattern: string): Step {
  const pieces = piecesOf(pattern);

  function alternatives(next: Step): Step[] {
    const options: Step[] = [];
    let step = next;
    for (let piece; (piece = pieces.pop()) && piece !== "(" && piece !== "[";) {
      if (piece === "|") {
        options.push(step);
        step = next;
      } else if (piece === ")") step = { is: "choice", options: alternatives(step) };
      else if (piece === "]") step = { is: "choice", options: [...alternatives(step), step] };
      else step = single(piece, step);
    }
    return [...options, step];
  }

  return { is: "choice", options: alternatives({ is: "end" }) };
}

function single(piece: string, next: Step): Step {
  if (piece === "~") return { is: "gap", next };
  if (piece === "#") return { is: "number", next };
  if (piece === "^" || piece === "$") return { is: "clause-edge", next };
  return piece.endsWith("*") ? { is: "stem", text: piece.slice(0, -1), next } : { is: "word", text: piece, next };
}

/** The index after the last word of a match that starts at `at`, or -1. */
export function matchAt(step: Step, words: readonly Word[], at: number): number {
  const word = words[at];
  switch (step.is) {
    case "end":
      return at;
    case "word":
      return word?.folded === step.text ? matchAt(step.next, words, at + 1) : -1;
    case "stem":
      return word?.folded.startsWith(step.text) ? matchAt(step.next, words, at + 1) : -1;
    case "number":
      return word && isNumber(word.folded) ? matchAt(step.next, words, at + 1) : -1;
    case "clause-edge":
      return !word || word.opensClause ? matchAt(step.next, words, at) : -1;
    case "choice": {
      let longest = -1;
      for (const option of step.options) longest = Math.max(longest, matchAt(option, words, at));
      return longest;
    }
    case "gap":
      return matchAfterGap(step.next, words, at);
  }
}

function matchAfterGap(next: Step, words: readonly Word[], start: number): number {
  for (let at = start, skipped = 0; skipped <= LONGEST_GAP; at++) {
    const end = matchAt(next, words, at);
    const word = words[at]?.folded;
    if (end >= 0 || word === undefined) return end;
    // A date is many short words.
    skipped += isSyllable(word) || isNumber(word) ? 0.5 : 1;
  }
  return -1;
}
