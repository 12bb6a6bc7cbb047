import type { DeliveryFailure, Mail } from "./message.js";

/** The recipients that a bounce or a delay notice reports on. */
export function deliveryFailures(mail: Mail): DeliveryFailure[] {
  return (mail.report ?? "").split(/\r?\n\r?\n/).flatMap((block): DeliveryFailure[] => {
    const recipient = /^final-recipient:[^;\n]*; *<?([^\s<>]+)/im.exec(block)?.[1]?.toLowerCase();
    const status = /^status: *([45]\.\d+)/im.exec(block)?.[1];
    if (!recipient || !status) return [];
    return [
      { recipient, outcome: status === "5.1" ? "no_address" : status.startsWith("5") ? "permanent" : "temporary" },
    ];
  });
}
