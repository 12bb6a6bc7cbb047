import { ownWords } from "./own-words.js";

/** Whether the writer asks for no more mail. */
export function isOptOut(text: string): boolean {
  return /^(?:stop|unsubscribe)[.!]?$|\bstop emailing me\b/i.test(ownWords(text));
}
