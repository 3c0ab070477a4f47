// `empirical-gittins` on priors that are no beta. The benchmark's part `settling` has the wide comparison.
import { expect, test } from "vitest";
import { learntPriorRule } from "../../src/engine/rules/gittins/learnt-prior";
import { momentsOf, simulate } from "./support.mjs";
import { unknownPriors } from "./unknown-priors.mjs";

const priors = {
  ...Object.assign({}, ...Object.values(unknownPriors)),
  "uniform(0, 0.7)": { type: "uniform", max: 0.7 },
  "0.6 among 0.4": { type: "discrete", values: [0.6, 0.4], weights: [1, 9] },
};

function rateOf(name, horizon, replicates, more) {
  const question = { prior: priors[name], horizon, strategy: "empirical-gittins", ...more };
  const { mean, standardError } = momentsOf(simulate(question, replicates));
  return { mean: mean / horizon, atLeast: (mean - 2 * standardError) / horizon };
}

test.each([
  ["uniform(0, 0.7)", 0.35, 0.335],
  ["0.6 among 0.4", 0.425, 0.415],
])("on %s its rate is under %d at n = 10,000, and falls to under %d at 100,000", (name, ...most) => {
  const rates = [rateOf(name, 1e4, 200).mean, rateOf(name, 1e5, 30).mean];
  expect(rates[0]).toBeLessThan(most[0]);
  expect(rates[1]).toBeLessThan(Math.min(most[1], rates[0]));
});

test.each([
  ["beta(2, 1) up to 0.85", undefined],
  ["0.2, 0.45, 0.75", 5000],
  ["two humps", 200],
  ["0.05 among 0.01", undefined],
])("on %s, with %s arms, it is within 5% of greedy in the rarer outcome", (name, arms) => {
  const greedy = rateOf(name, 30_000, 100, { arms, strategy: "greedy" }).mean;
  expect(rateOf(name, 30_000, 50, { arms }).mean).toBeLessThan(greedy + 0.05 * Math.min(greedy, 1 - greedy));
});

// The rates are those of 0.2.1, whose beta was never tested against its finds.
test.each([
  ["beta(4, 6)", 0.336],
  ["beta(0.7, 2)", 0.202],
  ["beta(6, 14), a tenth uniform", 0.169],
  ["beta(30, 10), a fifth beta(4, 2)", 0.136],
])("on %s, where a search pays, its doubt costs under 3%", (name, rate) => {
  expect(rateOf(name, 1000, 2000).atLeast).toBeLessThan(1.03 * rate);
});

test.each([
  ["late outcomes", { delay: 10 }],
  ["adapt", { strategy: { type: "empirical-gittins", adapt: true } }],
  ["no horizon", { strategy: { type: "empirical-gittins", assumedHorizon: "unknown" } }],
])("it settles with %s too", (_, conditions) => {
  expect(rateOf("uniform(0, 0.7)", 30_000, 12, conditions).mean).toBeLessThan(0.355);
});

test("long records of a few arms do not rule out a better fresh one", () => {
  const rule = learntPriorRule(Infinity);
  const records = [6000, 5000, 4000].map((successes) => ({ successes, failures: 10_000 - successes, arms: 1 }));
  const review = rule.review(
    100,
    () => records,
    rule.review(100, () => records),
  );
  expect(review.fresh).toBeLessThan(rule.index(review, 6000, 4000));
});
