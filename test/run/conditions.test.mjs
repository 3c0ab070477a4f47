import fc from "fast-check";
import { expect, test } from "vitest";
import { checkSpec, runSpec } from "../../src";
import { strategies } from "../../src/engine/strategies/catalogue";
import { directory, file, rowsOf } from "./support.mjs";

const among = (...values) => fc.constantFrom(...values);
const data = { type: "data", file: file("counts.csv", "successes,trials\n1,9\n40,50\n7,7\n0,3") };
const required = { "beta-rate": { rate: 0.2 }, threshold: { successes: "f * sqrt(n)" } };

const experiment = fc
  .record({
    type: among(...strategies.filter(({ runsUserCode }) => !runsUserCode).map(({ type }) => type)),
    assumedHorizon: among(undefined, 1, 5, 400, "unknown"),
    pool: among(
      { prior: "uniform" },
      { prior: { type: "discrete", values: [0, 1] }, arms: 2 },
      { prior: data, arms: "data" },
      { prior: data, arms: "data", warmStart: true },
      { prior: { ...data, fit: "empirical" }, arms: "data", warmStart: true },
    ),
    horizon: among(1, 2, 40),
    delay: among(0, 0, 1, 6, 100),
    batch: among(1, 1, 3, 100),
    breakRate: among(0, 0, 0.1, 1),
  })
  .map(({ type, assumedHorizon, pool, ...conditions }) => ({
    ...pool,
    ...conditions,
    strategies: [{ type, assumedHorizon, ...required[type] }],
    replicates: 20,
    fitInterval: false,
  }));

test("any conditions that a spec accepts give a rate from 0 to 1", async () => {
  const experiments = fc
    .sample(experiment, { seed: 14, numRuns: 600 })
    .filter((each) => checkSpec({ experiments: [each] }, { directory }).length === 0);
  expect(experiments.length).toBeGreaterThan(300);
  const results = await runSpec({ experiments }, { directory });
  const isRate = (value) => value >= 0 && value <= 1;
  const faults = results.experiments.filter(({ rows: [{ error, simulated, exact }] }) => {
    return error || ![simulated.mean, ...simulated.interval, exact ?? 0].every(isRate);
  });
  expect(faults.map(({ definition, rows: [{ error }] }) => [definition, error])).toEqual([]);
});

test("a rule goes on dropping arms past its assumed horizon", async () => {
  const rule = { type: "threshold", successes: "3 * f" };
  const [told, misled] = await rowsOf({
    horizon: 500,
    strategies: [rule, { ...rule, assumedHorizon: 5 }],
    replicates: 0,
  });
  expect(misled.exact).toBe(told.exact);
});
