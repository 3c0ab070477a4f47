import { defineConfig } from "vitest/config";

const patience = { testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...patience, name: "code", include: ["test/**/*.test.{ts,mjs}"], exclude: ["test/editor/**"] } },
      {
        // These drive a real VS Code, so they go one at a time, and in one process so that they can share a window.
        test: {
          ...patience,
          name: "editor",
          include: ["test/editor/*.test.mjs"],
          globalSetup: "test/editor/harness/setup.mjs",
          fileParallelism: false,
          isolate: false,
          sequence: { groupOrder: 1 },
          expect: { poll: { timeout: 40_000 } },
        },
      },
    ],
  },
});
