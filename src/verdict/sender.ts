import type { Signal } from "./message.js";
import { oneLine } from "./one-line.js";

/** The signal in an address that only a machine sends from. */
export function senderSignal(address: string): Signal | undefined {
  const local = address.toLowerCase().split("@")[0] ?? "";
  const found = { confidence: "certain", source: "sender", detail: `Sender: ${oneLine(local, 64)}` } as const;
  if (/^(?:mailer-daemon|postmaster)$/.test(local)) return { id: "sender-bounce", kind: "bounce", ...found };
  const noReply = /^(?:bounces?|notifications?)(?:$|\+)|(?:^|[._+-])(?:no|do[._-]?not)[._-]?reply(?:$|[._+-])/;
  return noReply.test(local) ? { id: "sender-no-reply", kind: "no_reply", ...found } : undefined;
}
