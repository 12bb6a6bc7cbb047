/**
 * Everything that loopgate itself says to an agent. Enhanced codes (RFC 3463) are part of the text.
 * No text may contain "network" or "timed out": some agents resend when they see those words.
 */
import type { Refusal } from "./gate.js";

export interface Reply {
  code: number;
  text: string;
}

export const REPLIES = {
  tooManyConnections: { code: 421, text: "4.7.0 Too many connections; try again later" },
  noLogin: { code: 421, text: "4.7.0 No login in the time allowed" },
  shuttingDown: { code: 421, text: "4.3.2 Shutting down; try again later" },
  // RFC 4954 §6: a login that could not be checked is 454, so that nobody concludes that the password is wrong.
  loginUnavailable: { code: 454, text: "4.7.0 The mail provider is unavailable; try again later" },
  tooManyLogins: { code: 454, text: "4.7.0 Too many failed logins; wait a minute" },
  dryRunOffLoopback: { code: 454, text: "4.7.0 A dry run takes logins on loopback only" },
  providerUnavailable: { code: 451, text: "4.4.1 The mail provider is unavailable; not sent, try again later" },
  unconfirmed: { code: 451, text: "4.4.2 The mail provider did not confirm the message; it may have been sent" },
  cannotCheck: { code: 451, text: "4.3.0 The message could not be checked; not sent, try again later" },
  copyInFlight: { code: 451, text: "4.7.1 The same message is being sent right now; this copy was not sent" },
  dryRun: { code: 451, text: "4.3.2 Dry run: checked and not sent" },
  tooManyRecipients: { code: 452, text: "4.5.3 Too many recipients" },
  tooBusy: { code: 452, text: "4.3.1 Too many large messages at once; not sent, try again later" },
  tooBig: { code: 552, text: "5.3.4 The message is over the size limit" },
} as const satisfies Record<string, Reply>;

export function held(id: number): Reply {
  return { code: 250, text: `2.0.0 Held for review as ${id}` };
}

export function refused({ codes, detail }: Refusal): Reply {
  // The detail may quote a sender's header. RFC 5321 §4.2 allows only ASCII, and §4.5.3.1.5 only 512 octets.
  const text = `5.7.1 Not sent, do not retry (${codes.join(", ")}): ${detail}`;
  const unaccented = text.normalize("NFD").replace(/\p{M}/gu, "");
  return { code: 550, text: unaccented.replace(/[^ -~]|network|timed out/gi, "?").slice(0, 500) };
}

export function isPositive({ code }: Reply): boolean {
  return code >= 200 && code < 300;
}

export function isPermanent({ code }: Reply): boolean {
  return code >= 500;
}
