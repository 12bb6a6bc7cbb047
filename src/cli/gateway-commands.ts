/** The commands that run the daemon and act on its store. */
import type { Command } from "commander";
import { PRESETS } from "../config/presets.js";
import type { InitFlags } from "./init.js";
import type { RunFlags } from "./run.js";
import type { ConfigFlag } from "./state.js";

const JSON_FLAG = ["--json", "print JSON"] as const;
const DOCTOR_LOGIN = `
It asks for the agent's login, unless the environment has it:
  LOOPGATE_USER                                the IMAP user
  LOOPGATE_PASSWORD, or LOOPGATE_TOKEN         its password, or an XOAUTH2 access token
  LOOPGATE_SMTP_USER, LOOPGATE_SMTP_PASSWORD   where SMTP takes another login

Exit 0: nothing failed. Exit 1: something failed. Exit 2: the settings are wrong.`;

export function addGatewayCommands(program: Command): void {
  const add = (usage: string, description: string, example: string): Command =>
    program
      .command(usage)
      .description(description)
      .option(
        "--config <file>",
        "the settings (default: ~/.config/loopgate/loopgate.toml, else /etc/loopgate/loopgate.toml)",
      )
      .addHelpText("after", `\nExample:\n  loopgate ${example}`);

  program
    .command("init")
    .description("write a settings file, and print what to set in the agent")
    .option("--provider <name>", PRESETS.map(({ name }) => name).join(", "))
    .option("--imap <url>", "the IMAP server of any other provider")
    .option("--smtp <url>", "its SMTP server; leave out for a dry run")
    .option("--alert <address...>", "who is told when something is stopped")
    .option("--service", "for the systemd service: write /etc/loopgate/loopgate.toml")
    .option("--config <file>", "the file to write (default: ~/.config/loopgate/loopgate.toml)")
    .addHelpText("after", "\nExample:\n  loopgate init --provider fastmail --alert ops@example.com")
    .action(async (flags: InitFlags) => (await import("./init.js")).initCommand(flags));

  add("doctor", "try the settings, the provider and a test alert, and say how to mend what fails", "doctor")
    .addHelpText("after", DOCTOR_LOGIN)
    .action(async (flags: ConfigFlag) => (await import("./doctor.js")).doctorCommand(flags));

  add(
    "run",
    "run the gateway",
    "run --imap imaps://imap.example.com --smtp smtps://smtp.example.com --alert ops@example.com",
  )
    .option("--imap <url>", "the provider's IMAP server, in place of a settings file")
    .option("--smtp <url>", "its SMTP server; leave out for a dry run")
    .option("--alert <address...>", "who is told when something is stopped")
    .option("--verbose", "also log connections that fail")
    .action(async (flags: RunFlags) => (await import("./run.js")).runCommand(flags));

  add("status", "show mailboxes, counts, open incidents and the outbox", "status --check")
    .option("--check", "exit 1 on a stuck outbox, a bounced alert or a day without a poll")
    .option(...JSON_FLAG)
    .action(async (flags: ConfigFlag) => (await import("./status.js")).statusCommand(flags));

  add("why <address>", "show what came from and went to an address, with each verdict", "why dana@example.org")
    .option(...JSON_FLAG)
    .action(async (address: string, flags: ConfigFlag) => (await import("./people.js")).whyCommand(address, flags));

  add("held", "list the replies that were held, or refused and kept", "held --json")
    .option(...JSON_FLAG)
    .action(async (flags: ConfigFlag) => (await import("./queue.js")).heldCommand(flags));

  add("show <id>", "print a held reply", "show 12")
    .option("--raw", "print the whole message as it would be sent")
    .option(...JSON_FLAG)
    .action(async (id: string, flags: ConfigFlag) => (await import("./queue.js")).showCommand(id, flags));

  add("release <id...>", "send held replies, and restart the counts for their counterparty", "release 12 13").action(
    async (ids: string[], flags: ConfigFlag) => (await import("./queue.js")).releaseCommand(ids, flags),
  );

  add("discard <id...>", "delete held replies unsent", "discard 12").action(async (ids: string[], flags: ConfigFlag) =>
    (await import("./queue.js")).discardCommand(ids, flags),
  );

  add(
    "allow <address>",
    "trust a person, or *@domain, and make their hidden mail unread again",
    "allow dana@example.org",
  )
    .option("--remove", "undo an earlier allow")
    .action(async (address: string, flags: ConfigFlag) => (await import("./people.js")).allowCommand(address, flags));

  add("reset <address>", "close an address's incidents and restart its counts", "reset dana@example.org --opt-out")
    .option("--opt-out", "also lift an opt-out that was misread")
    .action(async (address: string, flags: ConfigFlag) => (await import("./people.js")).resetCommand(address, flags));

  add(
    "forget <address>",
    "erase all that is stored about an address, but a hash of an opt-out",
    "forget dana@example.org",
  ).action(async (address: string, flags: ConfigFlag) => (await import("./people.js")).forgetCommand(address, flags));

  add("cert", "print the CA certificate that an agent must trust", "cert --bundle > loopgate-bundle.pem")
    .option("--bundle", "with the system's roots before it, for SSL_CERT_FILE")
    .action(async (flags: ConfigFlag) => (await import("./files.js")).certCommand(flags));

  add("backup <file>", "copy the store, also while the daemon runs", "backup loopgate-backup.db").action(
    async (file: string, flags: ConfigFlag) => (await import("./files.js")).backupCommand(file, flags),
  );
}
