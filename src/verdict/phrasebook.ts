/** Finds the languages' stock phrases in a text. Phrases are indexed by how they start, and compiled on first use. */
import { LANGUAGES } from "./languages/index.js";
import type { Cue, Language } from "./languages/language.js";
import { compile, matchAt, piecesOf, type Step } from "./pattern.js";
import { fold, isSyllable, type Word } from "./sentences.js";

export interface Phrase<C extends Cue> {
  cue: C;
  language: Language;
  pattern: string;
  steps?: Step;
}

/** A phrase found at `words[start]` up to, but without, `words[end]`. */
export interface Hit<C extends Cue> {
  cue: C;
  language: Language;
  phrase: Phrase<C>;
  words: readonly Word[];
  start: number;
  end: number;
}

/** How many letters of its first word a phrase is filed under. */
const KEY_LENGTH = 4;

export class Phrasebook<C extends Cue> {
  readonly #cues: readonly C[];
  readonly #indexes = new Map<Script, Map<string, Phrase<C>[]>>();

  constructor(cues: readonly C[]) {
    this.#cues = cues;
  }

  /** Every phrase in a sentence, in order. */
  find(words: readonly Word[]): Hit<C>[] {
    const hits: Hit<C>[] = [];
    for (let start = 0; start < words.length; start++) this.#collect(words, start, hits);
    return hits;
  }

  /** The phrases that start at one word, longest first. */
  at(words: readonly Word[], start = 0): Hit<C>[] {
    const hits: Hit<C>[] = [];
    this.#collect(words, start, hits);
    return hits.sort((a, b) => b.end - a.end);
  }

  /** The phrases that are all of `words`. */
  whole(words: readonly Word[]): Hit<C>[] {
    return this.at(words).filter(({ end }) => end === words.length);
  }

  #collect(words: readonly Word[], start: number, hits: Hit<C>[]): void {
    const first = words[start]?.folded;
    if (first === undefined) return;
    const phrases = this.#indexFor(scriptOf(first)).get(first.slice(0, KEY_LENGTH));
    if (!phrases) return;
    for (const phrase of phrases) {
      const end = matchAt((phrase.steps ??= compile(spelledOut(phrase))), words, start);
      if (end > start) hits.push({ cue: phrase.cue, language: phrase.language, phrase, words, start, end });
    }
  }

  /** A short-lived process pays only for the scripts that it meets. */
  #indexFor(script: Script): Map<string, Phrase<C>[]> {
    let index = this.#indexes.get(script);
    if (index) return index;
    this.#indexes.set(script, (index = new Map()));
    for (const language of LANGUAGES) {
      if (language.script !== script && language.script !== "any") continue;
      for (const cue of this.#cues) {
        for (const pattern of patternsOf(language, cue)) file(index, { cue, language, pattern });
      }
    }
    return index;
  }
}

type Script = Exclude<Language["script"], "any">;

function scriptOf(word: string): Script {
  if (isSyllable(word)) return "cjk";
  return word.charCodeAt(0) < 0x370 ? "latin" : "other";
}

export function patternsOf(language: Language, cue: Cue): string[] {
  return fold(language[cue] ?? "").match(/[^\s;][^\n;]*/g) ?? [];
}

export function spelledOut({ language, pattern }: Pick<Phrase<Cue>, "language" | "pattern">): string {
  return pattern.replace(/\{(\w+)\}/g, (_, term: string) => `(${fold(language.terms?.[term] ?? "")})`);
}

function file<C extends Cue>(index: Map<string, Phrase<C>[]>, phrase: Phrase<C>): void {
  for (const key of keysOf(phrase)) {
    const filed = index.get(key);
    if (!filed) index.set(key, [phrase]);
    else if (filed.at(-1) !== phrase) filed.push(phrase);
  }
}

// The opening is a word, a term, or a choice that holds no other choice.
const OPENING = /^\^? ?(?:\([^()]*\)|\{\w+\})/;
const KEY = /(?<=^|[(|])[ ^]*(?:[\u3000-\uffff]|[^\s()[\]{}|*'^$~\u3000-\uffff-]{1,4})/g;

function keysOf({ language, pattern }: Phrase<Cue>): string[] {
  const choice = OPENING.exec(pattern)?.[0];
  // Bars inside an optional part do not start the phrase.
  const opening = choice ? spelledOut({ language, pattern: choice }).replace(/\[[^\]]*\]/g, "") : pattern;
  const keys = choice ? opening.match(KEY) : opening.match(KEY)?.slice(0, 1);
  return keys?.map((key) => key.replace(/^[ ^]+/, "")) ?? [];
}

/** A hit as it was written, but only the stock words: what filled a gap is the sender's own. */
export function quote({ phrase, words, start, end }: Hit<Cue>): string {
  const pieces = piecesOf(spelledOut(phrase));
  const isStock = (word: string) =>
    /^[^@/]/.test(word) &&
    pieces.some((piece) => piece === word || (piece.endsWith("*") && word.startsWith(piece.slice(0, -1))));
  return words
    .slice(start, end)
    .map(({ folded, written }) => (isStock(folded) ? written.slice(0, 40) : "..."))
    .join(" ")
    .replace(/(?: \.\.\.){2,}/g, " ...")
    .replace(/(?<=[\u3000-\uffff]) (?=[\u3000-\uffff])/g, "")
    .replace(/ (?=(?:m|ll|ve|re|t|s)\b)/g, "'");
}
