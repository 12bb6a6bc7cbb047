/** Splits what someone wrote into the words that are compared, the figures that must match, and ids. */
import { BEFORE_YEAR, CURRENCIES, DAYS, JOINED_DAYS, MONTHS, UNITS } from "./figure-words.js";

export interface Words {
  /** Lower case, without punctuation, links and ids. */
  tokens: string[];
  /** How many words were typed. In scripts without spaces, two characters are one. */
  count: number;
  /** Times, dates and amounts, in order. */
  figures: string[];
  /** Ids and links, in order. */
  references: string[];
}

const LINK = /\b(?:https?:\/\/|www\.)[^\s<>"]+/gi;
// Thai and Lao, Myanmar, Khmer, kana, and Han.
const SPACELESS = "\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff";
const SPACELESS_RUN = new RegExp(`[${SPACELESS}]+`, "g");
const STARTS_SPACELESS = new RegExp(`^[${SPACELESS}]`);
// Joiners stay inside a chunk for now, so that 10:30, 1,200.50 and a UUID are each seen whole.
const CHUNK = /#?[\p{L}\p{N}\p{M}]+(?:[-_/.:,][\p{L}\p{N}\p{M}]+)*|[$€£¥₽₺₩₹%]/gu;
const JOINER = /[-_/.:,#]/;

const DATE =
  /^(?:(?:19|20)\d\d[-/.]\d\d?(?:[-/.]\d\d?(?:t[\d:.]+z?)?)?|(?:\d\d?[-/.])?(?:\d\d?|[a-z]{3})[-/.](?:19|20)\d\d)$/;
const DECIMAL = /^\d+[.,]\d\d?$/;
const YEAR = /^(?:19|20)\d\d$/;

export function wordsOf(text: string): Words {
  const result: Words = { tokens: [], count: 0, figures: [], references: [] };
  const plain = text
    .normalize("NFKC")
    .replace(LINK, (link) => {
      result.references.push(link.replace(/[.,;:!?)\]]{1,3}$/, ""));
      return " ";
    })
    .toLowerCase()
    .replace(/['’\u00ad\u200b]/g, "");
  const chunks = plain.replace(SPACELESS_RUN, " $& ").match(CHUNK) ?? [];

  chunks.forEach((chunk, index) => {
    if (STARTS_SPACELESS.test(chunk)) addSpaceless(result, chunk);
    else if (!/\d/.test(chunk)) addPlain(result, chunk, /\d$/.test(chunks[index - 1] ?? ""));
    else if (isId(chunk) && !isDateOrAmount(chunks, index)) result.references.push(chunk);
    else addNumber(result, chunk);
  });
  result.figures.push(...(plain.match(JOINED_DAYS) ?? []));
  result.count = Math.ceil(result.count);
  return result;
}

/** Overlapping pairs of characters, so that one inserted character does not shift every word after it. */
function addSpaceless(result: Words, run: string): void {
  for (let start = 0; start < Math.max(1, run.length - 1); start++) result.tokens.push(run.slice(start, start + 2));
  result.count += run.length / 2;
}

function addPlain(result: Words, chunk: string, afterNumber: boolean): void {
  if (CURRENCIES.has(chunk) || (afterNumber && UNITS.has(chunk))) result.figures.push(chunk);
  for (const word of chunk.split(JOINER)) {
    if (word === "" || /^[$€£¥₽₺₩₹%]$/.test(word)) continue;
    if (MONTHS.has(word) || DAYS.has(word)) result.figures.push(word);
    result.tokens.push(word);
    result.count++;
  }
}

function addNumber(result: Words, chunk: string): void {
  // "#12" is too short to be ignored as an id, but it is no amount either.
  (chunk.startsWith("#") ? result.references : result.figures).push(chunk);
  result.tokens.push(chunk.replace("#", ""));
  result.count++;
}

/** Four digits in a row, or a code such as `a8f3k2` that keeps switching between letters and digits. */
function isId(chunk: string): boolean {
  return (
    /\d{4}/.test(chunk) ||
    (chunk.length >= 6 && (chunk.match(/\d[a-z]|[a-z]\d/g) ?? []).length >= 2 && !/^\d+x\d/.test(chunk))
  );
}

function isDateOrAmount(chunks: string[], index: number): boolean {
  const at = (offset: number): string => chunks[index + offset] ?? "";
  const chunk = at(0);
  if (DATE.test(chunk) || DECIMAL.test(chunk)) return true;

  const [, before = "", after = ""] = /^([a-z]{0,3})\d[\d.,]*(\D*)$/.exec(chunk) ?? ["", "not a number"];
  if (before !== "") return CURRENCIES.has(before);
  const next = after || at(1);
  if (CURRENCIES.has(at(-1)) || CURRENCIES.has(next) || UNITS.has(next)) return true;
  // In Japanese, Chinese and Korean the unit is joined to the word after it.
  if (next >= "\u3041" && UNITS.has(next.charAt(0))) return true;
  return YEAR.test(chunk) && (BEFORE_YEAR.has(at(-1)) || [at(-2), at(-1), at(1)].some((word) => MONTHS.has(word)));
}
