import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, inject, test } from "vitest";
import { launchEditor, usualHost } from "./harness/launch.mjs";

// The suite itself needs Node.
test.runIf(usualHost === "node")(
  "the suite that runs inside the extension host passes",
  async () => {
    const suite = { extensionDevelopmentPath: resolve("."), extensionTestsPath: resolve("test/editor/host/run.cjs") };
    const { folder, suiteStatus, close } = await launchEditor({ ...inject("editor"), suite });
    try {
      const status = await suiteStatus;
      const { failures, stats } = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
      expect(failures.map(({ fullTitle, err }) => `${fullTitle}: ${err.stack}`)).toEqual([]);
      expect(stats.passes).toBeGreaterThan(0);
      expect(status).toBe(0);
    } finally {
      await close();
    }
  },
  300_000,
);
