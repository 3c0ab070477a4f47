import { buildSync } from "esbuild";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const scratch = mkdtempSync(join(tmpdir(), "manyarms-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function scratchFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

const outfile = join(scratch, "engine.cjs");
buildSync({
  entryPoints: ["test/bench/engine.mjs"],
  outfile,
  bundle: true,
  minify: true,
  platform: "node",
  mainFields: ["module", "main"],
  external: ["#*"],
});
export const engine = createRequire(import.meta.url)(outfile);

export const beta = (a, b) => ({ type: "beta", a, b });
export const paperPriors = [
  beta(1, 1),
  beta(2, 1),
  beta(1, 2),
  beta(2, 2),
  beta(0.5, 0.5),
  beta(1, 3),
  beta(2, 3),
  beta(3, 3),
];
export const paperStrategies = ["m-run", "n-learning", "non-recalling-m-run", "k-failure"];
export const nameOf = (strategy) => (typeof strategy === "string" ? strategy : Object.values(strategy).join(" "));

/** What a strategy needs written, besides its type. */
const required = { "beta-rate": { rate: 0.1 }, threshold: { successes: "f * sqrt(n / 2)" } };
export const everyStrategy = engine.strategies
  .filter(({ runsUserCode }) => !runsUserCode)
  .map(({ type }) => ({ type, ...required[type] }));

export function milliseconds(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

export const geometricMean = (values) => Math.exp(values.reduce((sum, x) => sum + Math.log(x), 0) / values.length);
export const median = (values) => values.toSorted((x, y) => x - y)[values.length >> 1];
export const rounded = (x) => Number(x.toPrecision(3));

export function print(title, rows) {
  console.log(`\n${title}`);
  console.table(rows);
}

/** A row's CPU time per replicate, and what it simulated. Building tables counts. Tuning does not, as C is told its values. */
export function timeReplicates({ arms, ...question }, replicates) {
  const job = engine.jobOf(question, { arms });
  const tuning = engine.tuneOrThrow(job);
  const started = process.cpuUsage();
  const tally = new engine.Replicates(engine.worldOf(job), engine.planOf(job, tuning)).tally(
    new engine.Random(replicates),
    replicates,
  );
  const { user, system } = process.cpuUsage(started);
  return {
    nanoseconds: ((user + system) * 1000) / replicates,
    values: tuning.values,
    ...engine.summarise(tally),
  };
}
