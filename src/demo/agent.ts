/** An agent that knows nothing of loops: it fetches every message, read or not, and answers whatever it is given. */
import { ImapFlow } from "imapflow";
import { type ParsedMail, simpleParser } from "mailparser";
import { createTransport } from "nodemailer";

export interface Account {
  user: string;
  pass: string;
  imapPort: number;
  smtpPort: number;
  /** The gateway's CA. */
  ca: string;
}

export class NaiveAgent {
  #lastUid = 0;

  constructor(private readonly account: Account) {}

  /** What has come since it last looked, and whether each was already marked read. */
  async fetchNew(): Promise<{ mail: ParsedMail; seen: boolean }[]> {
    const { user, pass, imapPort: port, ca } = this.account;
    const imap = new ImapFlow({
      host: "localhost",
      port,
      secure: true,
      tls: { ca },
      auth: { user, pass },
      logger: false,
    });
    await imap.connect();
    await imap.mailboxOpen("INBOX");
    const all = await imap.fetchAll("1:*", { uid: true, flags: true, source: true });
    await imap.logout();
    const fresh = all.filter(({ uid }) => uid > this.#lastUid);
    this.#lastUid = all.at(-1)?.uid ?? 0;
    return Promise.all(
      fresh.map(async ({ source, flags }) => ({
        mail: await simpleParser(source ?? ""),
        seen: flags?.has("\\Seen") === true,
      })),
    );
  }

  /** Gives the SMTP server's last word. */
  async answer({ from, subject = "", messageId }: ParsedMail, text: string): Promise<string> {
    const { user, pass, smtpPort: port, ca } = this.account;
    const smtp = createTransport({ host: "localhost", port, secure: true, tls: { ca }, auth: { user, pass } });
    const reply = {
      from: user,
      to: from?.text,
      subject: subject.replace(/^(?:Re: )?/, "Re: "),
      inReplyTo: messageId,
      text,
    };
    try {
      return (await smtp.sendMail(reply)).response ?? "";
    } catch (error) {
      const { response } = error as { response?: string };
      if (response === undefined) throw error;
      return response;
    }
  }
}
