import { deviation, mean, median, range } from "d3-array";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { exactRate } from "../../src";
import { fitIntervalOf, refitCount, refitEffort } from "../../src/engine/rows/fit-interval";
import { solveIncreasing } from "../../src/engine/numerics/search";
import { distributionOf } from "../../src/engine/priors/catalogue";
import { Prior } from "../../src/engine/priors/prior";
import { beta as drawBeta } from "../../src/engine/random/beta";
import { binomial } from "../../src/engine/random/binomial";
import { Random } from "../../src/engine/random/generator";
import { jobOf } from "../../src/library/question";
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

test("it holds the true rate on eight arms that happen to lack a good one", async () => {
  const prior = { type: "data", file: resolve("test/engine/fixtures/data/eight-arms.csv") };
  const [{ parameters, fitInterval }] = await rowsOf({
    prior,
    horizon: 1000,
    strategies: ["two-target"],
    replicates: 0,
  });
  const truth = exactRate({ prior: beta(8, 2), horizon: 1000, strategy: { type: "two-target", ...parameters } });
  expect(fitInterval[0]).toBeLessThan(Math.min(truth, 0.096));
  expect(fitInterval[1]).toBeGreaterThan(Math.max(truth, 0.096));
});

describe("the refits hold the truth at least 90% of the time", () => {
  const cluster = (a, b) => ({ weight: 1, prior: { ...beta(a, b), min: 0, max: 1 } });

  /** The share of 200 files in which a figure of the truth lies within the interval of the refits' figures. */
  function coverage(components, arms, trials, figureOf) {
    const [truth, random] = [distributionOf({ type: "mixture", components }), new Random(arms)];
    const posterior = new Prior(truth, 1024).posterior();
    return mean(range(200), () => {
      const chances = range(arms).map(() => posterior.draw(random, 0, 0));
      const counts = chances.map(() => Math.ceil(trials * 10 ** (2 * random.uniform() - 1)));
      const rates = chances.map((chance, arm) => binomial(random, counts[arm], 1 - chance) / counts[arm]);
      const refits = distributionOf({ type: "data", fit: "mixture", rates, trials: counts }).refits(random, refitCount);
      const own = figureOf({ ...truth, measured: { bestRate: () => Math.min(...chances) } });
      const [low, high] = fitIntervalOf(
        refits.map((refit) => ({ rate: figureOf(refit), variance: 0 })),
        [],
      ).interval;
      return Number(low <= own && own <= high);
    });
  }
  /** The failure chance that one arm in a hundred is within, which is what a strategy's search is after. */
  const goodArm = ({ shareAtMost }) => solveIncreasing(shareAtMost, 0.01, 0, 1, 1e-9);

  test.each([
    ["5 good arms", [cluster(8, 2)], 5, 100],
    ["5 arms that succeed twice in a million trials", [cluster(8, 4e6)], 5, 1e7],
    ["8 arms that are all but the same", [cluster(9e4, 1e4)], 8, 100],
    ["12 arms in two clusters", [cluster(90, 10), cluster(50, 50)], 12, 100],
  ])("of endless arms like %s", (_, ...setting) => expect(coverage(...setting, goodArm)).toBeGreaterThanOrEqual(0.9));

  test("of the best of the data's own 8 arms", () => {
    expect(coverage([cluster(4, 196)], 8, 2000, ({ measured }) => measured.bestRate())).toBeGreaterThanOrEqual(0.9);
  });
});

test.each([79, 100, 400, 10_000, 1e6])("the refits of a row of %i replicates play no more than that", (replicates) => {
  const job = jobOf({ prior: beta(6, 2), horizon: 1e5, strategy: "gittins" });
  const effort = refitEffort(job, replicates, false);
  expect(effort.exactWork).toBe(0);
  expect(effort.replicates * refitCount).toSatisfy((all) => all > 0 && all <= replicates);
});

test("refits of one replicate each take their noise from the row", async () => {
  const [{ refits, simulated }] = await rowsOf({
    prior: measured(4),
    strategies: ["greedy"],
    arms: 9,
    replicates: 100,
  });
  expect(refits.standardError).toBe(simulated.standardDeviation);
});

test("it narrows with more arms, and simulation's noise does not widen it", async () => {
  const twins = [{ type: "k-failure" }];
  const [few, many] = await rowsOf({ prior: [measured(1), measured(1, 1120)], strategies: twins });
  const [simulated] = await rowsOf({ prior: measured(1), strategies: twins, exact: false, replicates: 8000 });
  expect(width(few) / width(many)).toSatisfy((ratio) => ratio > 2.5 && ratio < 6);
  expect(width(simulated) / width(few)).toSatisfy((ratio) => ratio > 0.7 && ratio < 1.3);
});

test("on the data's own pool, it spans the error of the arms' own records", async () => {
  const lines = "successes,trials\n2,100\n15,120\n4,90\n30,150\n7,110\n1,80";
  const prior = { type: "data", file: file("six.csv", lines) };
  const [{ fitInterval }] = await rowsOf({ prior, arms: "data", strategies: ["round-robin"], replicates: 4000 });
  // The six rates average 0.079, with a standard error of 0.01.
  expect(fitInterval).toEqual([expect.closeTo(0.901, 1.7), expect.closeTo(0.941, 1.7)]);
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
  ["a simulated row of fewer replicates than refits", { prior: measured(3), exact: false, replicates: 78 }],
  ["an experiment that turns it off", { prior: measured(3), fitInterval: false }],
])("there is none for %s", async (_, experiment) => {
  expect(await rowsOf({ ...experiment, strategies: ["m-run"] })).toMatchObject([{ fitInterval: null, finished: true }]);
});
