import { once } from "node:events";
import { connect } from "node:net";
import { connect as connectTls } from "node:tls";
import { expect, onTestFinished } from "vitest";

/** An SMTP client that shows the wire. */
export class SmtpWire {
  #input = "";
  #wake = () => {};
  closed = false;

  static async open(port, { ca, host = "127.0.0.1" } = {}) {
    const wire = new SmtpWire();
    wire.#listen(ca ? connectTls({ host, port, ca }) : connect({ host, port, noDelay: true }));
    onTestFinished(() => wire.socket.destroy());
    wire.greeting = await wire.next();
    return wire;
  }

  #listen(socket) {
    this.socket = socket.on("error", () => {});
    socket.on("data", (chunk) => {
      this.#input += chunk;
      this.#wake();
    });
    socket.on("close", () => {
      this.closed = true;
      this.#wake();
    });
  }

  async startTls(ca) {
    this.#listen(connectTls({ ca, host: "127.0.0.1", socket: this.socket.removeAllListeners("data") }));
    await once(this.socket, "secureConnect");
  }

  /** The next whole reply, or "closed". */
  async next() {
    for (;;) {
      const [reply] = /^(?:\d{3}-.*\r\n)*\d{3}(?: .*)?\r\n/.exec(this.#input) ?? [];
      if (reply) {
        this.#input = this.#input.slice(reply.length);
        return reply.trimEnd();
      }
      if (this.closed) return "closed";
      await new Promise((resolve) => (this.#wake = resolve));
    }
  }

  ask(line) {
    this.socket.write(`${line}\r\n`);
    return this.next();
  }

  async logIn(user, password) {
    await this.ask("EHLO agent.test");
    return this.ask(`AUTH PLAIN ${Buffer.from(`\0${user}\0${password}`).toString("base64")}`);
  }

  /** Gives the answer that ends the attempt: the one to the final dot, or the first refusal if it never got that far. */
  async send(from, to, raw) {
    const begun = await this.ask(`MAIL FROM:<${from}>`);
    if (!begun.startsWith("250")) return begun;
    const answers = [];
    for (const address of to) answers.push(await this.ask(`RCPT TO:<${address}>`));
    if (!answers.some((reply) => reply.startsWith("250"))) {
      await this.ask("RSET");
      return answers[0];
    }
    const ready = await this.ask("DATA");
    return ready.startsWith("354")
      ? this.ask(`${raw.toString().replace(/^\./gm, "..").replace(/\r\n$/, "")}\r\n.`)
      : ready;
  }

  /** `C:` lines are sent. Each `S:` line is the very next reply, where `…` stands for any text. */
  async dialog(script) {
    for (const [, side, text] of script.matchAll(/^ *([CS]): ?(.*)$/gm)) {
      const pattern = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("…", ".*");
      if (side === "C") this.socket.write(`${text}\r\n`);
      else expect(await this.next()).toMatch(new RegExp(`^${pattern}$`, "s"));
    }
  }
}
