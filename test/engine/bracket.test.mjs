import fc from "fast-check";
import { expect, test } from "vitest";
import { createPrior, exactRate, lowerBound } from "../../src";
import { anyHorizon, anyPrior, exactStrategies, expectWithin, forAll, nonRecallingStrategies } from "./support.mjs";

const optimal = (setup) => exactRate({ ...setup, strategy: "optimal-non-recalling" });
const rounding = 1e-9;

/** The least failure rate over all strategies, by trying every arm in every state. Without recall, only the last arm. */
function bruteForce(prior, horizon, recall) {
  const { posteriorMean } = createPrior(prior);
  const known = new Map();
  const value = (arms, left) => {
    if (left === 0) return 0;
    const key = `${left} ${arms.map(String).sort()}`;
    if (known.has(key)) return known.get(key);
    const pull = ([s, f], i) => {
      const others = recall ? arms.filter((_, j) => j !== i) : [];
      const p = posteriorMean(s, f);
      return p * value([...others, [s + 1, f]], left - 1) + (1 - p) * (1 + value([...others, [s, f + 1]], left - 1));
    };
    known.set(key, Math.min(...[...arms, [0, 0]].map(pull)));
    return known.get(key);
  };
  return value([], horizon) / horizon;
}

test("the Bayes optimum with recall lies inside the bracket", () => {
  forAll({ prior: anyPrior, horizon: fc.integer({ min: 1, max: 8 }) }, 80, (setup) => {
    const bayes = bruteForce(setup.prior, setup.horizon, true);
    expect(bayes).toBeGreaterThan(lowerBound(setup) - rounding);
    expect(bayes).toBeLessThan(optimal(setup) + rounding);
  });
});

test("the banded, capped dynamic program gives the answer of the full one", () => {
  forAll({ prior: anyPrior, horizon: fc.integer({ min: 1, max: 50 }) }, 25, (setup) =>
    expectWithin(optimal(setup), bruteForce(setup.prior, setup.horizon, false), rounding),
  );
});

test("at the banded lower bound, the full induction finds an arm worth just nothing", () => {
  forAll({ prior: anyPrior, horizon: fc.integer({ min: 1, max: 250 }) }, 30, (setup) => {
    const { posteriorMean } = createPrior(setup.prior);
    const rate = lowerBound(setup);
    let values = Array(setup.horizon + 1).fill(0);
    for (let pulls = setup.horizon - 1; pulls >= 0; pulls--) {
      values = values.slice(1).map((afterFailure, f) => {
        const p = posteriorMean(pulls - f, f);
        return Math.min(pulls === 0 ? Infinity : 0, 1 - p - rate + p * values[f] + (1 - p) * afterFailure);
      });
    }
    expectWithin(values[0], 0, 1e-8);
  });
});

test("no strategy is below the lower bound", () => {
  const strategy = fc.oneof(fc.constant("optimal-non-recalling"), ...Object.values(exactStrategies));
  forAll({ prior: anyPrior, horizon: anyHorizon, strategy }, 200, (question) =>
    expect(exactRate(question)).toBeGreaterThan(lowerBound(question) - rounding),
  );
});

test("no strategy without recall is below the optimal one", () => {
  forAll(
    { prior: anyPrior, horizon: anyHorizon, strategy: fc.oneof(...Object.values(nonRecallingStrategies)) },
    120,
    (question) => expect(exactRate(question)).toBeGreaterThan(optimal(question) - rounding),
  );
});
