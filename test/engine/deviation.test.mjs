// The exact standard deviation: against every sequence of outcomes, closed forms, its other methods and simulation.
import fc from "fast-check";
import { expect, test } from "vitest";
import { longMRunVariance } from "../../src/engine/analysis/exact/long-m-run-variance";
import { mRunFailures, mRunVariance } from "../../src/engine/analysis/exact/m-run";
import { nonRecallingRunVariance } from "../../src/engine/analysis/exact/non-recalling-run-variance";
import { thresholdFailures } from "../../src/engine/analysis/exact/threshold";
import { thresholdVariance } from "../../src/engine/analysis/exact/threshold-variance";
import { allowance, Budget } from "../../src/engine/budget";
import { worldOf } from "../../src/engine/game/world";
import { exactDeviationFigure, exactFigure } from "../../src/engine/rows/figures";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { jobOf } from "../../src/library/question";
import { anyPrior, beta, exactStrategies, expectWithin, forAll, momentsOf, simulate, uniform } from "./support.mjs";

const discrete = (values, weights) => ({ type: "discrete", values, weights });

function deviationOf(question, work = allowance.exact) {
  const job = jobOf(question);
  const tuning = tuneOrThrow(job);
  return exactDeviationFigure(job, tuning, exactFigure(job, tuning, allowance.exact).rate, work);
}

function varianceOf(question) {
  const { rate, reason } = deviationOf(question);
  expect(reason).toBeUndefined();
  return (rate * question.horizon) ** 2;
}

/** Plays the strategy's own player through every sequence of outcomes. */
function varianceOfAllSequences(question) {
  const job = jobOf(question);
  const plan = planOf(job, tuneOrThrow(job));
  const posterior = worldOf(job).prior.posterior();
  const chances = new Float64Array(job.horizon + 1);
  for (let outcomes = 0; outcomes < 2 ** job.horizon; outcomes++) {
    const player = plan.player({});
    const records = [];
    let [chance, failures] = [1, 0];
    for (let trial = 0; trial < job.horizon; trial++) {
      const [arm, failed] = [player.choose(), (outcomes >> trial) & 1];
      (records[arm] ??= [0, 0])[failed]++;
      failures += failed;
      player.observe(arm, !failed);
    }
    for (const record of records) chance *= Math.exp(posterior.logMoment(...record));
    chances[failures] += chance;
  }
  const mean = chances.reduce((sum, chance, failures) => sum + chance * failures, 0);
  return chances.reduce((sum, chance, failures) => sum + chance * (failures - mean) ** 2, 0);
}

const small = fc.integer({ min: 1, max: 9 });
const strategies = {
  ...exactStrategies,
  "i-i": undefined,
  "m-run": fc.record({ type: fc.constant("m-run"), m: small }),
  "n-learning": fc.record({ type: fc.constant("n-learning"), N: small }),
  threshold: small.map((c) => ({ type: "threshold", successes: `${c / 4} * (f - 1.5)` })),
  policy: fc
    .constantFrom({}, { assumedPrior: beta(1, 3) }, { assumedHorizon: 6 }, { assumedHorizon: 30 })
    .map((told) => ({
      type: "optimal-non-recalling",
      ...told,
    })),
};

test.each(Object.entries(strategies).filter(([, strategy]) => strategy))(
  "%s has the variance of all its sequences of outcomes",
  (_, strategy) => {
    forAll({ prior: anyPrior, horizon: small, strategy }, 30, (question) =>
      expectWithin(varianceOf(question), varianceOfAllSequences(question), 1e-8),
    );
  },
);

const everyHorizon = [1000, 20_000, 1e10];

test.each([
  ["k-failure", everyHorizon],
  ["non-recalling-m-run", everyHorizon],
  [{ type: "non-recalling-m-run", m: 3000 }, everyHorizon],
  [{ type: "m-run", m: 9 }, everyHorizon],
  [{ type: "two-target", firstTarget: 3, secondTarget: 20 }, everyHorizon],
  ["round-robin", everyHorizon],
  [{ type: "beta-rate", rate: 0.3 }, [2000]],
  ["n-learning", [2000]],
  ["optimal-non-recalling", [300]],
])("where all arms are alike, the failures of %j are binomial", (strategy, horizons) => {
  for (const horizon of horizons)
    expectWithin(varianceOf({ prior: discrete([0.7]), horizon, strategy }) / (0.21 * horizon), 1, 1e-7, `${horizon}`);
});

test.each([
  "k-failure",
  { type: "non-recalling-m-run", m: 5 },
  { type: "two-target", firstTarget: 2, secondTarget: 9 },
])("where arms are dead or perfect, the failures of %j are geometric", (strategy) => {
  for (const horizon of everyHorizon)
    expectWithin(varianceOf({ prior: discrete([0, 1], [3, 1]), horizon, strategy }), 12, 1e-6, `${horizon}`);
});

test("N-learning keeps four digits where it is nearly lost in rounding", () => {
  const question = { prior: discrete([0.7]), horizon: 2e7, strategy: { type: "n-learning", N: 1300 } };
  expectWithin(varianceOf(question) / (0.21 * 2e7), 1, 1e-4);
});

test("a rule that never drops an arm is beta-binomial", () => {
  const strategy = { type: "beta-rate", rate: 1 };
  expectWithin(varianceOf({ prior: uniform, horizon: 1000, strategy }), (1000 * 1002) / 12, 1e-6);
});

test("1-failure meets the renewal theorem, where an arm's life has a variance", () => {
  // Under beta(1, 6), E[1/q] = 6/5 and E[1/q²] = 3/2, so a life has the mean 6/5 and the variance 9/25.
  const variance = varianceOf({ prior: beta(1, 6), horizon: 1e10, strategy: "k-failure" });
  expectWithin(variance / 1e10, 0.36 / 1.2 ** 3, 1e-7);
});

test("there is no deviation where every trial ends alike", () => {
  for (const p of [0, 1]) expect(deviationOf({ prior: discrete([p]), horizon: 500, strategy: "m-run" }).rate).toBe(0);
});

test("the methods for any horizon agree with power series, at and around the multiples of m", () => {
  const times = fc.constantFrom(0.5, 1, 2, 3, 5, 8, 9, 20, 70, 300);
  const setups = {
    prior: anyPrior,
    horizon: fc.integer({ min: 1, max: 1200 }),
    times,
    shift: fc.constantFrom(-1, 0, 1),
  };
  forAll(setups, 80, ({ prior: description, horizon, times, shift }) => {
    const { prior } = worldOf(jobOf({ prior: description, horizon, strategy: "round-robin" }));
    const [m, budget] = [Math.max(1, Math.round(horizon / times) + shift), new Budget(Infinity)];
    const expectSame = (actual, expected) => expectWithin(actual, expected, 1e-6 * Math.max(1, expected));
    const mean = thresholdFailures(prior, horizon, () => m, budget);
    expectSame(
      nonRecallingRunVariance(prior, horizon, m, mean, budget),
      thresholdVariance(prior, horizon, () => m, mean, budget),
    );
    const recalling = [prior, horizon, m, mRunFailures(prior, horizon, m, budget), budget];
    const bySeries = mRunVariance(...recalling);
    if (bySeries !== null) expectSame(longMRunVariance(...recalling), bySeries);
  });
});

test.each([
  ["cbt", uniform, 30_000],
  ["cbt", beta(1, 0.2), 30_000],
  [{ type: "threshold", successes: "f * sqrt(n / 2)" }, { ...uniform, min: 0.5 }, 10_000],
  ["k-failure", beta(1, 0.5), 1e6],
  ["two-target", uniform, 2e6],
  ["non-recalling-m-run", beta(2, 0.2), 1e10],
  ["m-run", uniform, 1e7],
  ["n-learning", uniform, 20_000],
  ["optimal-non-recalling", uniform, 1000],
])("%j on %j over %i trials varies as its simulation does", (strategy, prior, horizon) => {
  const failures = simulate({ prior, horizon, strategy }, 20_000);
  const { mean } = momentsOf(failures);
  const squares = momentsOf(failures.map((count) => (count - mean) ** 2));
  expectWithin(varianceOf({ prior, horizon, strategy }), squares.mean, 4.5 * squares.standardError);
});

test("a deviation that is too costly, or lost in rounding, is null with its reason", () => {
  expect(deviationOf({ prior: uniform, horizon: 1000, strategy: "cbt" }, 1000)).toEqual({
    rate: null,
    reason: "The exact deviation is too costly at this horizon.",
  });
  const lost = deviationOf({ prior: discrete([0.7]), horizon: 1e10, strategy: { type: "n-learning", N: 50 } });
  expect(lost).toEqual({ rate: null, reason: expect.stringMatching(/rounding/) });
});
