// The lower bound for pools: that it is true, and how near it comes.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { poolBound } from "../../src/engine/analysis/exact/pool-bound";
import { PricedPool } from "../../src/engine/analysis/exact/priced-pool";
import { stoppingValues } from "../../src/engine/analysis/exact/stopping-values";
import { allowance, Budget } from "../../src/engine/budget";
import { bestArmRateOf, worldOf } from "../../src/engine/game/world";
import { BetaPosterior } from "../../src/engine/priors/posterior";
import { Random } from "../../src/engine/random/generator";
import { boundFigure } from "../../src/engine/rows/figures";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { Replicates } from "../../src/engine/simulation/replicates";
import { strategies } from "../../src/engine/strategies/catalogue";
import { jobOf } from "../../src/library/question";
import { boundKey } from "../../src/run/keys";
import { anyPrior, beta, expectWithin, forAll, momentsOf, uniform } from "./support.mjs";

const jobFor = ({ prior, horizon, strategy = "gittins", ...more }) => jobOf({ prior, horizon, strategy }, more);
const boundOf = (setting, work = allowance.lowerBound) => setting.horizon * boundFigure(jobFor(setting), work).rate;
const beliefOf = (prior) => worldOf(jobFor({ prior, horizon: 1000 })).prior.posterior();
const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);

function played(setting, replicates) {
  const job = jobFor(setting);
  const [{ simulate }, random] = [new Replicates(worldOf(job), planOf(job, tuneOrThrow(job))), new Random(1)];
  return momentsOf(Array.from({ length: replicates }, () => simulate(random)));
}

/** The least expected failures of any strategy, by trying every arm at every state. */
function bayesOptimum(beliefs, horizon) {
  const known = new Map();
  const valueOf = (records, left) => {
    if (left === 0) return 0;
    const key = String(records);
    if (known.has(key)) return known.get(key);
    const values = records.map(([s, f], arm) => {
      const q = beliefs[arm].failureChance(s, f);
      const after = (record) => valueOf(records.with(arm, record), left - 1);
      return q * (1 + after([s, f + 1])) + (1 - q) * after([s + 1, f]);
    });
    known.set(key, Math.min(...values));
    return known.get(key);
  };
  return valueOf(
    beliefs.map(() => [0, 0]),
    horizon,
  );
}

describe("it is never above the Bayes optimum", () => {
  const size = fc.constantFrom([1, 20], [2, 1], [2, 2], [2, 18], [3, 9], [4, 6]);

  test("for arms from any prior", () => {
    forAll({ prior: anyPrior, size }, 30, ({ prior, size: [arms, horizon] }) => {
      const optimum = bayesOptimum(Array(arms).fill(beliefOf(prior)), horizon);
      expect(boundOf({ prior, horizon, arms })).toBeLessThan(optimum + 1e-9);
    });
  });

  test("for arms that differ, at any terms and on any nodes", () => {
    const priors = fc.array(anyPrior, { minLength: 4, maxLength: 4 });
    const terms = fc.record({ premium: between(0.001, 0.2), discount: between(0, 1) });
    const nodes = fc.constantFrom(2, 3, 8, 96);
    forAll({ priors, size, terms, nodes }, 30, ({ priors, size: [count, horizon], terms, nodes }) => {
      const beliefs = priors.slice(0, count).map(beliefOf);
      const kinds = beliefs.map((belief) => ({ belief, arms: 1 }));
      const optimum = bayesOptimum(beliefs, horizon);
      const bound = new PricedPool(kinds, horizon, new Budget(Infinity)).onNodes(nodes).bound(terms);
      expect(horizon * bound).toBeLessThan(optimum + 1e-9);
      expect(horizon * poolBound([kinds], horizon, 1e9)).toBeLessThan(optimum + 1e-9);
    });
  });
});

test("a band gives a little less than the whole triangle of records, and never more", () => {
  const price = fc.record({ base: between(0, 0.3), slope: between(0, 1) });
  const rivals = fc.array(between(0, 1), { minLength: 1, maxLength: 3 }).map((xs) => xs.sort((x, y) => x - y));
  const tolerance = fc.constantFrom(1e-6, 0.05);
  forAll({ prior: anyPrior, price, rivals, tolerance }, 30, ({ prior, price, rivals, tolerance }) => {
    const [belief, horizon] = [beliefOf(prior), 120];
    const rows = Array.from({ length: horizon + 1 }, (_, pulls) =>
      Array.from({ length: pulls + 1 }, (_, f) => belief.failureChance(pulls - f, f)),
    );
    const values = stoppingValues({ belief, horizon, price, rivals, tolerance }, new Budget(Infinity));
    rivals.forEach((rival, place) => {
      const [least, exact] = [rows[horizon].map((q) => Math.min(q, rival)), rows[horizon].map(() => 0)];
      for (const row of rows.slice(0, -1).reverse()) {
        row.forEach((q, f) => {
          least[f] = (1 - q) * least[f] + q * least[f + 1];
          exact[f] = Math.min(0, q - price.base - price.slope * least[f] + (1 - q) * exact[f] + q * exact[f + 1]);
        });
      }
      expect(values[place]).toBeLessThan(exact[0] + 1e-9);
      expectWithin(values[place], exact[0], 3 * tolerance);
    });
  });
});

test("like arms give the same bound together as one by one", () => {
  const belief = new BetaPosterior({ a: 2, b: 3 });
  const apart = poolBound([Array(5).fill({ belief, arms: 1 })], 200, 1e9);
  expectWithin(poolBound([[{ belief, arms: 5 }]], 200, 1e9), apart, 1e-5);
});

const required = { "beta-rate": { rate: 0.1 }, threshold: { successes: "3 * f" }, "ab-test": { trials: 40 } };

test.each(strategies.filter(({ runsUserCode }) => !runsUserCode).map(({ type }) => type))(
  "%s does not beat it on random pools",
  (type) => {
    const [arms, horizon] = [fc.constantFrom(2, 5, 12), fc.constantFrom(60, 150)];
    forAll({ prior: anyPrior, arms, horizon }, 4, (setting) => {
      const { mean, standardError } = played({ ...setting, strategy: { type, ...required[type] } }, 200);
      // One replicate in 200 may be too rare to have been seen.
      expect(mean + 4 * standardError + setting.horizon / 200).toBeGreaterThan(boundOf(setting));
    });
  },
);

// The figures are from an independent program, whose price followed the best arm's true chance.
test.each([
  [uniform, 2, 60, 20.88, 21.44],
  [uniform, 5, 1000, 173.1, 176.5],
  [uniform, 10, 1000, 101.1, 106.1],
  [uniform, 20, 1000, 62.8, 69],
  [uniform, 40, 1000, 48.5, 53.4],
  [beta(2, 2), 10, 1000, 182.5, 189.5],
  [beta(8, 2), 10, 1000, 63.2, 67.9],
  [beta(2, 20), 10, 1000, 815.6, 823.2],
])("on %j, with %i arms and %i trials, it is from %d to gittins's %d", (prior, arms, horizon, least, most) => {
  const bound = boundOf({ prior, arms, horizon });
  expect(bound).toBeGreaterThan(least);
  expect(bound).toBeLessThan(most);
});

describe("a file's own arms", () => {
  test.each([
    ["eight-arms", {}],
    ["eight-arms", { warmStart: true }],
    ["eight-arms", { warmStart: true, newArms: 5 }],
    ["succ-trials", { warmStart: true, horizon: 10 }],
    ["two-clusters", { warmStart: true }],
  ])("those of %s, with %j, have a bound between their best arm and gittins", (name, more) => {
    const prior = { type: "data", file: `test/engine/fixtures/data/${name}.csv` };
    const setting = { prior, arms: "data", horizon: 100, ...more };
    const [bound, { mean, standardError }] = [boundOf(setting), played(setting, 3000)];
    expect(bound).toBeGreaterThan(1.005 * setting.horizon * bestArmRateOf(worldOf(jobFor(setting))));
    expect(bound).toBeLessThan(mean + 3 * standardError);
  });
});

describe("the other bounds stand alone", () => {
  const pool = { prior: uniform, arms: 5, horizon: 200 };

  test("where arms break, and those rows share no bound with the others", () => {
    const breaking = { ...pool, breakRate: 0.01 };
    expectWithin(boundOf(breaking), 200 / 6, 1e-6);
    expect(boundOf({ ...pool, delay: 5 })).toBe(boundOf(pool));
    expect(boundKey(jobFor(breaking))).not.toBe(boundKey(jobFor(pool)));
  });

  test("where it would be too much work", () => {
    expectWithin(boundOf(pool, 1e5), 200 / 6, 1e-6);
    expect(boundOf(pool)).toBeGreaterThan(200 / 6 + 2);
  });
});
