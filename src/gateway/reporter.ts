/** Turns events into incidents and alerts, adding what the history knows. Every call belongs inside a transaction. */
import { type CommandLine, commandLine } from "../alerts/advice.js";
import { takeDigest } from "../alerts/digest.js";
import { IncidentDesk } from "../alerts/incidents.js";
import type { Account } from "../alerts/stories.js";
import { type Letter, writeAlert } from "../alerts/text.js";
import { describe, formatTime } from "../alerts/timeline.js";
import { findSettingsFile, SYSTEM_FILE } from "../config/load.js";
import { isDryRun } from "../config/settings.js";
import type { StoredMailbox } from "../store/mailboxes.js";
import type { Context } from "./context.js";

const TIMELINE_LINES = 6;

export class Reporter {
  readonly desk: IncidentDesk;
  readonly run: CommandLine;

  constructor(private readonly context: Context) {
    const { settings, store, log } = context;
    const tell = isDryRun(settings) ? "log" : settings.alerts.cc.length > 0 ? "admin" : "nobody";
    this.desk = new IncidentDesk({ store, log, tell });
    const program = settings.file === SYSTEM_FILE ? "sudo loopgate" : "loopgate";
    this.run = commandLine(settings.file === findSettingsFile() ? undefined : settings.file, program);
  }

  write(mailbox: StoredMailbox, counterparty: string, account: Account): Letter {
    const { settings, store } = this.context;
    const received = store.messages.countWith(mailbox.id, counterparty, "in");
    return writeAlert(settings.alerts.subject_prefix, {
      ...account,
      // A dry run's alerts go to the log, where no message text may.
      ...(isDryRun(settings) && { subject: "(not logged)", opening: undefined }),
      mailbox: mailbox.login,
      counterparty,
      role: received > 0 ? "Sender" : "Recipient",
      received,
      sent: store.messages.countWith(mailbox.id, counterparty, "out"),
      timeline: store.messages
        .timeline(counterparty, TIMELINE_LINES, mailbox.id)
        .map((row) => `${formatTime(row.at).slice(5)} ${describe(row, this.context.classOf(row))}`),
    });
  }

  digest(): void {
    const { settings, store, now } = this.context;
    const letter = takeDigest(store, settings.alerts.subject_prefix, this.run, now());
    if (letter) this.desk.post(null, letter, now());
  }
}
