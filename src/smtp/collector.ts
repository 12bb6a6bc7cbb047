import type { SMTPServerDataStream } from "smtp-server";
import { REPLIES, type Reply } from "./replies.js";

/** All connections together may hold this many messages of the largest size. */
const LARGEST_AT_ONCE = 3;

/** Keeps messages in memory while they are judged and relayed, within one budget. They never touch the disk. */
export class Collector {
  #bytes = 0;

  constructor(private readonly messageBytes: number) {}

  /** Reads a message to its end and hands it to `use`. Rejects if the agent leaves before the final dot. */
  async collect(stream: SMTPServerDataStream, use: (parts: Buffer[]) => Promise<Reply>): Promise<Reply> {
    let parts: Buffer[] = [];
    let kept = 0;
    let overflowed = false;
    const letGo = (): void => {
      this.#bytes -= kept;
      kept = 0;
      parts = [];
    };

    try {
      for await (const part of stream as AsyncIterable<Buffer>) {
        // The rest is read and dropped: an answer is only due after the dot (RFC 1870 §6.3).
        overflowed ||= stream.sizeExceeded || this.#bytes + part.length > LARGEST_AT_ONCE * this.messageBytes;
        if (overflowed) {
          letGo();
          continue;
        }
        parts.push(part);
        kept += part.length;
        this.#bytes += part.length;
      }
      if (stream.sizeExceeded) return REPLIES.tooBig;
      return overflowed ? REPLIES.tooBusy : await use(parts);
    } finally {
      letGo();
    }
  }
}
