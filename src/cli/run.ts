/** `loopgate run`: the daemon's life as a process. */
import { destination, type Logger, pino } from "pino";
import { findSettingsFile, loadSettings } from "../config/load.js";
import { parseSettings, type Settings } from "../config/settings.js";
import { startDaemon } from "../gateway/daemon.js";
import { InputError } from "../input-error.js";

export interface RunFlags {
  config?: string;
  imap?: string;
  smtp?: string;
  alert?: string[];
  verbose?: boolean;
}

export async function runCommand(flags: RunFlags): Promise<void> {
  process.umask(0o077);
  const settings = settingsFrom(flags);
  const log = openLog(flags.verbose ? "debug" : "info");
  const signalled = new Promise<string>((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));

  const daemon = await startDaemon(settings, { log });
  log.info({ ports: daemon.ports, settings: settings.file, state: settings.state_dir }, "ready");

  log.info({ signal: await signalled }, "stopping");
  await daemon.stop();
  log.info("stopped");
  // Goodbyes are already written; a peer that never closes its side must not keep us.
  setTimeout(() => process.exit(), 1000).unref();
}

function settingsFrom({ config, imap, smtp, alert }: RunFlags): Settings {
  if (imap !== undefined || smtp !== undefined || alert !== undefined) {
    if (config !== undefined) throw new InputError("give either --config, or --imap, --smtp and --alert; not both.");
    return parseSettings({ upstream: { imap, smtp }, alerts: { cc: alert } });
  }
  const file = config ?? findSettingsFile();
  if (file !== undefined) return loadSettings(file);
  throw new InputError(
    "there are no settings. Write them with loopgate init, or give --config FILE, or --imap URL --smtp URL.",
  );
}

function openLog(level: string): Logger {
  // A log that cannot be written, as on a full disk, loses lines and never stops mail.
  const stream = destination({ sync: true, maxLength: 1024 * 1024 });
  stream.on("error", () => undefined);
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    stream,
  );
}
