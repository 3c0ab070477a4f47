import { expect, test } from "vitest";
import { verdictSentence } from "../../src/report/verdict";
import { worstCaseSentence } from "../../src/report/worst-case";
import { result, row, simulated } from "./fixtures.mjs";

/** A row for each of the priors p1, p2…, whose bounds are 0.1, 0.2… */
const over = (series, rates, more = () => ({})) =>
  rates.map((exact, place) =>
    row({ series, prior: `p${place + 1}`, lowerBound: (place + 1) / 10, exact, ...more(exact, place) }),
  );
const noisy = (halfWidth) => (mean) => ({ exact: null, simulated: simulated(mean, halfWidth) });
const say = (...series) => worstCaseSentence(series.flat(), "failures");

const bold = over("Bold", [0.1, 0.2, 0.6]);
const steady = over("Steady", [0.11, 0.26, 0.33]);
const steadyIsBest = "Steady has the best worst case, 30% above the lower bound for p2.";

test("the verdict names the least worst share over the bound, which need not win most often", () => {
  expect(verdictSentence(result([...bold, ...steady]))).toMatch(/^Bold wins for 2 of 3 priors.* Over these priors, St/);
  expect(say(bold, steady)).toBe(`Over these priors, ${steadyIsBest}`);
});

test("it takes several priors and several strategies", () => {
  expect(say(steady)).toBe("");
  expect(say(bold.slice(0, 1), steady.slice(0, 1))).toBe("");
});

test("the worst is over horizons too, and then says at which", () => {
  const longer = (rows, factor) => rows.map((each) => ({ ...each, horizon: 5000, exact: factor * each.exact }));
  expect(say(bold, steady, longer(bold, 1), longer(steady, 1.1))).toContain(
    "43% above the lower bound for p2, n = 5,000.",
  );
});

test.each([
  ["its parameters", (_, place) => ({ parameters: { m: place } })],
  ["its whole play", () => ({ readsPrior: true })],
])("a strategy that fits %s to each true prior is no answer to a doubt of the prior", (_, tuning) => {
  const told = over("Told", [0.1, 0.21, 0.3], tuning);
  const overall =
    "Over these priors, Told has the best worst case, 5% above the lower bound for p2, but it is tuned to each true prior.";
  expect(say(told, bold, steady)).toBe(`${overall} Of those that are not, ${steadyIsBest}`);
  expect(say(told, over("Also told", [0.2, 0.3, 0.4], tuning))).toBe(overall);
});

test("one that assumes a prior, or is tuned to the horizon alone, is the same on every prior", () => {
  const assuming = steady.map((each) => ({ ...each, assumedPrior: "p1", readsPrior: true }));
  expect(say(bold, assuming)).toBe(`Over these priors, ${steadyIsBest}`);
  const at = (horizon) => [...bold, ...steady].map((each) => ({ ...each, horizon, parameters: { m: horizon } }));
  expect(say(at(10), at(20))).not.toContain("tuned");
});

test("one that lacks a rate on some prior cannot win", () => {
  expect(say(over("Patchy", [0.1, null, 0.3]), steady)).toBe(`Over these priors, ${steadyIsBest}`);
  expect(say(over("Patchy", [0.1, null, 0.3]), over("Other", [null, 0.2, 0.3]))).toBe("");
});

test.each([null, 0])("a prior whose bound is %s is left out, and that is said", (lowerBound) => {
  const rows = [...bold, ...steady].map((each) => (each.prior === "p3" ? { ...each, lowerBound } : each));
  expect(say(rows)).toMatch(/^Where the bound is known and above zero, Bold has/);
});

test("exact worst cases can tie, even on different priors", () => {
  expect(say(steady, over("Twin", [0.13, 0.2, 0.3]), bold)).toMatch(
    / (Steady and Twin|Twin and Steady) tie .* 30% above/,
  );
});

test("simulated worst cases are close until their intervals part", () => {
  const rival = (halfWidth) => over("Rival", [0.132, 0.2, 0.3], noisy(halfWidth));
  expect(say(steady, rival(0.003))).toBe(
    "Over these priors, the best worst case is too close to call between Steady and Rival, at about 30% above the lower bound.",
  );
  expect(say(steady, rival(0.001))).toBe(`Over these priors, ${steadyIsBest}`);
});

test("a leader's noise on any prior can hide a worse case", () => {
  const unsure = over("Unsure", [0.12, 0.2, 0.3], (mean, place) => (place === 2 ? noisy(0.1)(mean) : {}));
  expect(say(steady, unsure)).toContain("too close to call between Unsure and Steady");
});

test("in successes it is the shortfall from the upper bound, which another strategy may keep least", () => {
  const rivals = [...over("A", [0.15, 0.2, 0.3]), ...over("B", [0.1, 0.2, 0.37])];
  expect(worstCaseSentence(rivals, "failures")).toContain(
    "B has the best worst case, 23% above the lower bound for p3",
  );
  expect(worstCaseSentence(rivals, "successes")).toContain(
    "A has the best worst case, 5.6% below the upper bound for p1",
  );
});
