/** Whether someone asks for no more mail. */
import type { Language } from "./languages/language.js";
import type { Letter } from "./letter.js";
import { ownWords } from "./own-words.js";
import { Phrasebook } from "./phrasebook.js";
import { Reading, type ReadSentence, type TextHit } from "./reading.js";
import { LINK, type Word, wordsOf } from "./sentences.js";

const KEYWORDS = new Phrasebook(["stopWord", "please"]);
const DOUBTS = new Phrasebook(["not", "unless"]);
const TRIGGERS = new Phrasebook(["more", "remove"]);
const VOCABULARY = new Phrasebook(["not", "wish", "reach", "more", "remove", "mailing", "topic", "please", "filler"]);
/** People who want out are brief. */
const LONGEST_FREE_REQUEST = 400;
const LONGEST_KEYWORD_TEXT = 80;

export function isOptOut(text: string): boolean {
  return saysStop(new Reading(ownWords(text)));
}

export function optsOut({ own, subject, opening }: Letter): boolean {
  if (saysStop(own)) return true;
  // A bounce or a forward repeats someone else's subject, and so may a reply that has more to say.
  if (subject.isForward || opening?.hit.cue === "bounceSubject") return false;
  const line = new Reading(subject.rest);
  return subject.isReply && own.plain.length > 0 ? asksForNoMore(line) && !own.isPersonal() : saysStop(line);
}

function saysStop(reading: Reading): boolean {
  return isKeyword(reading.text) || asksForNoMore(reading) || spellsItOut(reading);
}

/** A stop word with nothing beside it but politeness, a greeting above, or a name below. */
function isKeyword(text: string): boolean {
  if (text.length > LONGEST_KEYWORD_TEXT) return false;
  const lines = text.split("\n").filter((line) => line !== "");
  const isFrame = (line: string) =>
    /^[^a-z\d\s][^\s\d?]{0,20}(?: [^a-z\d\s][^\s\d?]{0,20})?$/.test(line) || /^\S+(?: \S+)?,$/.test(line);
  const stops = (line: string) => !line.includes("?") && onlyStopWords(wordsOf(line));
  return lines.some(stops) && lines.every((line) => stops(line) || isFrame(line));
}

function onlyStopWords(words: Word[]): boolean {
  let stops = false;
  for (let at = 0; at < words.length;) {
    const [hit] = KEYWORDS.at(words, at);
    if (!hit) return false;
    stops ||= hit.cue === "stopWord";
    at = hit.end;
  }
  return stops;
}

function asksForNoMore(reading: Reading): boolean {
  if (!reading.has("noMore", "removeMe")) return false;
  return reading.sentences.some((sentence) =>
    sentence.hits.some((hit) => (hit.cue === "noMore" || hit.cue === "removeMe") && isMeant(hit, sentence)),
  );
}

function isMeant(request: TextHit, { words }: ReadSentence): boolean {
  if (words.some(({ folded }) => folded === LINK)) return false;
  const start = words.findLastIndex((word, at) => word.opensClause && at <= request.start);
  const next = words.findIndex((word, at) => word.opensClause && at >= request.end);
  // A negation far behind the request belongs to the reason for it.
  const end = Math.min(next < 0 ? words.length : next, request.end + 2);
  return !DOUBTS.find(words).some(({ cue, language, start: at }) => {
    if (language !== request.language) return false;
    return cue === "unless" || (request.cue === "removeMe" && at >= Math.max(start, request.start - 4) && at < end);
  });
}

/** A request in words and an order that no phrase foresaw. One word outside the vocabulary makes it about something else. */
function spellsItOut({ text, plain }: Reading): boolean {
  if (text.length > LONGEST_FREE_REQUEST) return false;
  return plain.some(({ words }) =>
    [...new Set(TRIGGERS.find(words).map(({ language }) => language))].some(
      (language) =>
        clausesOf(words).some((clause) => isRequest(clause, language)) &&
        !DOUBTS.find(words).some((doubt) => doubt.cue === "unless" && doubt.language === language),
    ),
  );
}

function clausesOf(words: Word[]): Word[][] {
  const clauses: Word[][] = [];
  for (const word of words) {
    if (word.opensClause) clauses.push([]);
    clauses.at(-1)?.push(word);
  }
  return clauses;
}

function isRequest(clause: Word[], language: Language): boolean {
  const hits = VOCABULARY.find(clause).filter((hit) => hit.language === language);
  if (!clause.every((_, at) => hits.some(({ start, end }) => start <= at && at < end))) return false;
  const has = (...cues: string[]) => hits.some(({ cue }) => cues.includes(cue));
  if (has("remove")) return has("mailing") && !has("not");
  return has("not") && has("more") && (has("reach") || (has("wish") && has("topic", "mailing")));
}
