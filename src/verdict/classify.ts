/** Tells a person's message from a machine's. `examine` gathers the signals, and `weigh` turns them into a result. */
import { isListed } from "./address.js";
import type { Classification, Confidence, Findings, Mail, Ours, Signal, Trust } from "./message.js";
import { isOptOut } from "./opt-out.js";
import { HEADER_SIGNAL_IDS, headerSignals, senderSignal } from "./signals.js";
import { stockSubject } from "./subject.js";

/** Every id that a signal can have. */
export const SIGNAL_IDS: readonly string[] = [
  ...HEADER_SIGNAL_IDS,
  "sender-bounce",
  "sender-no-reply",
  "subject-away",
  "subject-bounce",
];

const STRENGTH: Record<Confidence, number> = { certain: 0, likely: 1, possible: 2 };

/** Who wrote the message: From, or the person in Reply-To when it came through one of `trust.forms`. */
export function senderOf(mail: Mail, trust?: Trust): string | undefined {
  return isForm(mail, trust) ? mail.replyTo[0] : mail.from;
}

function isForm({ from, replyTo }: Mail, trust?: Trust): boolean {
  return from !== undefined && replyTo.length > 0 && isListed(from, trust?.forms ?? []);
}

/** Every signal in the message, strongest first. */
export function examine(mail: Mail, trust?: Trust, ours: Ours = {}): Findings {
  const sender = senderOf(mail, trust);
  const signals: Signal[] = [
    senderSignal(sender ?? "") ?? [],
    ...headerSignals(mail, { ours, form: isForm(mail, trust), lists: trust?.lists ?? [] }),
  ].flat();
  const stock = stockSubject(mail.subject);
  if (stock) {
    const id = stock.kind === "bounce" ? "subject-bounce" : "subject-away";
    signals.push({ id, kind: stock.kind, confidence: "likely", source: "subject", detail: `Subject: ${stock.phrase}` });
  }
  signals.sort((a, b) => STRENGTH[a.confidence] - STRENGTH[b.confidence]);
  return { signals, optOut: isOptOut(mail.text) || isOptOut(mail.subject) };
}

/** The result for a message, given what the admin has said of its sender and of the rules. */
export function weigh(
  findings: Findings,
  { trusted = false, rulesOff = [] }: { trusted?: boolean; rulesOff?: readonly string[] } = {},
): Classification {
  const signals = findings.signals.filter(
    ({ id, kind, confidence }) => !rulesOff.includes(id) && (!trusted || (confidence === "certain" && kind !== "bulk")),
  );
  const [strongest] = signals;
  return {
    kind: strongest?.kind ?? "person",
    confidence: strongest?.confidence ?? null,
    optOut: findings.optOut,
    signals,
  };
}

export function classify(mail: Mail): Classification {
  return weigh(examine(mail));
}

export function isAutomated({ confidence }: Pick<Classification, "confidence">): boolean {
  return confidence === "certain" || confidence === "likely";
}

/** One line that names the strongest signal. Empty unless the message is automated. */
export function automatedReason(result: Classification): string {
  return isAutomated(result) ? (result.signals[0]?.detail ?? "") : "";
}

export function flagsOf(result: Classification): { is_automated: boolean; automated_reason: string } {
  return { is_automated: isAutomated(result), automated_reason: automatedReason(result) };
}
