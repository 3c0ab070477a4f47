// Where successes are rare, many arms are dropped in one draw. Where failures are, arms outlast every table.
import { describe, expect, test } from "vitest";
import { exactRate, theory } from "../../src";
import { FatalFailures } from "../../src/engine/accelerators/threshold/fatal-failure";
import { worldOf } from "../../src/engine/game/world";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { Replicates } from "../../src/engine/simulation/replicates";
import { jobOf } from "../../src/library/question";
import { judgeReplicates } from "./judge.mjs";
import { beta, expectMean, expectSameLaw, expectWithin, momentsOf, simulate } from "./support.mjs";

const rare = beta(2, 100);
const fewGood = { type: "discrete", values: [0.01, 0.2, 0.97], weights: [900, 100, 1] };
const betaRate = { type: "beta-rate", rate: 0.1 };
const threeFailures = { type: "k-failure", k: 3 };

function tallyOf(question, replicates, random = new Random(2)) {
  const job = jobOf(question, {});
  return new Replicates(worldOf(job), planOf(job, tuneOrThrow(job))).tally(random, replicates);
}

describe.each([rare, fewGood, beta(100, 1)])("on %j", (prior) => {
  test.each([
    { type: "cbt" },
    betaRate,
    { type: "beta-rate", rate: 0.96 },
    threeFailures,
    { type: "two-target", m: 3, firstTarget: 2, secondTarget: 9 },
    { type: "i-i" },
  ])("%j has the exact rate, and the judge's failures and arms", (strategy) => {
    const question = { prior, horizon: 1000, strategy };
    const failures = simulate(question, 40_000);
    expectMean(failures, 1000 * exactRate(question), 0);
    const judged = judgeReplicates({ ...question, strategy: { ...strategy, ...theory(question).parameters } }, 600);
    expectSameLaw(
      failures,
      judged.map(({ failures }) => failures),
    );

    const { sum, squares, count } = tallyOf(question, 10_000).records.armsUsed;
    const { mean, variance } = momentsOf(judged.map(({ armsUsed }) => armsUsed));
    const greaterVariance = Math.max(variance, squares / count - (sum / count) ** 2);
    expectWithin(sum / count, mean, 4.5 * Math.sqrt(greaterVariance * (1 / count + 1 / judged.length)), "arms");
  });
});

// A slip of one trial in a batch that passes the horizon needs many replicates to show.
test.each([
  [rare, betaRate, 20],
  [beta(1, 4), { type: "threshold", successes: "40 * f" }, 45],
  [beta(1, 30), { type: "beta-rate", rate: 0.95 }, 150],
  [beta(1, 9), threeFailures, 100],
])("%j with %j at n = %i, closely", (prior, strategy, horizon) => {
  const question = { prior, horizon, strategy };
  expectMean(simulate(question, 500_000), horizon * exactRate(question), 0);
});

test.each([
  [rare, { type: "cbt" }, 20_000],
  [rare, threeFailures, 100_000],
  [rare, { type: "i-i" }, 6000],
  [beta(100, 1), { type: "cbt" }, 100_000],
  [{ type: "discrete", values: [0.1, 0.5], weights: [999, 1] }, { type: "beta-rate", rate: 0.5 }, 24_000],
])("%j with %j at n = %i", (prior, strategy, horizon) => {
  const question = { prior, horizon, strategy };
  expectMean(simulate(question, 10_000), horizon * exactRate(question), 0);
});

test("dead arms are counted to the last, at the longest horizon", () => {
  const { mean, records } = tallyOf(
    { prior: { type: "discrete", values: [0] }, horizon: 1e10, strategy: threeFailures },
    5,
  );
  expect([mean, records.armsUsed.sum / 5]).toEqual([1, Math.ceil(1e10 / 3)]);
});

test("a million arms that are dropped early take few random numbers", () => {
  let words = 0;
  class Counted extends Random {
    word() {
      words++;
      return super.word();
    }
  }
  const { records } = tallyOf({ prior: rare, horizon: 1e6, strategy: betaRate }, 100, new Counted(1));
  expect(records.armsUsed.sum / 100).toBeGreaterThan(950_000);
  expect(words / 100).toBeLessThan(1000);
});

test("a long record is dropped just when its rule says, and is never thought safe for too long", () => {
  const need = (failures) => Math.ceil(failures / 7);
  const fatalFailures = new FatalFailures(need, 1e10);
  for (const successes of [0, 8191, 8192, 8207, 123_457, 1e9 + 7]) {
    const fatal = 7 * successes + 1;
    expect(fatalFailures.earliest(successes, fatal)).toBeLessThanOrEqual(fatal);
    for (const failures of [0, 6 * successes, fatal - 1]) {
      expect(fatalFailures.earliest(successes, failures)).toBeGreaterThan(failures);
      expect(fatalFailures.earliest(successes, failures)).toBeLessThanOrEqual(fatal);
    }
  }
});
