import { once } from "node:events";
import { connect } from "node:net";
import { connect as connectTls } from "node:tls";
import { expect, onTestFinished } from "vitest";
import { identity } from "./identity.js";

const TRUST = { host: "127.0.0.1", ca: identity.cert };

/** An IMAP client that shows the wire. Strings are latin1. */
export class Wire {
  #input = "";
  #closed = false;
  #wake = () => {};

  static async open(port, { tls = false } = {}) {
    const wire = new Wire();
    wire.#listen(tls ? connectTls({ ...TRUST, port }) : connect({ port, host: "127.0.0.1", noDelay: true }));
    onTestFinished(() => wire.socket.destroy());
    wire.greeting = await wire.next();
    return wire;
  }

  #listen(socket) {
    this.socket = socket.on("error", () => {});
    socket.on("data", (chunk) => {
      this.#input += chunk.toString("latin1");
      this.#wake();
    });
    socket.on("close", () => {
      this.#closed = true;
      this.#wake();
    });
  }

  async startTls(options = {}) {
    this.#listen(connectTls({ ...TRUST, ...options, socket: this.socket.removeAllListeners("data") }));
    await once(this.socket, "secureConnect");
  }

  write(text) {
    this.socket.write(text, "latin1");
  }

  /** One response, with its literals. */
  async next() {
    for (let at = 0; ;) {
      const end = at < this.#input.length ? this.#input.indexOf("\r\n", at) : -1;
      if (end < 0) {
        if (this.#closed) throw new Error(`Closed after ${JSON.stringify(this.#input.slice(0, 200))}`);
        await new Promise((resolve) => (this.#wake = resolve));
        continue;
      }
      const size = /^\* \d+ FETCH/.test(this.#input) && /\{(\d+)\}$/.exec(this.#input.slice(at, end))?.[1];
      at = end + 2 + Number(size || 0);
      if (size) continue;
      const response = this.#input.slice(0, end);
      this.#input = this.#input.slice(at);
      return response;
    }
  }

  /** The responses up to the one with this tag, which is the last. */
  async until(tag) {
    const responses = [await this.next()];
    while (!responses.at(-1).startsWith(`${tag} `)) responses.push(await this.next());
    return responses;
  }

  /** Runs a command, and gives its tagged answer without the tag. */
  async try(command) {
    this.write(`t ${command}\r\n`);
    return (await this.until("t")).at(-1).slice(2);
  }

  /** Runs a command that must succeed, and gives its untagged responses. */
  async ok(command) {
    this.write(`t ${command}\r\n`);
    const responses = await this.until("t");
    expect(responses.pop(), command).toMatch(/^t OK /);
    return responses;
  }

  async search(command = "SEARCH UNSEEN") {
    const found = (await this.ok(command)).filter((line) => /^\* (?:SEARCH|SORT)/.test(line));
    expect(found).toHaveLength(1);
    return (found[0].match(/\d+/g) ?? []).map(Number);
  }

  /** The first literal in the answer to a FETCH. */
  async literal(command) {
    const [response] = (await this.ok(command)).filter((line) => line.includes("}\r\n"));
    const marker = /\{(\d+)\}\r\n/.exec(response);
    return response.slice(marker.index + marker[0].length).slice(0, Number(marker[1]));
  }

  /** All that is still to come, once the server has closed the connection. */
  async rest() {
    while (!this.#closed) await new Promise((resolve) => (this.#wake = resolve));
    return this.#input;
  }

  /** `C:` lines are sent. Each `S:` line is the very next response, where `…` stands for any text. */
  async dialog(script) {
    for (const [, side, text] of script.matchAll(/^ *([CS]): ?(.*)$/gm)) {
      if (side === "C") this.write(`${text}\r\n`);
      else expect(await this.next()).toMatch(new RegExp(`^${escape(text).replaceAll("…", ".*")}$`, "s"));
    }
  }
}

const escape = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
