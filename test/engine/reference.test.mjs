// Against figures from an independent implementation. The papers' whole tables are checked with the examples.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exactRate, theory } from "../../src";
import { constantPriceBound } from "../../src/engine/analysis/exact/constant-price";
import { Budget } from "../../src/engine/budget";
import { worldOf } from "../../src/engine/game/world";
import { jobOf } from "../../src/library/question";
import { beta, expectMean, expectWithin, readCsv, simulate, uniform } from "./support.mjs";

const fixture = (name) => new URL(`fixtures/${name}`, import.meta.url);
const constantBound = (prior, horizon) =>
  constantPriceBound(worldOf(jobOf({ prior, horizon, strategy: "round-robin" })).prior, horizon, new Budget(Infinity));

test("the constant prices of all 80 settings in Lin and Shiau's tables", () => {
  const reference = readCsv(fixture("exact-lin-shiau.csv"));
  expect(reference).toHaveLength(80);
  for (const { a, b, n, lower_bound } of reference) expectWithin(constantBound(beta(a, b), n), lower_bound, 1e-8);
});

test.each(JSON.parse(readFileSync(fixture("exact-cases.json"), "utf8")))(
  "exact cases for $prior.type at n = $horizon",
  (item) => {
    const { prior, horizon } = item;
    expectWithin(constantBound(prior, horizon), item.lowerBound, 1e-8, "constant price");
    for (const { strategy, failureRate } of item.exact)
      expectWithin(exactRate({ prior, horizon, strategy }), failureRate, 1e-8, strategy.type);
  },
);

test.each([
  [beta(1, 1), 0.0495],
  [beta(2, 2), 0.115],
  [beta(1, 3), 0.2762],
])("the optimal non-recalling rate of %o at n = 1,000", (prior, rate) => {
  expectWithin(exactRate({ prior, horizon: 1000, strategy: "optimal-non-recalling" }), rate, 0.00005);
});

test.each([
  ["cbt", 100, 14.585048],
  ["cbt", 1000, 51.078313],
  ["two-target", 100, 15.16826],
  ["two-target", 1000, 52.461265],
])("expected failures of %s at n = %i", (strategy, horizon, failures) => {
  expectWithin(horizon * exactRate({ prior: uniform, horizon, strategy }), failures, 5e-7);
});

test("empirical CBT fails 53.56 ± 0.03 times in 1,000 trials", () => {
  expectMean(simulate({ prior: uniform, horizon: 1000, strategy: "empirical-cbt" }, 20_000), 53.56, 1000);
});

test("non-recalling m-run at n = 10⁹", () => {
  const question = { prior: uniform, horizon: 1e9, strategy: "non-recalling-m-run" };
  expect(theory(question).parameters).toEqual({ m: 31_621 });
  expectWithin(exactRate(question), 6.3233e-5, 5e-10);
  expectMean(simulate(question, 40_000), 63_233, 0);
});

test("Berry's bound is not always a bound", () => {
  const question = { prior: beta(0.5, 0.5), horizon: 100, strategy: "non-recalling-m-run" };
  expect(exactRate(question)).toBeLessThan(theory(question).berryBound);
});
