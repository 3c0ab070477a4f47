import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { runSpec } from "../../src";

export const directory = mkdtempSync(join(tmpdir(), "manyarms-"));
afterAll(() => rmSync(directory, { recursive: true }));

export function file(name, text) {
  writeFileSync(join(directory, name), text);
  return name;
}

const specOf = (experiment) => ({
  experiments: [{ prior: { type: "uniform" }, horizon: 200, replicates: 500, ...experiment }],
});

export async function rowsOf(experiment, options) {
  return (await runSpec(specOf(experiment), { directory, ...options })).experiments[0].rows;
}

export const threadCount = () => process.report.getReport().workers.length;
