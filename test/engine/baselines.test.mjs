// What the agreement tests leave open about epsilon-greedy and kl-ucb.
import fc from "fast-check";
import { expect, test } from "vitest";
import { klUpperBound } from "../../src/engine/rules/ranking/upper-bounds";
import { judge } from "./judge.mjs";
import { anyPrior, expectSameLaw, expectWithin, forAll, simulate, uniform } from "./support.mjs";

test("kl-ucb's bound lies at its divergence from the mean", () => {
  const pulls = fc.constantFrom(2, 7, 100, 12_345, 1e7);
  const share = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  forAll({ pulls, share, time: fc.constantFrom(2, 100, 1e7) }, 300, ({ pulls, share, time }) => {
    const mean = (1 + Math.round(share * (pulls - 2))) / pulls;
    const p = klUpperBound(mean, Math.log(time) / pulls);
    expect(p).toBeGreaterThan(mean);
    const divergence = mean * Math.log(mean / p) + (1 - mean) * Math.log((1 - mean) / (1 - p));
    // So near 1, a double keeps few digits of 1 − p.
    expectWithin(pulls * divergence, Math.log(time), 1e-7 + 1e-15 / (1 - p));
  });
  expect([klUpperBound(0, Math.LN2), klUpperBound(1, 3), klUpperBound(0.3, 0)]).toEqual([0.5, 1, 0.3]);
});

test("kl-ucb against the judge", () => {
  forAll({ prior: anyPrior, subsample: fc.integer({ min: 1, max: 6 }) }, 6, ({ prior, subsample }) => {
    const question = { prior, horizon: 60, strategy: { type: "kl-ucb", subsample } };
    expectSameLaw(simulate(question, 3000), judge(question, 800));
  });
});

test.each([0, 0.4, 1])("epsilon-greedy at %d against the judge", (epsilon) => {
  const question = { prior: uniform, horizon: 80, strategy: { type: "epsilon-greedy", subsample: 7, epsilon } };
  expectSameLaw(simulate(question, 10_000), judge(question, 3000));
});
