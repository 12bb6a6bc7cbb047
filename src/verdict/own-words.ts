const END = /^(?:-- ?|-{2,} ?(?:original|forwarded) message ?-{2,})$/i;

/** What the writer wrote: no quotes, forwarded text or signature. */
export function ownWords(text: string): string {
  const lines = text.split(/\r?\n/);
  const end = lines.findIndex((line) => END.test(line));
  return lines
    .slice(0, end < 0 ? undefined : end)
    .filter((line) => !line.startsWith(">") && !line.endsWith(" wrote:"))
    .join("\n")
    .trim();
}
