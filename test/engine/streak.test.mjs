// The whole law of i–i's failures.
import { expect, test } from "vitest";
import { exactRate } from "../../src";
import { playArm, StreakProgress } from "../../src/engine/accelerators/streak";
import { Random } from "../../src/engine/random/generator";
import { judge } from "./judge.mjs";
import { beta, expectMean, expectSameLaw, replicatesOf, uniform } from "./support.mjs";

/** The chance of each "pulls failures" at which an arm ends, worked out pull by pull. */
function endingsOf(chance, fatal, left) {
  const endings = new Map();
  const add = (key, weight) => endings.set(key, (endings.get(key) ?? 0) + weight);
  const blank = () => Array.from({ length: left + 1 }, () => new Float64Array(fatal));
  let alive = blank();
  alive[0][0] = 1;
  for (let pulls = 1; pulls <= left; pulls++) {
    const next = blank();
    for (let failures = 0; failures < pulls; failures++) {
      alive[failures].forEach((weight, streak) => {
        next[failures][0] += weight * (1 - chance);
        if (streak + 1 < fatal) next[failures + 1][streak + 1] += weight * chance;
        else add(`${pulls} ${failures + 1}`, weight * chance);
      });
    }
    alive = next;
  }
  alive.forEach((weights, failures) => weights.forEach((weight) => add(`${left} ${failures}`, weight)));
  return endings;
}

test.each([
  [0.05, 1, 70],
  [0.3, 2, 60],
  [0.5, 4, 12],
  [0.5, 4, 120],
  [0.7, 4, 30],
  [0.85, 16, 250],
  [0.45, 7, 500],
  [0.85, 17, 250],
  [0.9, 17, 30],
  [0.92, 33, 400],
  [0.99, 40, 90],
  [0.6, 9, 5],
  [1, 5, 3],
  [1, 5, 9],
  [0, 3, 9],
])("an arm that fails at %d, with %i fatal and %i trials left, ends as it should", (...arm) => {
  const [chance, fatal, left] = arm;
  const [count, random, seen] = [200_000, new Random(1), new Map()];
  for (let i = 0; i < count; i++) {
    const progress = Object.assign(new StreakProgress(), { left });
    playArm(random, progress, chance, fatal);
    const key = `${left - progress.left} ${progress.failures}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
  }
  const endings = endingsOf(...arm);
  expect([...seen.keys()].filter((key) => !(endings.get(key) > 0))).toEqual([]);
  // Pearson's test, with neighbouring rare endings pooled.
  let [statistic, cells, expected, observed] = [0, 0, 0, 0];
  for (const [key, weight] of endings) {
    expected += count * weight;
    observed += seen.get(key) ?? 0;
    if (expected < 200) continue;
    statistic += (observed - expected) ** 2 / expected;
    [cells, expected, observed] = [cells + 1, 0, 0];
  }
  expect(statistic).toBeLessThan(cells + 4.5 * Math.sqrt(2 * cells));
});

test.each([
  [uniform, 41],
  [beta(4, 1), 128],
  [beta(1, 20), 125],
  [beta(2, 100), 1000],
  [beta(1, 40), 2500],
  [beta(60, 1), 320],
  [beta(3, 1), 335],
  [beta(1, 3), 900],
  [{ type: "discrete", values: [0.1, 0.99] }, 700],
  [{ type: "discrete", values: [0.15] }, 700],
])("on %j at n = %i", (prior, horizon) => {
  const question = { prior, horizon, strategy: { type: "i-i" } };
  const { starts, counts } = replicatesOf(question).tally(new Random(1), 50_000).histogram;
  const failures = starts.flatMap((start, bin) => new Array(counts[bin]).fill(start));
  expect(starts.at(-1)).toBeLessThanOrEqual(horizon);
  expectMean(failures, horizon * exactRate(question), 0);
  expectSameLaw(failures, judge(question, 3000));
});

test("replicates leave nothing over for the next block", () => {
  const question = { prior: beta(1, 3), horizon: 500, strategy: { type: "i-i" } };
  const used = replicatesOf(question);
  used.tally(new Random(1), 700);
  expect(used.tally(new Random(2), 700)).toEqual(replicatesOf(question).tally(new Random(2), 700));
});

test.each([
  [0, 1275, { sum: 50 * 600, mean: 1 }],
  [0, 1276, { sum: 51 * 600, mean: 1 }],
  [1, 1276, { sum: 600, mean: 0 }],
])("arms that all succeed at %i are counted to the trial at n = %i", (value, horizon, expected) => {
  const question = { prior: { type: "discrete", values: [value] }, horizon, strategy: { type: "i-i" } };
  const { records, mean } = replicatesOf(question).tally(new Random(1), 600);
  expect({ sum: records.armsUsed.sum, mean }).toEqual(expected);
});
