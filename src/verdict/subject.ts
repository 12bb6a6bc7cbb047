const OPENING = /^\s*(?:\[[^\]]{0,40}\]|(re|aw|sv|antw|回复|automatic reply|out of office)\s?[:：]|(?:fwd?|wg|tr)\s?:)/;

/** The subject in lower case without its tags and prefixes, and whether a prefix said that it answers something. */
export function splitSubject(subject: string): { base: string; prefixed: boolean } {
  let base = subject.toLowerCase();
  let prefixed = false;
  for (let found; (found = OPENING.exec(base)); base = base.slice(found[0].length)) prefixed ||= found[1] !== undefined;
  return { base: base.replace(/\s+/g, " ").trim(), prefixed };
}

/** The stock phrase with which a machine opened the subject. */
export function stockSubject(subject: string): { phrase: string; kind: "bounce" | "auto_reply" } | undefined {
  const found =
    /^(?:(undelivered mail|mail delivery failed)|out of office|abwesenheitsnotiz|automatische antwort|automatic reply)/i.exec(
      subject,
    );
  return found ? { phrase: found[0], kind: found[1] ? "bounce" : "auto_reply" } : undefined;
}
