/** The libraries that agents use, unchanged, through the whole gateway to a real Dovecot. */
import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { ImapFlow } from "imapflow";
import { simpleParser } from "mailparser";
import { createTransport } from "nodemailer";
import { describe, expect, onTestFinished, test } from "vitest";
import { hasDovecot, startDovecot } from "../harness/dovecot.js";
import { AGENT, AUTO, KIM, startLab } from "../harness/gateway.js";

const hasPython = spawnSync("python3", ["-c", "import ssl"]).status === 0;
if (!hasPython && process.env.LOOPGATE_TEST_NO_SKIP === "1") throw new Error("python3 is missing");

const SEEN = [
  ["false", 250],
  ["true", 550],
];

async function mailboxWithTwoMessages(mode) {
  const dovecot = await startDovecot();
  onTestFinished(() => dovecot.close());
  const lab = await startLab(
    { inbound: { automated: "deliver" } },
    { imapPort: dovecot.port, password: dovecot.password },
  );
  const auth = { user: AGENT, pass: dovecot.password };
  const provider = new ImapFlow({ host: "127.0.0.1", port: dovecot.port, secure: false, auth, logger: false });
  await provider.connect();
  for (const fields of [{ from: KIM }, { from: "lou@example.org", headers: AUTO }]) {
    await provider.append("INBOX", (await lab.compose({ to: AGENT, text: "Hello", ...fields })).raw);
  }
  await provider.logout();
  const { imap, imaps, smtp, smtps } = lab.ports;
  return { lab, auth, ports: mode === "tls" ? [imaps, smtps] : [imap, smtp] };
}

describe.skipIf(!hasDovecot).each(["plain", "starttls", "tls"])("over %s (needs Dovecot)", (mode) => {
  test.skipIf(!hasPython)("imaplib and smtplib", async () => {
    const { lab, auth, ports } = await mailboxWithTwoMessages(mode);
    const env = { ...process.env, SSL_CERT_FILE: join(lab.stateDir, "tls", "bundle.pem") };
    const { stdout } = await promisify(execFile)(
      "python3",
      ["test/gateway/clients.py", mode, ...ports, auth.user, auth.pass],
      { env },
    );
    expect(JSON.parse(stdout)).toEqual(SEEN);
    expect(lab.replies().map(({ to }) => to)).toEqual([[KIM]]);
  });

  test("imapflow and nodemailer", async () => {
    const { lab, auth, ports } = await mailboxWithTwoMessages(mode);
    const common = { host: "localhost", secure: mode === "tls", tls: { ca: lab.ca }, auth };
    const imap = new ImapFlow({ ...common, port: ports[0], doSTARTTLS: mode === "starttls", logger: false });
    const smtp = createTransport({
      ...common,
      port: ports[1],
      requireTLS: mode === "starttls",
      ignoreTLS: mode === "plain",
    });
    await imap.connect();
    await imap.mailboxOpen("INBOX");
    const seen = [];
    for (const uid of await imap.search({ seen: false }, { uid: true })) {
      const mail = await simpleParser((await imap.download(uid, undefined, { uid: true, chunkSize: 100 })).content);
      const sent = smtp.sendMail({ from: AGENT, to: mail.from.text, inReplyTo: mail.messageId, text: "Thank you." });
      seen.push([mail.headers.get("x-is-automated"), await sent.then(() => 250).catch((error) => error.responseCode)]);
    }
    await imap.logout();
    expect(seen).toEqual(SEEN);
    expect(lab.replies().map(({ to }) => to)).toEqual([[KIM]]);
  });
});
