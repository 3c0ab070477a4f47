import { expect, test } from "vitest";
import { exactRate, runSpec } from "../../src";
import { tuneOrThrow } from "../../src/engine/rows/tuning";
import { withUnseen } from "../../src/engine/rows/unseen";
import { summarise } from "../../src/engine/simulation/summary";
import { merge, tallyOf } from "../../src/engine/simulation/tally";
import { jobOf } from "../../src/library/question";
import { beta, expectWithin, momentsOf, simulate, uniform } from "./support.mjs";

const tally = (failures, horizon) => tallyOf(Float64Array.from(failures), horizon);

function coverage(question, replicates, samples) {
  const exact = exactRate(question);
  const failures = simulate(question, replicates * samples);
  const covers = (i) => {
    const [low, high] = summarise(
      tally(failures.slice(i * replicates, (i + 1) * replicates), question.horizon),
    ).interval;
    return low <= exact && exact <= high;
  };
  return Array.from({ length: samples }).filter((_, i) => covers(i)).length / samples;
}

test.each([
  [uniform, "m-run", 1000],
  [uniform, "non-recalling-m-run", 50],
  [beta(0.5, 0.5), "k-failure", 200],
  [beta(2, 3), "n-learning", 100],
])("intervals cover the exact rate 95% of the time: %j, %s, %i replicates", (prior, strategy, replicates) => {
  expectWithin(
    coverage({ prior, horizon: 200, strategy }, replicates, 3000),
    0.95,
    4.5 * Math.sqrt((0.95 * 0.05) / 3000),
  );
});

test("a rate that is nearly always 0 is covered too", () => {
  // The first arm is kept, and one in a thousand is useless. Over a third of these samples see no failure.
  const prior = { type: "discrete", values: [0, 1], weights: [1, 999] };
  expect(coverage({ prior, horizon: 50, strategy: { type: "beta-rate", rate: 1 } }, 1000, 1000)).toBeGreaterThan(0.9);
});

const deadOrPerfect = { type: "discrete", values: [0, 1] };

async function simulatedOf(spec) {
  const { experiments } = await runSpec({
    experiments: [{ prior: deadOrPerfect, exact: false, replicates: 200, ...spec }],
  });
  return experiments[0].rows[0].simulated;
}

test.each([
  [{ horizon: 1e7, strategies: [{ type: "m-run", m: 23 }] }, 23],
  [{ horizon: 1e7, strategies: [{ type: "n-learning", N: 20 }] }, 20],
  [{ horizon: 5e4, strategies: ["k-failure"], arms: 14 }, 14],
  [{ horizon: 5e4, strategies: [{ type: "greedy", subsample: 14 }] }, 14],
])("an interval allows for the scan that finds only dead arms, though none was drawn: %j", async (spec, arms) => {
  const { mean, standardDeviation, interval } = await simulatedOf(spec);
  expect(standardDeviation).toBeLessThan(5 / spec.horizon);
  expectWithin(interval[1] - mean, 2 ** -arms, 0.2 * 2 ** -arms);
  expect(interval[1] - mean).toBeGreaterThan(2 ** -arms);
});

test("a precision is not reached while such a scan could outweigh it", async () => {
  const spec = { horizon: 1e7, strategies: [{ type: "m-run", m: 16 }], replicates: undefined, precision: 5e-6 };
  const { interval } = await simulatedOf(spec);
  expect(interval[0]).toBeLessThan(2 ** -16);
  expect(interval[1]).toBeGreaterThan(2 ** -16);
});

test.each([
  [{ prior: uniform, strategy: "m-run" }, undefined],
  [{ prior: uniform, strategy: "k-failure" }, 2],
  [{ prior: beta(2, 100), strategy: "greedy" }, 5],
])("an ordinary interval is none the wider for that: %j, in a pool of %s", (setup, arms) => {
  const question = { ...setup, horizon: 200 };
  const job = jobOf(question, { arms });
  const plain = tally(simulate({ ...question, arms }, 200), 200);
  expect(summarise(withUnseen(plain, job, tuneOrThrow(job)))).toEqual(summarise(plain));
});

test("an interval never has zero width, even from one replicate", () => {
  for (const failures of [[0], [3], [0, 0, 0], [10, 10]]) {
    const { interval, mean } = summarise(tally(failures, 10));
    expect(interval[1]).toBeGreaterThan(interval[0]);
    expect(interval[0] <= mean && mean <= interval[1]).toBe(true);
  }
  expect(summarise(tally([3], 10)).standardError).toBeNull();
});

test("merged blocks have the moments of the whole", () => {
  const failures = simulate({ prior: uniform, horizon: 100, strategy: "m-run" }, 1000);
  const merged = [failures.slice(0, 1), failures.slice(1, 300), failures.slice(300)]
    .map((block) => tally(block, 100))
    .reduce(merge);
  const { mean, variance } = momentsOf(failures);
  expect(merged.worst).toBe(Math.max(...failures) / 100);
  expectWithin(merged.mean, mean / 100, 1e-14);
  expectWithin(summarise(merged).standardDeviation, Math.sqrt(variance) / 100, 1e-14);
  expectWithin(
    merged.cubes,
    failures.reduce((sum, x) => sum + ((x - mean) / 100) ** 3, 0),
    1e-11,
  );
});
