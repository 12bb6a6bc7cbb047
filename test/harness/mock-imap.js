// A small IMAP provider in this process, with one folder, whose answer to any command a test can replace.
// It shares no code with the proxy, and keeps to the commands that the proxy and simple agents send.
import { once } from "node:events";
import { createServer } from "node:net";
import { TLSSocket } from "node:tls";

export class MockImap {
  password = "mock-secret";
  greeting = "* OK mock ready";
  capabilities = "IMAP4rev1 IDLE ID AUTH=PLAIN";
  permanentFlags = "\\Seen \\Deleted \\*";
  uidValidity = 7;
  uidNext = 1;
  /** Each has `uid`, `raw` (a latin1 string) and `flags`. */
  messages = [];
  /** Every command received, without its tag. */
  commands = [];
  clients = new Set();
  #scripts = [];
  #server = createServer({ noDelay: true }, (socket) => void new Client(this, socket).serve());

  static async start(settings = {}) {
    const mock = Object.assign(new MockImap(), settings);
    await once(mock.#server.listen({ port: 0, host: "127.0.0.1", backlog: 1024 }), "listening");
    mock.port = mock.#server.address().port;
    return mock;
  }

  deliver(raw, ...flags) {
    const message = { uid: this.uidNext++, raw, flags: new Set(flags) };
    this.messages.push(message);
    return message;
  }

  /**
   * Answers matching commands with `handler(client, match)`, which gives the tagged answer, or nothing for silence.
   * It may call `client.standard()`. The latest script wins. Gives a function that ends this one.
   */
  on(pattern, handler) {
    const script = { pattern, handler };
    this.#scripts.unshift(script);
    return () => (this.#scripts = this.#scripts.filter((other) => other !== script));
  }

  answer(client) {
    this.commands.push(client.command);
    const script = this.#scripts.find(({ pattern }) => pattern.test(client.command));
    return script ? script.handler(client, script.pattern.exec(client.command)) : client.standard();
  }

  async close() {
    for (const client of this.clients) client.socket.destroy();
    if (this.#server.listening) await once(this.#server.close(), "close");
  }
}

class Client {
  /** The messages that this connection has been told of. */
  view = [];
  selected = false;
  #input = "";
  #wake = () => {};

  constructor(mock, socket) {
    this.mock = mock;
    this.#listen(socket);
    mock.clients.add(this);
    socket.on("close", () => mock.clients.delete(this));
  }

  #listen(socket) {
    this.socket = socket.on("error", () => {});
    socket.on("data", (chunk) => {
      this.#input += chunk.toString("latin1");
      this.#wake();
    });
  }

  write(text) {
    this.socket.write(text, "latin1");
  }

  say(line) {
    this.write(`${line}\r\n`);
  }

  async read(size) {
    while (this.#input.length < size) await new Promise((resolve) => (this.#wake = resolve));
    const text = this.#input.slice(0, size);
    this.#input = this.#input.slice(size);
    return text;
  }

  async readLine() {
    while (!this.#input.includes("\r\n")) await new Promise((resolve) => (this.#wake = resolve));
    return (await this.read(this.#input.indexOf("\r\n") + 2)).slice(0, -2);
  }

  /** Reads the literals of the command in hand, and the lines after them. */
  async readLiterals() {
    for (let line = this.command, size; (size = /\{(\d+)\}$/.exec(line)?.[1]);) {
      this.say("+ go on");
      this.command += `\r\n${await this.read(Number(size))}${(line = await this.readLine())}`;
    }
  }

  startTls(identity) {
    this.#input = "";
    this.#listen(new TLSSocket(this.socket.removeAllListeners("data"), { isServer: true, ...identity }));
  }

  async serve() {
    if (this.mock.greeting) this.say(this.mock.greeting);
    for (;;) {
      [, this.tag, this.command] = /^(\S*) ?(.*)$/s.exec(await this.readLine());
      const { socket } = this;
      socket.cork();
      process.nextTick(() => socket.uncork());
      const answer = await this.mock.answer(this);
      if (answer) this.say(`${this.tag} ${answer}`);
      if (this.command === "LOGOUT") this.socket.end();
    }
  }

  /** Reports new mail and, if `expunges`, what is no longer in `mock.messages`. */
  sync(expunges = true) {
    if (!this.selected) return;
    const { messages } = this.mock;
    const fresh = messages.slice(messages.findLastIndex(({ uid }) => uid <= (this.view.at(-1)?.uid ?? 0)) + 1);
    if (expunges && this.view.length + fresh.length !== messages.length) {
      const present = new Set(messages);
      const kept = [];
      let lines = "";
      for (const message of this.view) {
        if (present.has(message)) kept.push(message);
        else lines += `* ${kept.length + 1} EXPUNGE\r\n`;
      }
      this.write(lines);
      this.view = kept;
    }
    if (fresh.length > 0) this.say(`* ${(this.view = this.view.concat(fresh)).length} EXISTS`);
  }

  async standard() {
    await this.readLiterals();
    const { mock } = this;
    const [, uid, verb, args] = /^(UID )?(\w*) ?(.*)$/is.exec(this.command);
    switch (verb.toUpperCase()) {
      case "CAPABILITY":
        this.say(`* CAPABILITY ${mock.capabilities}`);
        return "OK done";
      case "LOGIN":
        return args.endsWith(`"${mock.password}"`) ? "OK welcome" : "NO [AUTHENTICATIONFAILED] wrong password";
      case "SELECT":
      case "EXAMINE":
        this.selected = true;
        this.view = [...mock.messages];
        this.say(`* ${this.view.length} EXISTS`);
        this.say(`* OK [PERMANENTFLAGS (${mock.permanentFlags})] flags`);
        this.say(`* OK [UIDVALIDITY ${mock.uidValidity}] valid`);
        this.say(`* OK [UIDNEXT ${mock.uidNext}] next`);
        return `OK [${verb.toUpperCase() === "SELECT" ? "READ-WRITE" : "READ-ONLY"}] open`;
      case "SEARCH":
        this.say(["* SEARCH", ...this.#search(args).map(([number, it]) => (uid ? it.uid : number))].join(" "));
        break;
      case "FETCH":
        this.write(
          this.targets()
            .map(([number, it]) => this.fetchResponse(number, it))
            .join(""),
        );
        break;
      case "STORE":
        for (const [, { flags }] of this.targets()) {
          for (const flag of /\((.*)\)/.exec(args)[1].split(" "))
            flags[args.includes("-FLAGS") ? "delete" : "add"](flag);
        }
        break;
      case "APPEND":
        mock.deliver(args.slice(args.indexOf("\n") + 1));
        break;
      case "IDLE":
        this.say("+ idling");
        await this.readLine();
        break;
      case "ID":
      case "NOOP":
      case "LOGOUT":
        break;
      default:
        return "BAD unknown command";
    }
    this.sync(Boolean(uid) || !/^(?:SEARCH|FETCH|STORE)$/i.test(verb));
    return "OK done";
  }

  /** The number and message of each in the set of the FETCH or STORE in hand. */
  targets() {
    const [, uid, set] = /^(UID )?\w+ (\S+)/i.exec(this.command);
    const has = member(set);
    return this.view.flatMap((message, at) => (has(uid ? message.uid : at + 1) ? [[at + 1, message]] : []));
  }

  /** The UID comes last, after any literal, as it may. */
  fetchResponse(number, { uid, raw, flags }) {
    const asked = this.command.toUpperCase().replace(/^(UID )?FETCH \S+/, "$1");
    const items = [];
    if (asked.includes("FLAGS")) items.push(`FLAGS (${[...flags].join(" ")})`);
    if (asked.includes("INTERNALDATE")) items.push('INTERNALDATE " 7-Jul-2026 02:44:25 -0700"');
    if (asked.includes("RFC822.SIZE")) items.push(`RFC822.SIZE ${raw.length}`);
    if (/RFC822(?!\.)/.test(asked)) items.push(`RFC822 {${raw.length}}\r\n${raw}`);
    for (const [, section, start, length] of asked.matchAll(/BODY(?:\.PEEK)?\[(\w*)\](?:<(\d+)\.(\d+)>)?/g)) {
      const whole = section === "HEADER" ? raw.slice(0, raw.indexOf("\r\n\r\n") + 4) : raw;
      const part = start ? whole.slice(Number(start), Number(start) + Number(length)) : whole;
      items.push(`BODY[${section}]${start ? `<${start}>` : ""} {${part.length}}\r\n${part}`);
    }
    if (asked.includes("UID")) items.push(`UID ${uid}`);
    return `* ${number} FETCH (${items.join(" ")})\r\n`;
  }

  #search(args) {
    const words = args.toUpperCase().split(" ");
    const criterion = () => {
      const word = words.shift();
      if (word === "ALL") return () => true;
      if (word === "UNSEEN") return ([, { flags }]) => !flags.has("\\Seen");
      const inner = word === "NOT" ? criterion() : member(word === "UID" ? words.shift() : word);
      if (word === "NOT") return (entry) => !inner(entry);
      return ([number, { uid }]) => inner(word === "UID" ? uid : number);
    };
    let found = this.view.map((message, at) => [at + 1, message]);
    while (words.length > 0) found = found.filter(criterion());
    return found;
  }
}

function member(set) {
  const ranges = set.split(",").map((range) => range.split(":").map((end) => (end === "*" ? Infinity : Number(end))));
  return (number) => ranges.some(([low, high = low]) => low <= number && number <= high);
}
