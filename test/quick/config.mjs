// `npm run test:quick`: the tests that need no build, no editor and no long simulation.
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: [
      "test/{spec,report,extension}/*.test.{ts,mjs}",
      "test/engine/{pinned,baselines,pools,tuning,conditions}.test.mjs",
      "test/run/{files,likely-time,pool}.test.mjs",
      "test/player/{player,routing}.test.mjs",
      "test/cli/progress.test.mjs",
      "test/package/type-names.test.mjs",
    ],
    // These two load bundles from dist/.
    exclude: ["test/spec/fuzz.test.mjs", "test/report/pdf.test.mjs"],
    maxWorkers: "100%",
    // Starting a process and loading its libraries would take longer than most of these files do.
    isolate: false,
    setupFiles: "test/quick/fresh-modules.mjs",
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
