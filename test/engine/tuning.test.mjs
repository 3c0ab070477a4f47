import fc from "fast-check";
import { expect, test } from "vitest";
import { exactRate, theory } from "../../src";
import * as estimates from "../../src/engine/analysis/estimates";
import { priorOf } from "../../src/engine/priors/cache";
import { jobOf } from "../../src/library/question";
import { anyHorizon, anyPrior, beta, expectWithin, forAll, uniform } from "./support.mjs";

const upTo = (n) => Array.from({ length: n }, (_, i) => i + 1);
const parametersOf = (prior, horizon, strategy) => theory({ prior, horizon, strategy }).parameters;

test.each([
  ["berryBound", "berryMinimiser"],
  ["mRunEstimate", "mRunMinimiser"],
  ["nLearningEstimate", "nLearningMinimiser"],
  ["nonRecallingEstimate", "nonRecallingMinimiser"],
])("the minimiser of %s is the one that trying every m finds", (formula, minimiser) => {
  forAll({ prior: anyPrior, horizon: anyHorizon }, 150, (setup) => {
    const prior = priorOf(jobOf({ ...setup, strategy: "i-i" }).prior, setup.horizon);
    const costs = upTo(setup.horizon).map((m) => estimates[formula](prior, setup.horizon, m));
    const least = Math.min(...costs);
    expect(estimates[minimiser](prior, setup.horizon)).toBe(1 + costs.findIndex((cost) => cost <= least * (1 + 1e-12)));
  });
});

test("of two tied values the smaller wins", () => {
  // For the uniform prior H(m) = m + (n − m)/(m + 1), which is the same at m and m + 1 when n + 1 = (m + 1)(m + 2).
  for (const m of [3, 9, 30, 200]) expect(parametersOf(uniform, (m + 1) * (m + 2) - 1, "m-run")).toEqual({ m });
});

test.each([
  ["k-failure", "k"],
  ["m-run", "m"],
  ["non-recalling-m-run", "m"],
  ["n-learning", "N"],
  ["two-target", "firstTarget"],
])('"best" for %s is the value that trying every %s finds', (type, key) => {
  forAll({ prior: anyPrior, horizon: fc.integer({ min: 1, max: 120 }) }, 25, (setup) => {
    const rateAt = (value) => exactRate({ ...setup, strategy: { type, [key]: value } });
    const values = key === "firstTarget" ? [0, ...upTo(setup.horizon)] : upTo(setup.horizon);
    const rates = values.map(rateAt);
    const least = Math.min(...rates);
    const { [key]: best } = theory({ ...setup, strategy: { type, [key]: "best" } }).parameters;
    expectWithin(rateAt(best), least, 2e-9);
    expect(best).toBeLessThanOrEqual(values[rates.indexOf(least)]);
  });
});

test("the k-failure estimate is k over an arm's expected pulls", () => {
  // Under the uniform prior, each count of failures in t pulls is equally likely.
  const pulls = upTo(500).reduce((sum, t) => sum + Math.min(1, 3 / t), 0);
  expectWithin(
    theory({ prior: uniform, horizon: 500, strategy: { type: "k-failure", k: 3 } }).estimate,
    3 / pulls,
    1e-10,
  );
});

test("an estimate whose condition fails is null, with a reason", () => {
  const { estimate, whyNull } = theory({
    prior: { type: "discrete", values: [0] },
    horizon: 9,
    strategy: "non-recalling-m-run",
  });
  expect(estimate).toBeNull();
  expect(whyNull.estimate).toMatch(/estimate does not apply/);
});

test("the two targets and ζ are the published ones for the uniform prior", () => {
  expect(parametersOf(uniform, 2000, "two-target")).toEqual({ m: 3, firstTarget: 10, secondTarget: 94 });
  expect(parametersOf(uniform, 2e6, "two-target")).toEqual({ m: 3, firstTarget: 100, secondTarget: 3000 });
  expectWithin(parametersOf(uniform, 1e9, "cbt").target, Math.sqrt(2e-9), 1e-16);
  expectWithin(parametersOf(uniform, 1, "cbt").target, 1.5, 1e-12);
});

test("a strategy tunes itself to the assumed prior", () => {
  expect(parametersOf(uniform, 1000, { type: "m-run", assumedPrior: beta(1, 3) })).toEqual({ m: 79 });
});

test("subsamples and learning stages fit the horizon", () => {
  expect(parametersOf(beta(1, 2), 1000, "ucb-f")).toEqual({ subsample: 100 });
  expect(parametersOf(uniform, 10, { type: "greedy", subsample: 50 })).toEqual({ subsample: 10 });
  expect(parametersOf(uniform, 1000, "empirical-non-recalling-m-run")).toEqual({ k: 8, rule: "lesser" });
  expect(parametersOf(uniform, 10, { type: "empirical-non-recalling-m-run", k: 9 }).k).toBe(3);
});

test("Theorem 3, corrected, meets the exact rate", () => {
  const question = { prior: beta(0.5, 0.5), horizon: 20_000, strategy: "k-failure" };
  expectWithin(theory(question).asymptotic, 0.00798, 5e-6);
  expectWithin(exactRate(question), 0.00793, 5e-6);
});

test.each([
  ["k-failure", undefined, beta(2, 1), 0.05],
  ["non-recalling-m-run", "m", beta(2, 1), 0.01],
  ["non-recalling-m-run", "m", beta(2.5, 1.5), 0.01],
  ["m-run", "m", beta(3, 1), 0.01],
  ["m-run", "m", beta(1, 2), 0.01],
  ["n-learning", "N", beta(3, 1), 0.05],
  ["n-learning", "N", beta(1, 2), 0.01],
  ["n-learning", "N", beta(1, 0.9), 0.2],
])("the closed form for %s (%s) on %j is the limit of its estimate", (type, key, prior, tolerance) => {
  const { asymptotic, estimate, parameters, berryBound, details } = theory({ prior, horizon: 1e10, strategy: type });
  expectWithin(asymptotic / estimate, 1, tolerance);
  if (key) expectWithin(parametersOf(prior, 1e10, { type, [key]: "asymptotic" })[key] / parameters[key], 1, tolerance);
  if (prior.a === 1 || prior.b === 1) {
    expectWithin(details.asymptoticBerryBound / berryBound, 1, 0.01);
    expectWithin(details.asymptoticC_n / details.c_n, 1, 0.01);
  }
});

test("a theorem's rate is not shown beside another parameter", () => {
  expect(theory({ prior: uniform, horizon: 900, strategy: { type: "m-run", m: 5 } }).asymptotic).toBeNull();
  expectWithin(
    theory({ prior: uniform, horizon: 900, strategy: { type: "m-run", m: "sqrt(n)" } }).asymptotic,
    2 / 30,
    1e-15,
  );
});
