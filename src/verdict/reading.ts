/** The stock phrases in a writer's own words, and how much is left over that no machine would say. */
import type { Language } from "./languages/language.js";
import { type Hit, Phrasebook } from "./phrasebook.js";
import { ADDRESS, isNumber, lengthOf, LINK, type Sentence, sentencesOf, type Word } from "./sentences.js";

const CUES = [
  ...(["away", "awayMaybe", "gone", "when", "thanks", "later", "unread", "urgent", "deputy", "courtesy"] as const),
  ...(["automatic", "driving", "challenge", "notice", "receipt", "received", "ticket"] as const),
  ...([
    "undelivered",
    "delayed",
    "noAddress",
    "cause",
    "stopOffer",
    "personal",
    "mine",
    "but",
    "noMore",
    "removeMe",
  ] as const),
] as const;
export type TextCue = (typeof CUES)[number];
export type TextHit = Hit<TextCue>;

const PHRASES = new Phrasebook(CUES);
// Words in quotation marks are mentioned, not said. One word alone, as in 'Reply "STOP"', stays.
const QUOTATION =
  /"[^"\s]{1,40}\s[^"]{1,300}"|[“„][^“”„\s]{1,40}\s[^“”„]{1,300}[”“]|«[^«»]{8,300}»|[「“][^「」“”\s]{6,200}[」”]/g;
/** A machine says what it is at once, so only the start is read, and the end for a person's parting request. */
const OPENING = 2000;
const ENDING = 500;
/** A clause with a stock phrase may have this many other words: names, dates, places. */
const SLACK = 7;

export interface ReadSentence extends Sentence {
  hits: TextHit[];
}

export class Reading {
  readonly sentences: ReadSentence[];
  readonly hits: TextHit[];

  constructor(readonly text: string) {
    const read = text.length > OPENING + ENDING ? `${text.slice(0, OPENING)}\n\n${text.slice(-ENDING)}` : text;
    this.sentences = sentencesOf(read.replace(QUOTATION, " _ ")).map(({ words, isQuestion }) => ({
      words,
      isQuestion,
      hits: PHRASES.find(words),
    }));
    this.hits = this.sentences.flatMap(({ hits }) => hits);
  }

  first(...cues: TextCue[]): TextHit | undefined {
    return this.hits.find(({ cue }) => cues.includes(cue));
  }

  has(...cues: TextCue[]): boolean {
    return this.first(...cues) !== undefined;
  }

  /** Whether the writer asks the reader something or has business with them. */
  isPersonal(): boolean {
    return this.sentences.some(
      (sentence, at) => asks(sentence, this.sentences[at + 1]) || sentence.hits.some(isPersonalHit),
    );
  }

  /** Whether a "but" in `language` leads to something that is not stock: "I am away, but go ahead". */
  turnsAside(language: Language): boolean {
    return this.sentences.some(({ words, hits }) =>
      hits.some(
        (turn) =>
          turn.cue === "but" &&
          turn.language === language &&
          lengthOf(words.slice(turn.end)) >= 2 &&
          !hits.some((hit) => hit.end > turn.end && explains(hit) && hit.cue !== "when"),
      ),
    );
  }

  /** How many words no stock phrase accounts for, in the whole text or in the sentences before a hit. */
  looseWords(before?: TextHit): number {
    const end = before ? this.sentences.findIndex(({ words }) => words === before.words) : undefined;
    return this.sentences.slice(0, end).reduce((sum, sentence) => sum + looseIn(sentence), 0);
  }
}

/** "Need help sooner? Call the desk." wants no answer. */
function asks({ isQuestion, hits }: ReadSentence, next: ReadSentence | undefined): boolean {
  if (!isQuestion) return false;
  const answersItself = next?.hits.some(({ cue }) => cue === "deputy") ?? false;
  return !(answersItself && hits.some(({ cue }) => cue === "urgent"));
}

/** A personal phrase inside a longer stock one is part of that. */
function isPersonalHit(hit: TextHit, _: number, hits: TextHit[]): boolean {
  return (
    hit.cue === "personal" && !hits.some((other) => explains(other) && other.start <= hit.start && other.end >= hit.end)
  );
}

function explains({ cue }: TextHit): boolean {
  return cue !== "personal" && cue !== "mine" && cue !== "but";
}

function looseIn({ words, hits }: ReadSentence): number {
  const covered = new Uint8Array(words.length);
  for (const hit of hits) if (explains(hit)) covered.fill(1, hit.start, hit.end);
  let loose = 0;
  let clause: Word[] = [];
  let isStock = false;
  for (const [at, word] of words.entries()) {
    isStock ||= covered[at] === 1 || word.folded === ADDRESS || word.folded === LINK;
    if (!covered[at] && (word.opensClause || !isDetail(word))) clause.push(word);
    if (words[at + 1]?.opensClause === false) continue;
    const length = lengthOf(clause);
    loose += isStock ? Math.max(0, length - SLACK) : length >= 3 ? length : 0;
    clause = [];
    isStock = false;
  }
  return loose;
}

/** Names and figures, which fill the blanks of a form letter. */
function isDetail({ written, folded }: Word): boolean {
  const initial = written.charAt(0);
  return (
    isNumber(folded) ||
    /^[年月日년월일]$/.test(folded) ||
    (initial !== initial.toLowerCase() && written !== written.toUpperCase())
  );
}
