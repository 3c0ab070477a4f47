import { defineConfig } from "vitest/config";

const patience = { testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...patience, name: "code", include: ["test/**/*.test.{ts,mjs}"], exclude: ["test/editor/**"] } },
      {
        // Each of these starts a real VS Code, so they go last and one at a time.
        test: {
          ...patience,
          name: "editor",
          include: ["test/editor/*.test.mjs"],
          globalSetup: "test/editor/harness/setup.mjs",
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          expect: { poll: { timeout: 40_000 } },
        },
      },
    ],
  },
});
