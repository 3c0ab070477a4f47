import fc from "fast-check";
import { serialize } from "node:v8";
import { expect, test } from "vitest";
import { createPrior, exactRate, lowerBound } from "../../src";
import { constantPriceBound } from "../../src/engine/analysis/exact/constant-price";
import { revealedArmBound } from "../../src/engine/analysis/exact/revealed-arm";
import { trialPricesBound } from "../../src/engine/analysis/exact/trial-prices";
import { Budget } from "../../src/engine/budget";
import { worldOf } from "../../src/engine/game/world";
import { tuneOrThrow } from "../../src/engine/rows/tuning";
import { jobOf } from "../../src/library/question";
import {
  anyHorizon,
  anyPrior,
  beta,
  exactStrategies,
  expectWithin,
  forAll,
  nonRecallingStrategies,
  uniform,
} from "./support.mjs";

const priorOf = (setup) => worldOf(jobOf({ ...setup, strategy: "round-robin" })).prior;
const constantBound = (setup) => constantPriceBound(priorOf(setup), setup.horizon, new Budget(Infinity));
const pricedBound = (prior, wanted, slack) =>
  trialPricesBound(priorOf({ prior, horizon: wanted.length }), wanted, slack, new Budget(Infinity));
const line = (horizon, first, last) =>
  new Float64Array(horizon).map((_, t) => first + ((last - first) * t) / Math.max(1, horizon - 1));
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

test("at the banded constant price, the full induction finds an arm worth just nothing", () => {
  forAll({ prior: anyPrior, horizon: fc.integer({ min: 1, max: 250 }) }, 30, (setup) => {
    const { posteriorMean } = createPrior(setup.prior);
    const rate = constantBound(setup);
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

/** The mean of the clipped prices, by the induction on V over every record. */
function unbandedBound(prior, wanted) {
  const { posteriorMean } = createPrior(prior);
  const means = Array.from(wanted, (_, s) => Array.from({ length: wanted.length - s }, (_, f) => posteriorMean(s, f)));
  let values = Array.from({ length: wanted.length + 1 }, () => Array(wanted.length + 1).fill(0));
  let total = 0;
  for (let t = wanted.length; t >= 1; t--) {
    const pull = (s, f) => 1 - means[s][f] + means[s][f] * values[s + 1][f] + (1 - means[s][f]) * values[s][f + 1];
    const price = Math.min(wanted[t - 1], pull(0, 0));
    total += price;
    values = values
      .slice(0, t)
      .map((row, s) => row.slice(0, t - s).map((value, f) => Math.min(value, pull(s, f) - price)));
  }
  return total / wanted.length;
}

test("for any wanted prices, the banded induction gives the bound of the full one", () => {
  const prices = fc.array(fc.integer({ min: 0, max: 100 }), { minLength: 1, maxLength: 70, size: "max" });
  forAll({ prior: anyPrior, prices, order: fc.constantFrom(0, 1, 1, -1) }, 80, ({ prior, prices, order }) => {
    const wanted = Float64Array.from(
      prices.toSorted((x, y) => order * (x - y)),
      (price) => price / 100,
    );
    expectWithin(pricedBound(prior, wanted, 1e-13), unbandedBound(prior, wanted), rounding);
  });
});

test("pruning, however coarse, never raises the bound", () => {
  const slack = fc.constantFrom(1e-5, 1e-3, 0.03);
  forAll({ prior: anyPrior, horizon: fc.integer({ min: 2, max: 90 }), slack }, 60, ({ prior, horizon, slack }) => {
    // Prices this high are clipped at the start, which is where an arm's worth decides them.
    const constant = constantBound({ prior, horizon });
    const wanted = line(horizon, constant, 1.5 * constant);
    expect(pricedBound(prior, wanted, slack)).toBeLessThan(unbandedBound(prior, wanted) + 1e-12);
  });
});

test.each([
  [beta(1, 1), 100, 0.08, 0.21, 14.2203],
  [beta(1, 3), 100, 0.37, 0.56, 45.835593],
  [beta(1, 1), 1000, 0.034, 0.066, 48.638653],
  [beta(2, 2), 1000, 0.09, 0.141, 113.174722],
])("on %j at n = %i, prices from %f to %f add up to %f", (prior, horizon, first, last, failures) => {
  expectWithin(horizon * pricedBound(prior, line(horizon, first, last), 1e-13), failures, 5e-7);
});

test.each([
  beta(1, 1),
  beta(0.5, 0.5),
  beta(2, 1),
  beta(1, 3),
  beta(0.1, 1),
  beta(0.3, 0.03),
  beta(2, 100),
  { ...uniform, max: 0.8 },
])("the bracket of %j is within 2%", (prior) => {
  for (const horizon of [100, 300, 1000]) {
    const share = lowerBound({ prior, horizon }) / optimal({ prior, horizon });
    expect(share).toBeGreaterThan(0.98);
    expect(share).toBeLessThan(1);
  }
});

/**
 * The failure rate when a trial may be shared among fractions of arms, which go in the order of their μ at these prices.
 * It too pays each price once, so no prices can add up to more.
 */
function rateOfSharedTrials({ a, b }, wanted) {
  const width = wanted.length + 1;
  const chances = new Float64Array(width * width).map((_, i) => {
    const [failures, successes] = [Math.floor(i / width), i % width];
    return (b + failures) / (a + b + successes + failures);
  });
  const worths = [chances];
  for (const most of wanted.slice(1).reverse()) {
    const [later] = worths;
    const price = Math.min(most, later[0]);
    const capped = (i) => Math.min(price, later[i] ?? 1);
    worths.unshift(
      chances.map((q, i) => Math.max(0, later[i] - price) + (1 - q) * capped(i + 1) + q * capped(i + width)),
    );
  }
  const arms = new Float64Array(chances.length);
  let failures = 0;
  for (const worth of worths) {
    arms[0] = 1;
    const held = [...arms.keys()].filter((i) => arms[i] > 0).sort((i, j) => worth[i] - worth[j]);
    let left = 1;
    for (const [i, available] of held.map((i) => [i, arms[i]])) {
      const pulled = Math.min(left, available);
      left -= pulled;
      arms[i] -= pulled;
      arms[i + 1] += pulled * (1 - chances[i]);
      arms[i + width] += pulled * chances[i];
      failures += pulled * chances[i];
    }
  }
  return failures / wanted.length;
}

test("on beta(0.03, 0.4) at n = 100 no prices come within 2%, and ours are within 0.1% of the best", () => {
  const setup = { prior: beta(0.03, 0.4), horizon: 100 };
  const most = rateOfSharedTrials(setup.prior, line(100, 0.254147, 0.413579));
  expect(most / optimal(setup)).toBeLessThan(0.979);
  expectWithin(lowerBound(setup) / most, 0.9995, 0.0005);
});

test("the three bounds come in order", () => {
  forAll({ prior: anyPrior, horizon: anyHorizon }, 100, (setup) => {
    expect(revealedArmBound(priorOf(setup), setup.horizon)).toBeLessThan(constantBound(setup) + rounding);
    expect(constantBound(setup)).toBeLessThan(lowerBound(setup) + rounding);
  });
});

test("at the longest horizon the uniform prior's bound is near its limit, √(2/n)", () => {
  expectWithin(lowerBound({ prior: uniform, horizon: 1e10 }) / Math.sqrt(2e-10), 1, 2e-4);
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

test("a policy takes little room, even where an arm may fail thousands of times", () => {
  const { prepared } = tuneOrThrow(jobOf({ prior: beta(2, 100), horizon: 2000, strategy: "optimal-non-recalling" }));
  expect(serialize(prepared).length).toBeLessThan(500_000);
});
