/** The SMTP proxy's view of the gateway. Judging and recording are one transaction, with no `await` inside. */
import { createHash } from "node:crypto";
import { ofStop } from "../alerts/stories.js";
import { topicOfStop } from "../alerts/topic.js";
import { isDryRun, isEnforcing } from "../config/settings.js";
import type { LedgerTail } from "../library/ledger-tail.js";
import type { Login } from "../net/login.js";
import type { Decision, Envelope, Gate, Refusal } from "../smtp/gate.js";
import type { Incident } from "../store/incidents.js";
import type { StoredMailbox } from "../store/mailboxes.js";
import { actionFor, KEPT_DAYS, MOST_KEPT_PER_INCIDENT } from "../verdict/action.js";
import { canonical } from "../verdict/address.js";
import type { Reason } from "../verdict/case.js";
import { isAutomated } from "../verdict/classify.js";
import { judge, type Judgement, worstOf } from "../verdict/judge.js";
import type { Mail } from "../verdict/message.js";
import { ownWords } from "../verdict/own-words.js";
import { DAY } from "../verdict/time.js";
import type { Context } from "./context.js";
import { sendingHeaders } from "./headers.js";
import type { History, Placed } from "./history.js";
import type { Logins } from "./logins.js";
import { readParts } from "./read-parts.js";
import type { Reporter } from "./reporter.js";

interface Submission {
  envelope: Envelope;
  mail: Mail;
  headers: Buffer;
  parts: Buffer[];
}

export class Outbound implements Gate {
  constructor(
    private readonly context: Context,
    private readonly history: History,
    private readonly reporter: Reporter,
    private readonly logins: Logins,
    private readonly ledger?: LedgerTail,
  ) {}

  loggedIn(login: Login): void {
    this.logins.remember("smtp", login);
  }

  async recipient(envelope: Envelope, to: string): Promise<Refusal | undefined> {
    await this.ledger?.refresh();
    const { settings, store, policy } = this.context;
    const now = this.context.now();
    const mailbox = this.logins.mailboxFor(envelope);
    const counterparty = canonical(to);
    const { reasons } = judge(this.history.recipientCase(mailbox, counterparty), policy, now);
    if (reasons.length === 0) return undefined;

    const action = isEnforcing(settings) ? "refuse" : "relay";
    this.#log(mailbox, counterparty, action, reasons);
    store.transaction(() => {
      const { desk, run } = this.reporter;
      const answeredKey = store.messages.with(mailbox.id, counterparty, "in", 1)[0]?.incident;
      const topic = topicOfStop({ mailbox: mailbox.login, counterparty, reasons, family: false, answeredKey });
      if (action === "refuse")
        store.messages.add({ mailbox: mailbox.id, role: "unsent", at: now, counterparty, outcome: "refused", reasons });
      desk.announce(desk.note(mailbox.id, topic, summaryOf(reasons), now), topic, "stops", now, () =>
        this.reporter.write(
          mailbox,
          counterparty,
          ofStop(topic, { mailbox: mailbox.login, counterparty, reasons, action }, run),
        ),
      );
    });
    return action === "refuse" ? refusalFor(reasons) : undefined;
  }

  async message(envelope: Envelope, parts: Buffer[]): Promise<Decision> {
    const mail = await readParts(parts);
    await this.ledger?.refresh();

    const { settings, store } = this.context;
    const mailbox = this.logins.mailboxFor(envelope);
    const { headers, messageId } = sendingHeaders(mail, {
      marker: this.context.marker(mailbox.login),
      sender: envelope.from,
      autoSubmitted: settings.outbound.auto_submitted,
      now: this.context.now(),
    });
    const decided = store.transaction(() => {
      const placed = this.history.place(mailbox, { ...mail, messageId }, envelope);
      return this.#decide(placed, { envelope, mail, headers, parts });
    });
    return Array.isArray(decided) ? { do: "relay", headers, settle: this.history.takeOff(decided) } : decided;
  }

  /** Gives the recorded rows of a message that may go, or else what to tell the agent. */
  #decide(placed: Placed, submission: Submission): number[] | Decision {
    const { settings, store } = this.context;
    const { desk, run } = this.reporter;
    const { mailbox, answering } = placed;
    const now = this.context.now();
    const { counterparty, judgement } = this.#judge(placed, now);
    const { reasons, family } = judgement;

    const answered = answering?.class && isAutomated(answering.class) ? answering : undefined;
    const answeredKey = answered && store.messages.get(answered.id)?.incident;
    const topic =
      reasons.length > 0
        ? topicOfStop({ mailbox: mailbox.login, counterparty, reasons, family, answeredKey })
        : undefined;
    const open = topic && desk.find(mailbox.id, topic, now);
    const action = actionFor(judgement, {
      enforce: isEnforcing(settings),
      watched: settings.alerts.cc.length > 0,
      held: open ? store.replies.heldIn(open.id) : 0,
    });
    this.#log(mailbox, counterparty, action, reasons);
    if (action === "wait") return { do: "wait" };

    const ids = this.history.record(
      placed,
      action === "relay" ? "unknown" : action === "hold" ? "held" : "refused",
      reasons,
    );
    if (!topic) return ids;

    const incident = desk.note(mailbox.id, topic, summaryOf(reasons), now);
    const reply = action === "relay" ? undefined : this.#keep(incident, action, counterparty, reasons, submission);
    desk.announce(incident, topic, "stops", now, () =>
      this.reporter.write(mailbox, counterparty, {
        ...ofStop(
          topic,
          { mailbox: mailbox.login, counterparty, reasons, action, reply, answered: answered?.class },
          run,
        ),
        subject: submission.mail.subject,
        conversation: placed.against[0]?.thread ?? ids[0],
        opening: reply === undefined ? undefined : ownWords(submission.mail.text),
      }),
    );
    if (action === "relay") return ids;
    return action === "hold" && reply !== undefined
      ? { do: "hold", id: reply }
      : { do: "refuse", refusal: refusalFor(reasons) };
  }

  /** New mail to several people is judged for each, and the worst verdict stands. */
  #judge(placed: Placed, now: number): { counterparty: string; judgement: Judgement } {
    const judged = placed.against.map((target) => ({
      counterparty: target.counterparty,
      judgement: judge(this.history.messageCase(placed, target), this.context.policy, now),
    }));
    const worst = worstOf(judged.flatMap(({ judgement }) => judgement.reasons));
    return judged.find(({ judgement }) => judgement.verdict === worst) as (typeof judged)[number];
  }

  /** Puts a reply in the hold queue, if its incident has room for it, and gives its id there. */
  #keep(
    incident: Incident,
    action: "hold" | "refuse",
    counterparty: string,
    reasons: Reason[],
    submission: Submission,
  ): number | undefined {
    const { store } = this.context;
    const { envelope, mail, headers, parts } = submission;
    const now = this.context.now();
    if (action === "refuse" && incident.kept >= MOST_KEPT_PER_INCIDENT) return undefined;

    // Some agents try three times whatever they hear. Releasing all three must not send three.
    const digest = parts
      .reduce((hash, part) => hash.update(part), createHash("sha256").update(`${action} ${envelope.to.join()}\n`))
      .digest();
    const same = store.replies.withDigest(incident.id, digest);
    if (same) return same.id;

    if (action === "refuse") store.incidents.keptOne(incident.id);
    const { user, ...rest } = envelope;
    return store.replies.add(
      {
        mailbox: incident.mailbox,
        incident: incident.id,
        createdAt: now,
        counterparty,
        subject: mail.subject,
        reasons,
        digest,
        state: action === "hold" ? "held" : "refused",
        expiresAt: action === "hold" ? null : now + KEPT_DAYS * DAY,
        envelope: { ...rest, submitter: this.logins.keyOf(user) },
      },
      [headers, ...parts],
    );
  }

  #log(mailbox: StoredMailbox, counterparty: string, action: string, reasons: Reason[]): void {
    const entry = {
      mailbox: mailbox.login,
      counterparty,
      verdict: worstOf(reasons),
      reasons: reasons.map(({ code }) => code),
    };
    this.context.log.info({ ...entry, action: isDryRun(this.context.settings) ? "dry run" : action }, "verdict");
  }
}

function summaryOf(reasons: Reason[]): string {
  return `a reply was stopped (${reasons.map(({ code }) => code).join(", ")})`;
}

function refusalFor(reasons: Reason[]): Refusal {
  return { codes: reasons.map(({ code }) => code), detail: reasons[0]?.detail ?? "" };
}
