/** How the gateway relates a message to what it remembers: which thread, which message it answers, whom it counts against. */
import { familyOf } from "./address.js";
import type { Policy, Turn } from "./case.js";
import { isFromMachine } from "./conversation.js";
import { MINUTE } from "./time.js";

/** A turn as the gateway remembers it. */
export interface Remembered extends Turn {
  id: number;
  at: number;
  thread: number;
  counterparty: string;
  replyTo?: string;
  /** Its Reply-To, To and Cc. */
  addressees?: string[];
  /** False if it had been read before loopgate first opened the folder. */
  history?: boolean;
  fetched?: boolean;
  /** False once the admin has restarted their counts. */
  counted: boolean;
}

/** An outgoing message. Addresses are canonical. */
export interface Draft {
  sender: string;
  /** Everyone on the envelope. */
  recipients: string[];
  /** The To header. */
  to: string[];
  subject?: string;
}

/** Of the rows that a message id stands for, the thread to join. Each recipient of a circular has their own. */
export function threadNamed(named: Remembered[], counterparty: string): number | undefined {
  return (named.find((turn) => familyOf(turn.counterparty) === familyOf(counterparty)) ?? named[0])?.thread;
}

/** Those whom a message is meant for, as against copied to. With none in To, everyone counts, so that Bcc is no way round. */
export function mainRecipients({ recipients, to }: Draft): string[] {
  const addressed = recipients.filter((recipient) => to.includes(recipient));
  return addressed.length > 0 ? addressed : recipients;
}

/** The incoming message that In-Reply-To names, unless the draft only forwards it to someone else. */
export function answeredByName(named: Remembered[], { sender, recipients }: Draft): Remembered | undefined {
  return named.find(
    ({ direction, counterparty, addressees = [] }) =>
      direction === "in" &&
      // We are in the To of all that we get, so a copy to ourselves says nothing.
      recipients.some(
        (recipient) => recipient === counterparty || (recipient !== sender && addressees.includes(recipient)),
      ),
  );
}

/** For agents that set no In-Reply-To. `received` is what the main recipients wrote, or was to be answered to them. */
export function answeredByGuess(
  received: Remembered[],
  draft: Draft,
  policy: Policy,
  now: number,
): Remembered | undefined {
  const newestFirst = received.filter(isKnownToAgent).sort((a, b) => b.at - a.at || b.id - a.id);
  return (
    newestFirst.find(({ subject }) => subject !== undefined && subject === draft.subject) ??
    newestFirst.find(({ at }) => at > now - policy.windowMinutes * MINUTE)
  );
}

/** An away notice that the agent never saw cannot be what it is answering, and must not taint what it is. */
function isKnownToAgent(turn: Remembered): boolean {
  return turn.direction === "in" && turn.history !== false && (turn.fetched !== false || !isFromMachine(turn));
}

/** What the conversation rules may count. A bounce says something about an address, and nothing about a conversation. */
export function isCounted(turn: Remembered): boolean {
  return turn.counted && (turn.direction === "out" || (isKnownToAgent(turn) && turn.class?.kind !== "bounce"));
}

export function partyOf(address: string, counterparty: string): Turn["party"] {
  if (address === counterparty) return undefined;
  return familyOf(address) === familyOf(counterparty) ? "family" : "other";
}

/** Whether the draft reaches the one that it counts against. If not, their opt-out must not stop it for the others. */
export function reaches({ recipients }: Draft, counterparty: string, answering?: Remembered): boolean {
  return recipients.some((recipient) => recipient === counterparty || recipient === answering?.replyTo);
}
