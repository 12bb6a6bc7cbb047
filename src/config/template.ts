/** A new settings file is the example with the user's answers in it, so there is one text to keep true. */
import { readFileSync } from "node:fs";

export interface Answers {
  imap: string;
  /** Missing for a dry run. */
  smtp?: string;
  cc: string[];
  stateDir?: string;
}

const EXAMPLE = new URL("../../config/loopgate.example.toml", import.meta.url);

export function fillExample({ imap, smtp, cc, stateDir }: Answers): string {
  // A JSON string or list of strings is also one in TOML.
  const line = (key: string, value: string | string[]): string => `${key} = ${JSON.stringify(value)}`;
  return readFileSync(EXAMPLE, "utf8")
    .replace(/^imap = .*/m, () => line("imap", imap))
    .replace(/^smtp = .*/m, (example) => (smtp ? line("smtp", smtp) : `# ${example}`))
    .replace(/^cc = .*/m, () => line("cc", cc))
    .replace(/^# state_dir = .*/m, (example) => (stateDir ? line("state_dir", stateDir) : example));
}
