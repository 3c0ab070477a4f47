// The exact rates that hold no table of the trials: against those that do, and against closed forms.
import fc from "fast-check";
import { expect, test } from "vitest";
import { exactRate, theory } from "../../src";
import { longMRunFailures } from "../../src/engine/analysis/exact/long-m-run";
import { mRunFailures } from "../../src/engine/analysis/exact/m-run";
import { nonRecallingRunFailures } from "../../src/engine/analysis/exact/non-recalling-run";
import { thresholdFailures } from "../../src/engine/analysis/exact/threshold";
import { Budget } from "../../src/engine/budget";
import { worldOf } from "../../src/engine/game/world";
import { wholeSumNodes } from "../../src/engine/numerics/whole-sum";
import { jobOf } from "../../src/library/question";
import { anyPrior, beta, expectMean, expectWithin, forAll, simulate, uniform } from "./support.mjs";

const discrete = (values, weights) => ({ type: "discrete", values, weights });
const deadOrPerfect = discrete([0, 1], [1, 1]);
const expectClose = (actual, expected, share, label) => expectWithin(actual, expected, share * expected, label);

function expectBothAgree(description, horizon, m) {
  const { prior } = worldOf(jobOf({ prior: description, horizon, strategy: "round-robin" }));
  const budget = new Budget(Infinity);
  const pairs = {
    "non-recalling": [
      nonRecallingRunFailures(prior, horizon, m, budget),
      thresholdFailures(prior, horizon, () => m, budget),
    ],
    "m-run": [longMRunFailures(prior, horizon, m, budget), mRunFailures(prior, horizon, m, budget)],
  };
  for (const [name, [actual, expected]] of Object.entries(pairs))
    expectWithin(actual, expected, 1e-9 * Math.max(1, expected), `${name} ${m}`);
}

test("inversion gives the FFT's rates for any prior, at and around the multiples of m", () => {
  const horizon = fc.integer({ min: 1, max: 1200 });
  const times = fc.constantFrom(0.5, 1, 2, 3, 5, 8, 9, 20, 70, 300);
  forAll(
    { prior: anyPrior, horizon, times, shift: fc.constantFrom(-1, 0, 1) },
    80,
    ({ prior, horizon, times, shift }) =>
      expectBothAgree(prior, horizon, Math.max(1, Math.round(horizon / times) + shift)),
  );
});

test.each([
  ["a run's length is about m", discrete([0, 1 - 1 / 700], [700, 1]), [2, 666, 1000, 1999]],
  ["every scan takes m trials", deadOrPerfect, [5, 1999]],
  ["the scan ends near the horizon", discrete([0.3, 0.5], [1, 1]), [1130, 1166, 1200]],
  ["a long run is very rare", discrete([0, 1 - 1e-9], [1e4, 1]), [23, 500]],
])("and where %s", (_, prior, runs) => {
  for (const m of runs) expectBothAgree(prior, 2000, m);
});

test("a sum over whole numbers needs few of them", () => {
  const nodes = wholeSumNodes(1, 1e9, (x) => x / 2);
  expect(nodes.length).toBeLessThan(1000);
  const sum = nodes.reduce((total, [x, weight]) => total + weight / (x * (x + 1)), 0);
  expectWithin(sum, 1 - 1 / (1e9 + 1), 1e-14);
});

test("23-run counts the one scan in 2²³ that finds only dead arms", () => {
  const horizon = 1e7;
  const rate = exactRate({ prior: deadOrPerfect, horizon, strategy: { type: "m-run", m: 23 } });
  expectClose(rate, (1 + (horizon - 24) * 2 ** -23) / horizon, 1e-12);
});

test("so does N-learning", () => {
  const rate = exactRate({ prior: deadOrPerfect, horizon: 1e9, strategy: { type: "n-learning", N: 23 } });
  expectClose(rate, (1 + (1e9 - 24) * 2 ** -23) / 1e9, 1e-8);
});

test("two-target counts the rare poor arm that meets both targets", () => {
  // A fair coin is kept if it has 30 successes before its second failure: 16 times in 2³⁰. A perfect arm always is.
  const strategy = { type: "two-target", m: 2, firstTarget: 0, secondTarget: 30 };
  const poor = 16 * 2 ** -30;
  const rate = exactRate({ prior: discrete([0.5, 1], [1, 1]), horizon: 1e9, strategy });
  expectClose(rate, 2e-9 + poor / 2, 1e-6);
});

test.each([1e5, 1e10])("1-failure at n = %d, where one arm in n is perfect and the others are dead", (horizon) => {
  const rate = exactRate({ prior: discrete([0, 1], [horizon - 1, 1]), horizon, strategy: "k-failure" });
  expectClose(rate, -Math.expm1(horizon * Math.log1p(-1 / horizon)) * (1 - 1 / horizon), 1e-10);
});

// At m = 1,060 the chance of a full run is too small for a double's full precision. At 5·10⁹ the scan ends near n.
test.each([1, 23, 1060, 1e5, 5e9, 1e10])("on arms that are all alike, %d-run fails as often as any", (m) => {
  for (const type of ["m-run", "non-recalling-m-run"])
    expectClose(exactRate({ prior: discrete([0.5], [1]), horizon: 1e10, strategy: { type, m } }), 0.5, 1e-10);
});

test.each([
  [uniform, 3e6, "k-failure"],
  [uniform, 3e6, { type: "m-run", m: 2e5 }],
  [beta(0.5, 0.5), 1e10, "non-recalling-m-run"],
  [beta(1, 3), 1e10, "m-run"],
  [{ ...uniform, max: 0.8 }, 1e10, "m-run"],
  [uniform, 1e8, "two-target"],
])("the simulation of %j at n = %d agrees: %j", (prior, horizon, strategy) => {
  const question = { prior, horizon, strategy };
  expectMean(simulate(question, 500), horizon * exactRate(question), 0);
});

test.each(["m-run", "non-recalling-m-run"])('"best" for %s works at n = 10¹⁰', (type) => {
  const setup = { prior: uniform, horizon: 1e10 };
  const { m } = theory({ ...setup, strategy: { type, m: "best" } }).parameters;
  const rateAt = (m) => exactRate({ ...setup, strategy: { type, m } });
  for (const other of [0.99 * m, 1.01 * m, 1e5]) expect(rateAt(m)).toBeLessThan(rateAt(Math.round(other)) * (1 + 1e-9));
});
