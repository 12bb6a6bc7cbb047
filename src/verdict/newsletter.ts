/** Knows a newsletter without list headers by its furniture: a way to leave, and a second sign of a mailing. */
import type { Letter } from "./letter.js";
import { Phrasebook, quote } from "./phrasebook.js";
import { sentencesOf } from "./sentences.js";

const FURNITURE = new Phrasebook(["unsubscribe", "mailshot", "stopOffer"]);
const HEAD = 600;
const FOOT = 2000;
const MANY_LINKS = 8;

export function newsletterWording({ mail, subject, parts, own }: Letter): string | undefined {
  if (subject.isReply || subject.isForward || mail.inReplyTo !== undefined) return undefined;
  const text = parts.withSignature;
  const edges = text.length > HEAD + FOOT ? `${text.slice(0, HEAD)}\n\n${text.slice(-FOOT)}` : text;
  const sentences = text === own.text && text.length <= HEAD + FOOT ? own.sentences : sentencesOf(edges);
  const hits = sentences.flatMap(({ words, isQuestion }) => (isQuestion ? [] : FURNITURE.find(words)));
  const leave = hits.find(({ cue }) => cue !== "mailshot");
  const furniture = new Set(hits.filter(({ cue }) => cue === "mailshot").map(({ phrase }) => phrase)).size;
  const named = leave ?? hits[0];
  if (!named) return undefined;
  const signs = furniture + Number(leave !== undefined) + Number(text.split("://", MANY_LINKS + 1).length > MANY_LINKS);
  // A salesperson's signature may offer a way out too, under a few words to the reader.
  const inOwnText = leave !== undefined && sentences === own.sentences && !own.isPersonal();
  const isShortNote = own.text.length < HEAD && own.isPersonal();
  return inOwnText || signs >= (leave && !isShortNote ? 2 : 3) ? quote(named) : undefined;
}
