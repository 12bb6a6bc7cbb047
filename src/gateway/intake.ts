/** Takes in one message that the IMAP proxy found: classifies it, adds it to the history, and tells whom it concerns. */
import { createHash } from "node:crypto";
import { ofArrival } from "../alerts/stories.js";
import { topicsOfArrival } from "../alerts/topic.js";
import { isDryRun, isEnforcing } from "../config/settings.js";
import type { Arrival } from "../imap/screener.js";
import type { NewStamp } from "../store/folders.js";
import type { StoredMailbox } from "../store/mailboxes.js";
import { canonical, isListed } from "../verdict/address.js";
import { deliveryFailures } from "../verdict/bounce.js";
import { automatedReason, examine, isAutomated, senderOf } from "../verdict/classify.js";
import { flagged } from "../verdict/flagged.js";
import type { Classification, DeliveryFailure, Mail } from "../verdict/message.js";
import { oneLine } from "../verdict/one-line.js";
import { printOf } from "../verdict/print.js";
import type { Context } from "./context.js";
import { flagBlock } from "./headers.js";
import type { History } from "./history.js";
import type { Reporter } from "./reporter.js";

/** One message must not be able to fill the store, or the admin's inbox. */
const MOST_ADDRESSES = 100;
/** RFC 5321 §4.5.3.1.3 */
const LONGEST_ADDRESS = 254;

export interface Incoming extends Arrival {
  mailbox: StoredMailbox;
  mail: Mail;
  /** It was in the folder when loopgate first opened that. */
  backlog: boolean;
}

export class Intake {
  constructor(
    private readonly context: Context,
    private readonly history: History,
    private readonly reporter: Reporter,
  ) {}

  /** Belongs inside a transaction. */
  take(incoming: Incoming): NewStamp {
    const { settings, store } = this.context;
    const { mailbox, mail, seen } = incoming;
    const sender = tidy(senderOf(mail, settings.trust) ?? "");
    const digest = digestOf(incoming);
    const known = store.messages.withDigest(mailbox.id, digest);
    const findings = examine(mail, settings.trust, {
      marker: this.context.marker(mailbox.login),
      sentId: this.#isOurs(incoming),
    });
    const result = this.context.weigh(findings, sender);
    const automated = isAutomated(result);
    const hides = automated && !isListed(sender, settings.trust.readable);
    const stamp = (message: number): NewStamp => ({
      block: flagBlock(result),
      message: automated ? message : null,
      wantsSeen: hides && !seen,
      wantsKeyword: automated,
    });
    if (known !== undefined) return stamp(known);

    const failures = automated && result.kind === "bounce" ? failuresIn(mail) : [];
    const event = {
      sender,
      class: result,
      failures,
      causedByAlert: automated && this.#causedByAlert(incoming, sender, failures),
    };
    const topics = automated ? topicsOfArrival(event, settings.alerts.notices) : [];
    const isHistory = !(incoming.backlog && seen);
    const thread = this.history.threadOf(mailbox.id, mail, sender);
    const id = store.messages.add({
      mailbox: mailbox.id,
      role: "in",
      at: incoming.receivedAt,
      counterparty: sender,
      thread,
      digest,
      findings,
      messageId: mail.messageId,
      subject: this.context.subjectOf(mail.subject).hash,
      print: printOf(mail.text, mail.files),
      replyTo: mail.replyTo[0] && tidy(mail.replyTo[0]),
      addressees: [...mail.replyTo, ...mail.to, ...mail.cc].slice(0, MOST_ADDRESSES).map(tidy),
      history: isHistory,
      fetched: !automated,
      incident: topics[0]?.key,
    });
    if (isHistory) this.#noteStanding(incoming, sender, result, failures);
    if (!automated) return stamp(id);
    if (incoming.backlog) {
      store.mailboxes.addBacklog(mailbox.id);
      return stamp(id);
    }

    const now = this.context.now();
    const { desk, run } = this.reporter;
    const reason = automatedReason(result);
    this.context.log.info(
      { mailbox: mailbox.login, sender, kind: result.kind, signal: result.signals[0]?.id },
      "automated mail",
    );
    if (settings.inbound.handler && !isDryRun(settings))
      store.outbox.add("handler", mailbox.id, flagged(mail, result), now);
    const treatment = !isEnforcing(settings)
      ? "observed"
      : hides && settings.inbound.automated === "seen"
        ? "hidden"
        : "shown";
    const listId = /<([^<>]+)>/.exec(mail.headers.get("list-id")?.[0] ?? "")?.[1];
    for (const topic of topics) {
      desk.announce(desk.note(mailbox.id, topic, reason, now), topic, "arrivals", now, () => {
        const account = ofArrival(topic, { sender, class: result, listId, treatment }, run);
        return this.reporter.write(mailbox, topic.address, {
          ...account,
          subject: mail.subject,
          conversation: thread ?? id,
        });
      });
    }
    return stamp(id);
  }

  #isOurs({ mailbox, mail }: Incoming): boolean {
    const named = mail.messageId ? this.context.store.messages.withMessageId(mailbox.id, mail.messageId) : [];
    return named.some(({ role }) => role === "out");
  }

  /** Providers rewrite ids and responders drop headers, so any one trace of an alert is enough. */
  #causedByAlert({ head, mail }: Incoming, sender: string, failures: DeliveryFailure[]): boolean {
    const { cc, subject_prefix } = this.context.settings.alerts;
    const admins = cc.map(canonical);
    return (
      [head, mail.text, mail.enclosed ?? ""].some((text) => text.includes(this.context.alertMarker)) ||
      (subject_prefix !== "" && mail.subject.includes(subject_prefix)) ||
      admins.includes(sender) ||
      (failures.length > 0 && failures.every(({ recipient }) => admins.includes(recipient)))
    );
  }

  /** What the message says about whether someone may be written to. */
  #noteStanding(
    { mailbox, receivedAt: at }: Incoming,
    sender: string,
    result: Classification,
    failures: DeliveryFailure[],
  ): void {
    const { people, messages } = this.context.store;
    if (result.optOut) people.optedOut(mailbox.id, sender, at);
    else if (!isAutomated(result)) people.wrote(mailbox.id, sender, at);

    for (const { recipient, outcome } of failures) {
      // A bounce of mail that we never sent is backscatter, or a forgery meant to silence us.
      if (outcome === "temporary" || !messages.hasSentTo(mailbox.id, recipient)) continue;
      messages.add({ mailbox: mailbox.id, role: "bounced", at, counterparty: recipient, outcome });
    }
  }
}

function tidy(address: string): string {
  return oneLine(canonical(address), LONGEST_ADDRESS);
}

function failuresIn(mail: Mail): DeliveryFailure[] {
  return deliveryFailures(mail)
    .slice(0, MOST_ADDRESSES)
    .map(({ recipient, outcome }) => ({ recipient: tidy(recipient), outcome }));
}

/** The same after a move or a renumbering. Without an id, only the time tells two stock messages apart. */
function digestOf({ head, mail, receivedAt }: Incoming): Buffer {
  return createHash("sha256")
    .update(head)
    .update(mail.messageId ? "" : String(receivedAt))
    .digest()
    .subarray(0, 16);
}
