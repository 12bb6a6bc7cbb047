import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A path in a folder that goes when the test ends. With `content`, the file exists. */
export function scratch(name: string, content?: string | Buffer): string {
  const folder = mkdtempSync(join(tmpdir(), "loopgate-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}
