import type { Socket } from "node:net";
import type { SMTPServer } from "smtp-server";
import { SMTPConnection } from "smtp-server/lib/smtp-connection";
import type { Reply } from "./replies.js";
import type { Session } from "./session.js";

/** An agent's connection: smtp-server's side of it, and the session that answers its commands. */
export class AgentConnection extends SMTPConnection {
  /** Ends with the command under way, if there is one. */
  pending: Promise<unknown> = Promise.resolve();
  /** The whole message is here, and the agent has not had its answer. */
  relaying = false;

  constructor(
    server: SMTPServer,
    socket: Socket,
    readonly dialog: Session,
  ) {
    super(server, socket);
  }

  /** smtp-server delays its greeting by 100 ms to catch spammers, which would slow every reply that an agent sends. */
  override init(): void {
    this._setListeners(() => this.connectionReady());
  }

  /** In place of `init`. Before a TLS handshake there is no way to say why. */
  turnAway({ code, text }: Reply & { code: 421 }): void {
    this._socket.on("error", () => undefined);
    this._socket.end(this.needsUpgrade ? "" : `${code} ${text}\r\n`, () => this._socket.destroy());
  }

  get inTransaction(): boolean {
    return Boolean(this.session.envelope?.mailFrom);
  }

  /** A 421 also closes the connection (RFC 5321 §3.8). */
  dismiss({ code, text }: Reply & { code: 421 }): void {
    if (this._upgrading) this._socket.destroy();
    else if (!this._closing) this.send(code, text);
  }
}
