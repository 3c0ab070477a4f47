import fc from "fast-check";
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect } from "vitest";
import { worldOf } from "../../src/engine/game/world";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { Replicates } from "../../src/engine/simulation/replicates";
import { jobOf } from "../../src/library/question";

export const beta = (a, b) => ({ type: "beta", a, b });
export const uniform = { type: "uniform" };

export function readCsv(path) {
  return Papa.parse(readFileSync(path, "utf8"), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

export function expectWithin(actual, expected, tolerance, label) {
  expect(typeof actual, label).toBe("number");
  expect(Math.abs(actual - expected), `${label ?? ""} ${actual} against ${expected}`).toBeLessThanOrEqual(tolerance);
}

export function replicatesOf({ arms, delay, ...question }) {
  const job = jobOf(question, { arms, delay });
  return new Replicates(worldOf(job), planOf(job, tuneOrThrow(job)));
}

/** The failures of each replicate, by the engine's quickest way. */
export function simulate(question, replicates, seed = 1) {
  const next = replicatesOf(question).simulate;
  const random = new Random(seed);
  return Array.from({ length: replicates }, () => next(random));
}

/** The same player, without its shortcut. */
export const stepwise = (player) => ({
  choose: () => player.choose(),
  observe: (arm, success, id) => player.observe(arm, success, id),
});

export function momentsOf(values) {
  const mean = values.reduce((x, y) => x + y) / values.length;
  const variance = values.reduce((sum, x) => sum + (x - mean) ** 2, 0) / (values.length - 1);
  return { mean, variance, standardError: Math.sqrt(variance / values.length) };
}

/** Within 4.5 standard errors, and what one replicate too rare to have been seen could add. */
export function expectMean(failures, expected, horizon, label) {
  const { mean, standardError } = momentsOf(failures);
  expectWithin(mean, expected, 4.5 * standardError + horizon / failures.length, label);
}

/** Kolmogorov's critical value at a significance of 1e-5. */
const kolmogorov = 2.47;

/** The same mean, and the same whole distribution by the Kolmogorov–Smirnov test. */
export function expectSameLaw(one, other, label) {
  const [x, y] = [one, other].map(momentsOf);
  const scale = Math.sqrt(1 / one.length + 1 / other.length);
  expectWithin(x.mean, y.mean, 4.5 * Math.sqrt(Math.max(x.variance, y.variance)) * scale, label);
  const steps = new Map();
  for (const value of one) steps.set(value, (steps.get(value) ?? 0) + 1 / one.length);
  for (const value of other) steps.set(value, (steps.get(value) ?? 0) - 1 / other.length);
  let gap = 0;
  for (const [, step] of [...steps].sort(([x], [y]) => x - y)) {
    gap += step;
    if (Math.abs(gap) > kolmogorov * scale) expect.fail(`${label ?? ""} the distributions differ by ${gap}`);
  }
}

const hundredths = (min, max) => fc.integer({ min, max }).map((x) => x / 100);
const shape = fc.constantFrom(0.2, 0.5, 1, 1, 2, 3, 7.5, 40);
const range = fc.constantFrom({}, {}, { max: 0.8 }, { min: 0.3 }, { min: 0.6, max: 0.97 });
const chance = fc.oneof(fc.constantFrom(0, 1), hundredths(1, 99));
const simplePrior = fc.oneof(
  fc.tuple(shape, shape, range).map(([a, b, range]) => ({ ...beta(a, b), ...range })),
  range.map((range) => ({ ...uniform, ...range })),
  fc.array(fc.tuple(chance, fc.integer({ min: 1, max: 9 })), { minLength: 1, maxLength: 4 }).map((atoms) => ({
    type: "discrete",
    values: atoms.map(([value]) => value),
    weights: atoms.map(([, weight]) => weight),
  })),
);

export const anyPrior = fc.oneof(
  { weight: 3, arbitrary: simplePrior },
  {
    weight: 1,
    arbitrary: fc
      .array(fc.record({ weight: fc.integer({ min: 1, max: 9 }), prior: simplePrior }), { minLength: 2, maxLength: 3 })
      .map((components) => ({ type: "mixture", components })),
  },
);

export const anyHorizon = fc.oneof(
  fc.constantFrom(1, 2, 3),
  fc.integer({ min: 4, max: 60 }),
  fc.integer({ min: 61, max: 700 }),
);

const count = fc.oneof(
  { weight: 4, arbitrary: fc.integer({ min: 1, max: 25 }) },
  { weight: 1, arbitrary: fc.integer({ min: 26, max: 1500 }) },
);
const strategy = (type, keys = {}) => fc.record({ type: fc.constant(type), ...keys });

export const nonRecallingStrategies = {
  "k-failure": strategy("k-failure", { k: count }),
  "beta-rate": strategy("beta-rate", { rate: chance }),
  "non-recalling-m-run": strategy("non-recalling-m-run", { m: count }),
  "two-target": strategy("two-target", {
    m: count.map((m) => m + 1),
    firstTarget: count.map((target) => target - 1),
    secondTarget: count.map((target) => target - 1),
  }),
  cbt: strategy("cbt", { target: hundredths(0, 110) }),
  "i-i": strategy("i-i"),
  "round-robin": strategy("round-robin"),
};

export const exactStrategies = {
  ...nonRecallingStrategies,
  "m-run": strategy("m-run", { m: count }),
  "n-learning": strategy("n-learning", { N: count }),
};

export const forAll = (arbitraries, numRuns, check) =>
  fc.assert(
    fc.property(fc.record(arbitraries), (values) => void check(values)),
    { seed: 2000, numRuns, endOnFailure: true },
  );
