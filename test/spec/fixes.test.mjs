// One mistake gets one mark, at its cause, with a fix wherever the meaning is plain.
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { applyEdits } from "../../src/spec/edits";
import { tokensOf } from "../../src/spec/syntax/tokens";
import { fixed, fixesOf, onlyProblem, problemsIn } from "./helpers.mjs";

const beta = '{ "type": "beta", "a": 1, "b": 1 }';
const spec = `{ "experiments": [{
  "prior": ${beta},
  "horizon": 1000,
  "strategies": ["m-run"]
}] }`;
const files = { "rates.csv": "rate\n0.5\n0.9", "data/measured.csv": "rate\n0.4\n0.8" };
const data = (file) => `{ "type": "data", "file": "${file}" }`;
const threshold = (keys) => `{ "type": "threshold", "successes": ${keys} }`;
const mRun = (m) => `{ "type": "m-run", "m": ${m} }`;

test.each([
  ['"m-run"', '"2-failure"', '{ "type": "k-failure", "k": 2 }'],
  ['"m-run"', '{ "type": "2-failure" }', '{ "type": "k-failure", "k": 2 }'],
  ['"m-run"', '"non-recalling-30-run"', '{ "type": "non-recalling-m-run", "m": 30 }'],
  ['"m-run"', '"recalling-m-run"', '"m-run"'],
  ...["e-greedy", "egreedy", "eps_greedy", "ε-greedy"].map((name) => ['"m-run"', `"${name}"`, '"epsilon-greedy"']),
  ['"m-run"', '"e-cbt"', '"empirical-cbt"'],
  ['"m-run"', '"nr-m-run"', '"non-recalling-m-run"'],
  ['"m-run"', '"gredy"', '"greedy"'],
  ['"m-run"', threshold('"c * f"'), threshold('"c * f", "parameters": { "c": 1 }')],
  [
    '"m-run"',
    threshold('"c * f + d", "parameters": { "c": 2 }'),
    threshold('"c * f + d", "parameters": { "c": 2, "d": 1 }'),
  ],
  ['"m-run"', '{ "name": "m-run" }', '{ "type": "m-run" }'],
  ['"m-run"', mRun('"sqr(n)"'), mRun('"sqrt(n)"')],
  ['"m-run"', mRun('"n ** 0.5"'), mRun('"n ^ 0.5"')],
  ['"m-run"', mRun('"sqrt(N)"'), mRun('"sqrt(n)"')],
  ['["m-run"]', '"m-run"', '["m-run"]'],
  ['["m-run"]', '"m-run"]', '["m-run"]'],
  [beta, beta.slice(2), beta],
  [beta, '"betta"', beta],
  [beta, '"beta(2, 3)"', '{ "type": "beta", "a": 2, "b": 3 }'],
  [beta, '"data"', data("rates.csv")],
  [beta, data("rate.csv"), data("rates.csv")],
  [beta, data("measured.csv"), data("data/measured.csv")],
  [beta, data("data\\measured.csv"), data("data/measured.csv")],
  [beta, `${data("rates.csv")}, "arms": "Data"`, `${data("rates.csv")}, "arms": "data"`],
  [beta, '{ "type": "beta", "alpha": 1, "beta": 1 }', beta],
  [beta, '{ "a": 1, "b": 1 }', beta],
  [beta, '{ "type": "beta", "a": 1 }', beta],
  [beta, '{ "type": "beta" }', beta],
  [beta, '{ "type": "uniform", "max": 80 }', '{ "type": "uniform", "max": 0.8 }'],
  ['"horizon"', '"n"', '"horizon"'],
  ["1000", '{ "from": 900, "to": 100, "step": 200 }', '{ "from": 900, "to": 100, "step": -200 }'],
  ["1000", '{ "from": 900, "to": 100, "factor": 3 }', '{ "from": 100, "to": 900, "factor": 3 }'],
  ["1000", "[10, 20, 10]", "[10, 20]"],
  ["1000", '"10,000"', "10000"],
  ["1000", "10,000", "10000"],
  ["1000", "10^4", "10000"],
  ["1000", "10k", "10000"],
  ["1000", "[1,000, 10,000]", "[1000, 10000]"],
  ['"a": 1', '"a": .5', '"a": 0.5'],
  ['"a": 1', '"a": 0,5', '"a": 0.5'],
  ['"a": 1', '"a": 1/2', '"a": 0.5'],
  ['"m-run"', "'m-run'", '"m-run"'],
  ['"m-run"', "“m-run”, “cbt”", '"m-run", "cbt"'],
  ['"m-run"', "m-run", '"m-run"'],
  ['"m-run"', '"m-run', '"m-run"'],
  ['"horizon":', "horizon:", '"horizon":'],
  ['"horizon":', '"horizon" =', '"horizon" :'],
  ["1000,", "1000,,", "1000,"],
  ["1000,", "1000, # trials", "1000, // trials"],
  [beta, `${beta}}`, beta],
])("in place of %s, %s becomes %s", (part, written, meant) => {
  expect(fixed(spec.replace(part, written), files)).toBe(spec.replace(part, meant));
});

test.each([
  ['"b": 1', '"b": 1, "mean": 0.5', '"mean"'],
  ['"a": 1, "b": 1', '"mean": 0.5', '"mean"'],
  ["1000", '1000, "horizons": 5', '"horizons"'],
  ["1000", '1000, "arms": "Data"', '"Data"'],
  ["1000", "1000 2000", "2000"],
  ["1000", "100-1000", "100-1000"],
  ["1000", "", '"horizon"'],
  ['"m-run"', '"ucb2"', '"ucb2"'],
  ['"m-run"', '"greedy-epsilon"', '"greedy-epsilon"'],
  ['"m-run"', mRun('"cosh(n)"'), '"cosh(n)"'],
  [beta, '"data"', '"data"'],
])("in place of %s, %s has a mark and no fix", (part, written, at) => {
  const text = spec.replace(part, written);
  expect(onlyProblem(text).at).toBe(at);
  expect(fixesOf(text)).toEqual([]);
});

test("a missing key is marked more widely than a bracket, and added", () => {
  const text = spec.replace('  "horizon": 1000,\n', "");
  expect(onlyProblem(text).at).toBe('{\n  "prior"');
  expect(parse(fixed(text))).toEqual(parse(spec));
});

test.each([spec.slice(18, -3), spec.slice(17, -2)])("experiments on their own gain their wrapper (%#)", (text) => {
  expect(fixed(text)).toBe(spec);
});

test.each(["", "// Mine"])("the empty file %j gains an experiment", (text) => {
  expect(parse(fixed(text)).experiments).toHaveLength(1);
});

const nested = `{
  "experiments": [
    {
      "prior": { "type": "beta", "a": [1, 2], "b": 1 }, // Two priors
      "horizon": 1000,
      "strategies": [
        { "type": "m-run", "m": 5 },
        "cbt"
      ]
    },
    {
      "prior": "uniform",
      "horizon": [10, 20],
      "strategies": ["cbt"]
    }
  ]
}`;

test.each([spec, nested])(
  "with any comma, colon, quote or closing bracket left out, one fix gives it back (%#)",
  (whole) => {
    const places = tokensOf(whole).flatMap(({ kind, offset, length }) =>
      kind === "string" ? [offset, offset + length - 1] : ",:]}".includes(kind) ? [offset] : [],
    );
    const misses = places.flatMap((place) => {
      const text = whole.slice(0, place) + whole.slice(place + 1);
      const problems = problemsIn(text);
      const [{ line, fix }] = problems;
      const lineOfCause = whole.slice(0, place).split("\n").length;
      // A bracket that had a line to itself is missing after the line above.
      const isAtCause =
        line === lineOfCause ||
        (line === lineOfCause - 1 && /^\s*$/.test(whole.slice(whole.lastIndexOf("\n", place), place)));
      const restored = fix && applyEdits(text, fix.edits).replace(/\s/g, "") === whole.replace(/\s/g, "");
      return problems.length === 1 && isAtCause && restored
        ? []
        : [{ text, problems: problems.map(({ line, message }) => [line, message]) }];
    });
    expect(misses).toEqual([]);
  },
);

test("on one line, a bracket that could go in several places has no fix", () => {
  const text = spec.replace("1 }", "1").replace(/\s+/g, " ");
  expect(onlyProblem(text).message).toMatch(/`}` is missing, here or earlier/);
  expect(fixesOf(text)).toEqual([]);
});

test("a word that is dropped from a type is no slip", () => {
  expect(fixesOf(spec.replace("m-run", "x-greedy"))).toEqual([]);
});

test("an unknown name points to `parameters` only where there can be any", () => {
  expect(onlyProblem(spec.replace('"m-run"', threshold('"c * f"'))).message).toContain("under `parameters`");
  expect(onlyProblem(spec.replace('"m-run"', mRun('"c * n"'))).message).not.toContain("parameters");
});
