import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { createPrior, exactRate, lowerBound, runSpec, theory } from "../../src";
import { priorOf } from "../../src/engine/priors/cache";
import { strategies } from "../../src/engine/strategies/catalogue";
import { beta, expectMean, expectWithin, simulate, uniform } from "./support.mjs";

const density = (pdf) => ({ type: "density", pdf });
const mixture = (...parts) => ({ type: "mixture", components: parts.map(([weight, prior]) => ({ weight, prior })) });
const directory = mkdtempSync(join(tmpdir(), "manyarms-"));
afterAll(() => rmSync(directory, { recursive: true }));

function data(name, lines, more) {
  writeFileSync(join(directory, name), lines.join("\n"));
  return { type: "data", file: join(directory, name), ...more };
}

const withRates = [
  "k-failure",
  { type: "k-failure", k: 3 },
  { type: "beta-rate", rate: 0.25 },
  "m-run",
  "n-learning",
  "non-recalling-m-run",
  "i-i",
  "cbt",
  "two-target",
  "optimal-non-recalling",
];

describe.each([
  [density("(1 - p) ^ -0.5"), beta(1, 0.5)],
  [density("p < 0.8 ? 1 : 0"), { ...uniform, max: 0.8 }],
  [density("p * p < 0.5 ? 3 : 0"), { ...uniform, max: Math.SQRT1_2 }],
  [density("(p * (1 - p)) ^ -0.95"), beta(0.05, 0.05)],
  [density("p ^ 200 * (1 - p) ^ 20"), beta(201, 21)],
  [density("p < 0.9 ? (0.9 - p) ^ -0.5 : 0"), { ...beta(1, 0.5), max: 0.9 }],
  [density("p > 0.7 ? (p < 0.7001 ? 1 : 0) : 0"), { ...uniform, min: 0.7, max: 0.7001 }],
  [density("(1 - p) ^ 199"), beta(1, 200)],
  [mixture([1, beta(1, 2)], [1, beta(2, 1)]), uniform],
  [mixture([1, beta(0.001, 0.001)]), beta(0.001, 0.001)],
  [mixture([1, beta(1e6, 1e6)]), beta(1e6, 1e6)],
  [mixture([1, beta(1e6, 0.001)]), beta(1e6, 0.001)],
])("%j equals %j", (prior, equal) => {
  test("in every figure", () => {
    expectWithin(lowerBound({ prior, horizon: 700 }), lowerBound({ prior: equal, horizon: 700 }), 1e-6);
    for (const strategy of withRates) {
      const [one, other] = [prior, equal].map((prior) => ({ prior, horizon: 700, strategy }));
      expectWithin(exactRate(one), exactRate(other), 1e-6, JSON.stringify(strategy));
      for (const figure of ["estimate", "berryBound", "bestArmRate"]) {
        expectWithin(theory(one)[figure] ?? -1, theory(other)[figure] ?? -1, 1e-6, figure);
      }
    }
  });

  test("at n = 20,000", () => {
    for (const strategy of ["k-failure", "non-recalling-m-run"]) {
      expectWithin(
        exactRate({ prior, horizon: 20_000, strategy }),
        exactRate({ prior: equal, horizon: 20_000, strategy }),
        1e-6,
      );
    }
  });

  test("when simulated", () => {
    const strategy = "n-learning";
    expectMean(
      simulate({ prior, horizon: 700, strategy }, 20_000),
      700 * exactRate({ prior: equal, horizon: 700, strategy }),
      700,
    );
  });
});

test.each([
  ["p - 0.5", /negative at p/],
  ["sqrt(p - 0.5)", /not a number at p/],
  ["0", /positive area/],
  ["p ^ 2000 * (1 - p) ^ 2000", /too small to compute/],
  ["exp(1000 * p)", /too large to compute/],
  ["1 / (1 - p)", /infinite area near p = 1/],
  ["((p - 0.3) ^ 2) ^ -0.45", /pole at p = 0.3 is too steep/],
  ["2 + sin(1e7 * p)", /varies too fast/],
])("the density %s is refused", (pdf, message) => expect(() => createPrior(density(pdf))).toThrow(message));

describe("a beta fitted to data", () => {
  test("to counts in just the proportions of a beta-binomial is that beta, a little widened", () => {
    // Under beta(2, 3), 0 to 4 successes in 4 trials come in the ratio 15 : 20 : 18 : 12 : 5.
    const lines = [15, 20, 18, 12, 5].flatMap((count, successes) => Array(count).fill(`${successes},4`));
    const { details } = createPrior(data("counts.csv", ["successes,trials", ...lines]));
    // The top of the penalised likelihood of these 70 arms, by a separate search on a grid.
    expectWithin(details.fittedA, 1.90171, 1e-4);
    expectWithin(details.fittedB, 2.85298, 1e-4);
    expectWithin(details.dataFailureRate, 0.6, 1e-12);
  });

  test("to huge counts is the beta fitted to their rates", () => {
    const rates = Array.from({ length: 50 }, (_, i) => (i + 20) / 80);
    const counts = data("huge.csv", ["successes,trials", ...rates.map((rate) => `${Math.round(rate * 8e11)},8e11`)]);
    const [one, other] = [counts, data("same.csv", ["rate", ...rates], { fit: "beta" })].map(createPrior);
    expectWithin(one.details.fittedA, other.details.fittedA, 1e-4);
    expectWithin(one.details.fittedB, other.details.fittedB, 1e-4);
  });

  test("to evenly spread quantiles of a beta is near that beta", () => {
    const lines = Array.from({ length: 5000 }, (_, i) => ((i + 0.5) / 5000) ** (1 / 4));
    const { details } = createPrior(data("rates.csv", ["rate", ...lines], { fit: "beta" }));
    expectWithin(details.fittedA, 4, 0.01);
    expectWithin(details.fittedB, 1, 0.01);
  });

  test("to arms that are all alike is narrower than chance, but no point", () => {
    const alike = data("alike.csv", ["successes,trials", "90,100", "90,100", "90,100"]);
    const prior = createPrior(alike);
    expect(theory({ prior: alike, horizon: 10, strategy: "m-run" }).notes[0]).toMatch(/no more than chance/);
    expectWithin(prior.mean, 0.9, 1e-4);
    // For K arms of n trials, the variance is near 1/(K − 1) of that of a measured rate, so a + b is near 200.
    expectWithin(prior.details.fittedA + prior.details.fittedB, 200, 25);
  });
});

test("every strategy runs on every family of priors", async () => {
  const required = { "beta-rate": { rate: 0.2 }, threshold: { successes: "3 * f" } };
  const { experiments } = await runSpec({
    experiments: [
      {
        prior: [
          { ...beta(2, 3), min: 0.2 },
          { type: "discrete", values: [0, 0.4, 1] },
          mixture([1, density("p")], [2, { type: "discrete", values: [0.5] }]),
          density("sin(pi * p)"),
          data("few.csv", ["rate", "0.5", "0.9", "0.97"]),
        ],
        horizon: [1, 50],
        strategies: strategies
          .filter(({ runsUserCode }) => !runsUserCode)
          .map(({ type }) => ({ type, ...required[type] })),
        replicates: 2000,
      },
    ],
  });
  for (const { error, simulated, exact, lowerBound, prior, series } of experiments[0].rows) {
    expect(error).toBeNull();
    const margin = 4.5 * simulated.standardError;
    expect(simulated.mean, `${prior} ${series}`).toBeGreaterThan(lowerBound - margin);
    if (exact !== null) expectWithin(simulated.mean, exact, margin, `${prior} ${series}`);
  }
});

test.each([
  ["even", (x) => x],
  ["heaped at the ends", (x) => Math.round(1e7 * Math.sin(x * Math.PI) ** 8) / 1e7],
  ["in tight clusters", (x) => Math.floor(x * 7) / 8 + x * 1e-13],
  ["all poor", (x) => 0.3 * x * x],
])("30,000 rates that are %s keep their moments when they are condensed", (_, shape) => {
  const values = Array.from({ length: 30_000 }, (_, i) => shape((i * i * Math.SQRT2) % 1));
  const prior = priorOf({ type: "discrete", values }, 1000);
  expect(prior.atoms().length).toBeLessThan(10_000);
  for (const [s, f] of [
    [0, 0],
    [1, 0],
    [30, 0],
    [1000, 0],
    [990, 10],
    [500, 500],
    [200, 800],
    [3, 997],
    [0, 1000],
  ]) {
    const likelihood = (p) => p ** s * (1 - p) ** f;
    const peak = s + f > 0 ? likelihood(s / (s + f)) : 1;
    const direct = values.reduce((sum, p) => sum + likelihood(p) / peak, 0) / values.length;
    expectWithin(
      prior.expectation(({ success }) => likelihood(success) / peak),
      direct,
      1e-11,
      `${s}, ${f}`,
    );
  }
});

test.each([1, 0.7])("arms that are all %d leave no rounding to pass for regret", (value) => {
  const setup = { prior: { type: "discrete", values: [value] }, horizon: 200 };
  const rates = [lowerBound(setup), ...withRates.map((strategy) => exactRate({ ...setup, strategy }))];
  expect(new Set(rates)).toEqual(new Set([1 - value]));
});

test("a pool of the data's own arms uses each of them once", () => {
  const prior = { ...data("pool.csv", ["successes,trials", "0,9", "9,9", "9,9", "0,9", "9,9"]), fit: "empirical" };
  expect(new Set(simulate({ prior, horizon: 50, strategy: "round-robin", arms: "data" }, 200))).toEqual(new Set([20]));
  // A random order puts 0, 1 or 2 useless arms before the first perfect one, with chances 0.6, 0.3 and 0.1.
  expectMean(simulate({ prior, horizon: 50, strategy: "k-failure", arms: "data" }, 20_000), 0.5, 0);
});
