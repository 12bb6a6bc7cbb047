import { defineConfig } from "vitest/config";

export default defineConfig({
  // Most tests start real servers, so the timeouts are there for hangs, not for speed.
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
