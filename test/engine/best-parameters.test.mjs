// "best" among a formula's parameters, against dense grids.
import { expect, test } from "vitest";
import { exactRate, theory } from "../../src";
import { allowance, within } from "../../src/engine/budget";
import { roundings } from "../../src/engine/numerics/step-search";
import { tune } from "../../src/engine/rows/tuning";
import { jobOf } from "../../src/library/question";
import { snippetOf, tunedPlayerOf } from "../../src/run/snippet";
import { beta, uniform } from "./support.mjs";

const ask = (prior, horizon, successes, parameters, more) => ({
  prior,
  horizon,
  strategy: { type: "threshold", successes, parameters, ...more },
});
const even = (from, to, steps) => Array.from({ length: steps + 1 }, (_, i) => from + ((to - from) * i) / steps);
const geometric = (from, to, steps) => even(Math.log(from), Math.log(to), steps).map(Math.exp);

function expectAsGoodAs(grid, prior, horizon, successes, sought) {
  const { parameters } = theory(ask(prior, horizon, successes, sought));
  const least = Math.min(...grid.map((tried) => exactRate(ask(prior, horizon, successes, tried))));
  expect(exactRate(ask(prior, horizon, successes, parameters)), `${horizon}`).toBeLessThanOrEqual(1.001 * least);
  return parameters;
}

const threeKinds = { type: "discrete", values: [0.3, 0.6, 0.9], weights: [5, 3, 1] };

test.each([
  ["c * (f - 0.5) * sqrt(n)", geometric(0.03, 3, 200)],
  ["(f - c) * sqrt(n)", even(0, 1, 200)],
  ["f * n ^ c", even(-0.2, 0.7, 200)],
  ["f / (1 - c)", geometric(0.5, 30, 200).map((slope) => 1 - 1 / slope)],
  ["-f / c", geometric(0.03, 2, 200).map((size) => -size)],
  ["f * sqrt(c - 40)", geometric(0.2, 400, 200).map((square) => 40 + square)],
  ["c * f * n ^ 2", geometric(1e-5, 1e-2, 200)],
  ["f < 3 ? 2 : c", even(0, 60, 60)],
])("with no range, no c in a dense grid beats the best for %s", (successes, values) => {
  const grid = values.map((c) => ({ c }));
  for (const [prior, horizon] of [
    [uniform, 30],
    [beta(1, 3), 120],
    [threeKinds, 150],
  ])
    expectAsGoodAs(grid, prior, horizon, successes, { c: "best" });
});

test("two parameters are best together", () => {
  const grid = even(1, 6, 25).flatMap((a) => even(-3, 3, 24).map((b) => ({ a, b })));
  expectAsGoodAs(grid, uniform, 40, "a * f + b", { a: "best", b: "best" });
});

test("a parameter that matters only after many failures is found", () => {
  const grid = even(0, 200, 200).map((c) => ({ c }));
  expectAsGoodAs(grid, uniform, 400, "f < 45 ? 0 : c", { c: "best" });
});

test("a range is kept to, and may have one end", () => {
  const best = (range) => theory(ask(uniform, 300, "c", { c: { best: range } })).parameters.c;
  expect([{}, { to: 9 }, { from: 40 }, { from: 10, to: 20 }, { from: 3.5, to: 3.5 }].map(best)).toEqual([
    16, 9, 40, 16, 3.5,
  ]);
});

test("it finds the m of non-recalling m-run, as a whole number, beside a parameter that is given", () => {
  const { m } = theory({
    prior: uniform,
    horizon: 500,
    strategy: { type: "non-recalling-m-run", m: "best" },
  }).parameters;
  expect(theory(ask(uniform, 500, "c + d", { c: "best", d: 3 })).parameters).toEqual({ c: m - 3, d: 3 });
});

test("it is best for what the strategy believes", () => {
  const misled = ask(uniform, 1000, "c * f", { c: "best" }, { assumedPrior: beta(1, 3), assumedHorizon: 100 });
  expect(theory(misled).parameters).toEqual(theory(ask(beta(1, 3), 100, "c * f", { c: "best" })).parameters);
});

test("the value found gives the same rate when typed in, and is what Copy as Code gives", () => {
  const question = ask(uniform, 200, "c * f * sqrt(n)", { c: "best" });
  const { c } = theory(question).parameters;
  expect(String(c)).toMatch(/^0\.\d{1,3}$/);
  expect(exactRate(ask(uniform, 200, "c * f * sqrt(n)", { c }))).toBe(exactRate(question));
  const job = jobOf(question);
  expect(snippetOf({ job, heading: { written: question.strategy } }, tunedPlayerOf(job))).toContain(`c: ${c}`);
});

test.each([
  [ask(uniform, 100, "a + b + c", { a: "best", b: "best", c: "best" }), /Only 2 of the `parameters`/],
  [ask(uniform, 2e6, "c", { c: "best" }), /stop at a horizon of 1,390,000. Use a number/],
  [ask(uniform, 100, "sqrt(c)", { c: { best: { to: -1 } } }), /No value that "best" tried/],
  [ask(uniform, 100, "c + 0 * sqrt(20 - f)", { c: { best: { to: 50 } } }), /No value that "best" tried/],
  [ask(uniform, 100, "c", { c: { best: { from: 2, to: 1 } } }), /`from` must not be above `to`/],
  [ask(uniform, 100, "c", { c: "auto" }), /takes a number or `"best"`/],
  [ask(uniform, 100, "c", { c: "bset" }), /did you mean `best`/i],
  [
    { ...ask(uniform, 100), strategy: { type: "module", file: "examples/audition.mjs", parameters: { c: "best" } } },
    /a module has none. Sweep `c`/,
  ],
])("a search that cannot be made is refused: %#", (question, message) => {
  expect(() => theory(question)).toThrow(message);
});

test("a preview tunes a short horizon, and gives up on a long one", () => {
  const preview = (horizon) =>
    within(allowance.preview, (budget) => tune(jobOf(ask(uniform, horizon, "c * f", { c: "best" })), budget));
  expect(preview(1000).parameters).toEqual({ c: 13 });
  expect(preview(1e6)).toBeNull();
});

test("roundings go from the fewest digits to the number itself", () => {
  expect(roundings(-0.0957)).toEqual([-0.1, -0.09, -0.096, -0.095, -0.0957]);
  expect(roundings(0)).toEqual([0]);
});
