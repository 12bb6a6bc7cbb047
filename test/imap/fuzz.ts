/** FUZZ_RUNS makes the property tests longer, and FUZZ_SEED takes them elsewhere. */
export const fuzz = (runs) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? runs),
});

/** `text` in pieces of these sizes, and then the rest. */
export function chunked(text, sizes) {
  let at = 0;
  return [...sizes.map((size) => text.slice(at, (at += size))), text.slice(at)];
}
