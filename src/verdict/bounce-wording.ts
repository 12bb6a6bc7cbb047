/** Knows a mail server's report by its text: it opens with the failure, shows a cause, and asks nothing. */
import type { Letter } from "./letter.js";
import type { TextHit } from "./reading.js";

// RFC 5321 §4.2 and RFC 3463. A bare number could be a price, so a reply code needs an error beside it.
const SMTP_ERROR =
  /\b[45]\d\d[ :-]{1,3}#?[45]\.\d{1,3}\.\d{1,3}\b|[(#][45]\.\d\.\d{1,3}\)|(?:^|said:|error:?|smtp;|<<<|code:?|response:|reason:) ?(?:55[0-4]|45[0-2]|421)[ :-]+[<a-z]/im;
const REPORT_FIELD = /^(?:final-recipient|original-recipient|reporting-mta|diagnostic-code): ?\S/im;
const ADDRESS_LINE = /^[-*<"\s]{0,6}(?:[\w ]{1,24}: ?<?)?[\w.+=-]{1,64}@[\w.-]{1,255}>?(?::|\.\.\.|$| \()/m;
const OPENING = 3000;
/** A banner or a greeting may stand above the failure. */
const LOOSE_WORDS_ABOVE = 12;

/** Whether the message has what only a server adds: a reply code, a report, or a named cause. */
export function hasServerDetail({ mail, own }: Letter): boolean {
  const text = own.text.slice(0, OPENING);
  return mail.report !== undefined || own.has("noAddress", "cause") || SMTP_ERROR.test(text) || REPORT_FIELD.test(text);
}

export function bounceWording(letter: Letter): TextHit | string | undefined {
  const { mail, own, subject } = letter;
  if (subject.isForward || own.isPersonal()) return undefined;
  if (/^action: *(?:failed|delayed|deliver|relayed|expanded)/im.test(mail.report ?? ""))
    return "a delivery status report";
  const text = own.text.slice(0, OPENING);
  const failure = own.first("undelivered", "delayed");
  const first = own.first("undelivered", "delayed", "noAddress", "cause");
  if (first && own.looseWords(first) > LOOSE_WORDS_ABOVE) return undefined;
  const returned = mail.enclosed !== undefined || /^(?:received|return-path|message-id): /im.test(mail.text);
  const signs = [
    own.has("noAddress", "cause"),
    SMTP_ERROR.test(text),
    REPORT_FIELD.test(text),
    ADDRESS_LINE.test(text),
    returned,
    own.has("automatic"),
  ].filter(Boolean).length;
  if (failure)
    return (signs >= 1 && !own.turnsAside(failure.language)) || signs >= 2 || own.looseWords() === 0
      ? failure
      : undefined;
  if (first) return signs >= 3 || (signs === 2 && own.looseWords() < 6) ? first : undefined;
  const isError = SMTP_ERROR.test(text) || REPORT_FIELD.test(text);
  return isError && signs >= 2 && own.looseWords() <= LOOSE_WORDS_ABOVE ? "a mail server's error code" : undefined;
}

/** RFC 5965, also where a relay has changed the message's type. */
export function reportsAbuse({ mail, own, subject }: Letter): string | undefined {
  if (subject.isForward || own.isPersonal()) return undefined;
  if (/^feedback-type:/im.test(mail.report ?? "")) return "a feedback report";
  return /^this is an? (?:email|spf\/dkim|\w+) (?:abuse|authentication[- ]failure) report/i.test(own.text)
    ? "This is an abuse report"
    : undefined;
}
