// How long `loopgate FILE` takes to answer, and how that grows with the ledger. Run `npm run build` first.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const NOW = Date.parse("2026-03-02T12:00:00Z");
const YEAR = 365 * 24 * 3600 * 1000;
const COUNTERPARTIES = 10_000;
const LEDGER_LINES = [250_000, 500_000, 1_000_000];
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function run(args, env = {}) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", env });
  if (status !== 0) throw new Error(`node ${args.join(" ")} ended with ${status}: ${stderr}`);
  return { milliseconds: performance.now() - start, stderr };
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The commands take turns, so that other load on the machine falls on all alike. */
function compare(commands, env, where) {
  const rounds = Array.from({ length: 15 }, () => Object.values(commands).map((args) => run(args, env).milliseconds));
  const medianOf = (index) => median(rounds.map((round) => round[index]));
  console.log(`In ${where} (median of ${rounds.length}):`);
  Object.keys(commands).forEach((name, index) => {
    console.log(`  ${name}: ${medianOf(index).toFixed(0)} ms, ${(medianOf(index) / medianOf(0)).toFixed(2)} x`);
  });
}

function threadFile(path, contentOf) {
  const messages = Array.from({ length: 10 }, (_, n) => ({
    direction: n % 2 ? "in" : "out",
    at: new Date(NOW - (10 - n) * 3600_000).toISOString(),
    ...contentOf(`Could we move the delivery of ${n + 2} chairs to the side entrance, if the lift is working by then?`),
  }));
  writeFileSync(path, JSON.stringify({ messages, reply: "That suits us." }));
  return [MAIN, path, "--now", new Date(NOW).toISOString()];
}

function ledgerLine(n) {
  const incoming = Math.floor(n / COUNTERPARTIES) % 2 === 1;
  return `${JSON.stringify({
    ts: new Date(NOW - YEAR + Math.floor((n * YEAR) / LEDGER_LINES.at(-1))).toISOString(),
    counterparty: `person${n % COUNTERPARTIES}@example.org`,
    direction: incoming ? "in" : "out",
    thread: `t${n % 50_000}`,
    fp: n.toString(16).padStart(16, "0"),
    kind: incoming ? "person" : undefined,
  })}\n`;
}

const folder = mkdtempSync(join(tmpdir(), "loopgate-bench-"));
try {
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
  const plain = threadFile(join(folder, "plain.json"), (text) => ({ text }));
  const commands = {
    "node -e 0": ["-e", "0"],
    "a thread of 10 texts": plain,
    "a thread of 10 raw emails": threadFile(join(folder, "raw.json"), (text) => ({
      raw: `Subject: Chairs\n\n${text}`,
    })),
  };
  // A setting such as NODE_EXTRA_CA_CERTS slows every start of Node, and so flatters the ratio.
  compare(commands, process.env, "this environment");
  compare(commands, {}, "an empty environment");

  const ledger = join(folder, "ledger.jsonl");
  let written = 0;
  for (const lines of LEDGER_LINES) {
    for (; written < lines; written += 10_000) {
      appendFileSync(ledger, Array.from({ length: 10_000 }, (_, n) => ledgerLine(written + n)).join(""));
    }
    const args = ["--import", REPORT_MEMORY, ...plain, "--ledger", ledger, "--counterparty", "person7@example.org"];
    const runs = Array.from({ length: 3 }, () => run(args));
    const seconds = median(runs.map(({ milliseconds }) => milliseconds)) / 1000;
    const peak = Math.max(...runs.map(({ stderr }) => Number(stderr))) / 1024;
    const size = (statSync(ledger).size / 1e6).toFixed(0);
    console.log(
      `a ledger of ${lines} lines (${size} MB): ${seconds.toFixed(2)} s (median of 3), peak ${peak.toFixed(0)} MiB`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
