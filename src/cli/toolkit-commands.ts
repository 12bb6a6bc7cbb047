/** The commands that need no daemon and no store. */
import type { Command } from "commander";

export function addToolkitCommands(program: Command): void {
  program
    .command("classify")
    .description("say of each message whether a person or a machine sent it")
    .argument("<path...>", "an email, an mbox, or a folder of either, such as a Maildir; - is standard input")
    .option("--json", "print one JSON object a line")
    .addHelpText("after", "\nExample:\n  loopgate classify --json ~/Maildir archive.mbox reply.eml")
    .action(async (paths: string[], options: { json?: boolean }) => {
      const { classifyCommand } = await import("./classify.js");
      await classifyCommand(paths, options);
    });
}
