import { deviation, median } from "d3-array";
import { expect, test } from "vitest";
import { exactRate } from "../../src";
import { beta as drawBeta } from "../../src/engine/random/beta";
import { binomial } from "../../src/engine/random/binomial";
import { Random } from "../../src/engine/random/generator";
import { beta } from "../engine/support.mjs";
import { file, rowsOf } from "./support.mjs";

function measured(seed, arms = 70) {
  const random = new Random(seed);
  const lines = Array.from({ length: arms }, () => `${binomial(random, 50, drawBeta(random, 6, 2))},50`);
  return { type: "data", file: file(`${seed}-${arms}.csv`, ["successes,trials", ...lines].join("\n")) };
}
const width = ({ fitInterval: [low, high] }) => high - low;

test("it holds the true rate about 95% of the time, with no replicates", async () => {
  const strategy = { type: "non-recalling-m-run", m: 20 };
  const truth = exactRate({ prior: beta(6, 2), horizon: 200, strategy });
  const prior = Array.from({ length: 40 }, (_, seed) => measured(seed));
  const rows = await rowsOf({ prior, strategies: [strategy], replicates: 0 });
  // At 95%, more than 6 misses in 40 have a chance of 0.003.
  expect(rows.filter(({ fitInterval: [low, high] }) => truth < low || truth > high).length).toBeLessThanOrEqual(6);
  // And it is no wider than the rate's spread over the samples calls for.
  expect(median(rows, width) / (3.92 * deviation(rows, ({ exact }) => exact))).toBeLessThan(1.4);
});

test("it narrows with more arms, and simulation's noise does not widen it", async () => {
  const twins = [{ type: "k-failure" }];
  const [few, many] = await rowsOf({ prior: [measured(1), measured(1, 1120)], strategies: twins });
  const [simulated] = await rowsOf({ prior: measured(1), strategies: twins, exact: false, replicates: 8000 });
  expect(width(few) / width(many)).toSatisfy((ratio) => ratio > 2.5 && ratio < 6);
  expect(width(simulated) / width(few)).toSatisfy((ratio) => ratio > 0.7 && ratio < 1.3);
});

test("on the data's own pool, no refit denies what an arm's own line shows", async () => {
  const lines = "successes,trials\n2,100\n15,120\n4,90\n30,150\n7,110\n1,80";
  const prior = { type: "data", file: file("six.csv", lines) };
  const [{ fitInterval }] = await rowsOf({ prior, arms: "data", strategies: ["round-robin"], replicates: 4000 });
  // The six rates average 0.079, with a standard error of 0.01.
  expect(fitInterval).toEqual([expect.closeTo(0.921, 1.4), expect.closeTo(0.921, 1.4)]);
});

test("it comes after every row's own figures, and is the same on any number of threads", async () => {
  const experiment = { prior: measured(2), strategies: ["m-run", "greedy"], arms: "data" };
  const seen = [];
  const one = await rowsOf(experiment, { threads: 1, onRow: (_, __, row) => seen.push(row) });
  expect(seen.findIndex((row) => row.fitInterval)).toBeGreaterThan(
    seen.findLastIndex((row) => row.lowerBound === null),
  );
  expect(one.map(({ refits, finished }) => [refits.rates.length, finished])).toEqual([
    [79, true],
    [79, true],
  ]);
  expect(await rowsOf(experiment, { threads: 3 })).toEqual(one);
});

test.each([
  ["rates that are taken as they are", { prior: { ...measured(3), fit: "empirical" } }],
  ["too few arms", { prior: measured(3, 2) }],
  ["an experiment that turns it off", { prior: measured(3), fitInterval: false }],
])("there is none for %s", async (_, experiment) => {
  expect(await rowsOf({ ...experiment, strategies: ["m-run"] })).toMatchObject([{ fitInterval: null, finished: true }]);
});
