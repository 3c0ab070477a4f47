// The whole law of i–i's failures, where its tables end and beyond them.
import { expect, test } from "vitest";
import { exactRate } from "../../src";
import { Random } from "../../src/engine/random/generator";
import { lastingFailures } from "../../src/engine/simulation/streak-failures";
import { judge } from "./judge.mjs";
import { beta, expectMean, expectSameLaw, expectWithin, simulate, uniform } from "./support.mjs";

test.each([
  [12, 0.5, 2],
  [12, 0.7, 4],
  [9, 0.2, 1],
  [3, 1, 5],
])("the failures in %i pulls at %d with no streak of %i, against every order", (pulls, chance, fatal) => {
  const weights = new Array(pulls + 1).fill(0);
  for (let order = 0; order < 2 ** pulls; order++) {
    const digits = order.toString(2);
    const failures = digits.replaceAll("0", "").length;
    if (!digits.includes("1".repeat(fatal)))
      weights[failures] += chance ** failures * (1 - chance) ** (pulls - failures);
  }
  const [count, total, random] = [50_000, weights.reduce((x, y) => x + y), new Random(1)];
  const seen = weights.map(() => 0);
  for (let i = 0; i < count; i++) seen[lastingFailures(random, pulls, chance, fatal)]++;
  weights.forEach((weight, failures) => {
    const expected = (count * weight) / total;
    expectWithin(seen[failures], expected, 4.5 * Math.sqrt(expected), `${failures} failures`);
  });
});

test.each([
  [beta(6, 1), 81],
  [beta(3, 1), 90],
  [uniform, 250],
  [{ type: "discrete", values: [0.1, 0.99] }, 700],
  [{ type: "discrete", values: [0.15] }, 700],
])("on %j at n = %i", (prior, horizon) => {
  const question = { prior, horizon, strategy: { type: "i-i" } };
  const failures = simulate(question, 200_000);
  expect(Math.max(...new Set(failures))).toBeLessThanOrEqual(horizon);
  expectMean(failures, horizon * exactRate(question), 0);
  expectSameLaw(failures, judge(question, 5000));
});
