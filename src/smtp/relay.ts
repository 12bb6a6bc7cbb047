/**
 * One SMTP session with the provider, a command at a time.
 *
 * nodemailer's own `send` takes a whole envelope and counts a partly refused one as sent, while the agent must hear
 * each answer in step. So this file, and no other, uses private members of its connection; the version is pinned.
 * Its data stream doubles leading dots and turns a bare CR or LF into CRLF, so no content can end a message early.
 */
import { Readable, type Writable } from "node:stream";
import { domainToASCII } from "node:url";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import { type Upstream, upstreamTls } from "../net/endpoint.js";
import type { Limits } from "../net/limits.js";
import type { Login } from "../net/login.js";
import type { Outcome } from "./gate.js";
import { isPositive, type Reply } from "./replies.js";

interface Internals {
  _responseActions: ((response: string) => void)[];
  _supportedExtensions: string[];
  _supportedAuth: string[];
  _sendCommand(line: string): void;
  _createSendStream(done: (error: { response?: string } | null, response?: string) => void): Writable & Readable;
}

/** RFC 5321 §4.5.3.2.6: giving up on the answer to the final dot invites a duplicate, so wait long for it. */
const FINAL_ANSWER_PATIENCE = 5;
const NEEDS_EXTENSION: Record<string, string> = { BODY: "8BITMIME", SMTPUTF8: "SMTPUTF8", SIZE: "SIZE" };

export class Relay {
  readonly #connection: SMTPConnection;
  readonly #internals: Internals;
  /** Why the session is over. */
  #ended?: Error;
  #onEnded?: (error: Error) => void;

  private constructor(
    upstream: Upstream,
    private readonly limits: Limits,
  ) {
    this.#connection = new SMTPConnection({
      host: upstream.host,
      port: upstream.port,
      secure: upstream.tls === "implicit",
      requireTLS: upstream.tls === "starttls",
      ignoreTLS: upstream.tls === "none",
      tls: upstreamTls(upstream),
      allowInternalNetworkInterfaces: true,
      connectionTimeout: limits.providerLoginMs,
      greetingTimeout: limits.providerLoginMs,
      socketTimeout: 10 * limits.providerSilenceMs,
      socketCloseTimeout: 1000,
    });
    this.#internals = this.#connection as unknown as Internals;
    this.#connection.on("error", (error: Error) => this.#end(error));
    // After the caller has had the last answer, which may be the reason for closing.
    this.#connection.on("end", () => setImmediate(() => this.#end(new Error("The provider closed the connection"))));
  }

  /** Rejects with nodemailer's error, whose `code` and `originalCode` say what went wrong. */
  static async open(upstream: Upstream, limits: Limits): Promise<Relay> {
    const relay = new Relay(upstream, limits);
    await relay.#await<void>(limits.providerLoginMs, (resolve, reject) =>
      relay.#connection.connect((error) => (error ? reject(error) : resolve())),
    );
    return relay;
  }

  get isOpen(): boolean {
    return this.#ended === undefined && !this.#connection.destroyed;
  }

  async login({ user, secret, mechanism }: Login): Promise<Reply> {
    const ask = (line: string): Promise<Reply> => this.#command(line, this.limits.providerLoginMs);
    const offered = this.#internals._supportedAuth;
    let reply: Reply;
    if (mechanism === "xoauth2") {
      reply = await ask(`AUTH XOAUTH2 ${base64(`user=${user}\x01auth=Bearer ${secret}\x01\x01`)}`);
      // A refusal comes as a challenge, which wants an empty line before the real answer.
      if (reply.code === 334) reply = await ask("");
    } else if (offered.includes("LOGIN") && !offered.includes("PLAIN")) {
      reply = await ask("AUTH LOGIN");
      for (const answer of [user, secret]) if (reply.code === 334) reply = await ask(base64(answer));
    } else {
      reply = await ask(`AUTH PLAIN ${base64(`\0${user}\0${secret}`)}`); // RFC 4616 §2
    }
    return this.#final(reply);
  }

  /** Parameters that the provider did not offer are left out. */
  async mail(from: string, parameters: string[]): Promise<Reply> {
    const usable = parameters.filter((parameter) =>
      this.#internals._supportedExtensions.includes(NEEDS_EXTENSION[parameter.split("=")[0] ?? ""] ?? ""),
    );
    return this.#final(await this.#command([`MAIL FROM:<${onWire(from)}>`, ...usable].join(" ")));
  }

  async recipient(to: string): Promise<Reply> {
    return this.#final(await this.#command(`RCPT TO:<${onWire(to)}>`));
  }

  async reset(): Promise<void> {
    if (!isPositive(await this.#command("RSET"))) throw this.#abandon("The provider refused RSET");
  }

  /** Never rejects. Without a reply, the outcome says whether the provider can have taken the message. */
  async data(parts: Buffer[]): Promise<{ outcome: Outcome; reply?: Reply; error?: unknown }> {
    let dotSent = false;
    try {
      const ready = await this.#command("DATA");
      if (isPositive(ready)) throw this.#abandon("The provider accepted a message before it was sent");
      if (ready.code !== 354) return { outcome: "not_sent", reply: this.#final(ready) };

      const response = await this.#await<string>(FINAL_ANSWER_PATIENCE * this.limits.providerSilenceMs, (resolve) => {
        const stream = this.#internals._createSendStream((error, answer) => resolve(answer ?? error?.response ?? ""));
        stream.once("end", () => (dotSent = true));
        Readable.from(parts).pipe(stream);
      });
      const reply = this.#final(this.#parse(response));
      if (!dotSent) {
        // The rest of the message must not be read as commands.
        const error = this.#abandon("The provider answered in the middle of the message");
        if (isPositive(reply)) return { outcome: "unknown", error };
      }
      return { outcome: isPositive(reply) ? "sent" : "not_sent", reply };
    } catch (error) {
      return { outcome: dotSent ? "unknown" : "not_sent", error };
    }
  }

  /** Resolves once the provider has let go, since some count connections. */
  async quit(): Promise<void> {
    await this.#command("QUIT", 1000).catch(() => undefined);
    this.#connection.close();
  }

  /** Drops the connection, whatever is under way. */
  destroy(): void {
    this.#abandon("The connection was closed");
  }

  async #command(line: string, patience = this.limits.providerSilenceMs): Promise<Reply> {
    const response = await this.#await<string>(patience, (resolve) => {
      this.#internals._responseActions.push(resolve);
      this.#internals._sendCommand(line);
    });
    return this.#parse(response);
  }

  #await<T>(
    patience: number,
    start: (resolve: (value: T) => void, reject: (error: Error) => void) => void,
  ): Promise<T> {
    if (!this.isOpen) return Promise.reject(this.#ended ?? new Error("The provider closed the connection"));
    const timer = setTimeout(() => this.#abandon("The provider did not answer in time", "ETIMEDOUT"), patience);
    return new Promise<T>((resolve, reject) => {
      this.#onEnded = reject;
      start(resolve, reject);
    }).finally(() => clearTimeout(timer));
  }

  #parse(response: string): Reply {
    if (!/^[2-5]\d\d(?:[ -]|$)/.test(response)) throw this.#abandon("The provider's answer is not SMTP");
    const lines = response.split("\n").map((line) => line.slice(4).trim());
    return { code: Number(response.slice(0, 3)), text: lines.join(" ") };
  }

  /** An answer that must end its command (RFC 5321 §4.2.1). */
  #final(reply: Reply): Reply {
    if (reply.code >= 300 && reply.code < 400) throw this.#abandon("The provider asked for more when nothing was due");
    return reply;
  }

  #abandon(why: string, code = "EPROTOCOL"): Error {
    const error = Object.assign(new Error(why), { code });
    this.#end(error);
    this.#connection.close();
    return error;
  }

  #end(error: Error): void {
    this.#ended ??= error;
    this.#onEnded?.(this.#ended);
  }
}

/** smtp-server decodes a punycode domain, which a provider without SMTPUTF8 would refuse (RFC 6531 §3.2). */
export function onWire(address: string): string {
  return address.replace(/@[^@]*[^ -~][^@]*$/, (domain) => `@${domainToASCII(domain.slice(1)) || domain.slice(1)}`);
}

function base64(text: string): string {
  return Buffer.from(text).toString("base64");
}
