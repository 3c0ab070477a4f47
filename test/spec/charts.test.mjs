// A chart's expressions and a heat map's sides are checked against the experiment's own rows.
import { describe, expect, test } from "vitest";
import { evaluate } from "../../src/engine/expression";
import { readSpec } from "../../src/spec/read";
import { completionsAt } from "../../src/spec/typing/completion";
import { filesOf, fixed, onlyProblem, problemsIn, specText } from "./helpers.mjs";

const swept = {
  prior: { type: "beta", a: [1, 2], b: [1, 2], max: 0.9 },
  horizon: [10, 100],
  strategies: [{ type: "m-run", m: [2, 3] }, { type: "k-failure", k: [1, 2] }, "n-learning"],
};
const withChart = (chart, keys = swept) => ({ ...keys, charts: [chart] });
const chartOf = (chart) => readSpec(specText(withChart(chart)), filesOf()).experiments[0].charts[0];

describe("expressions", () => {
  test("are kept as text and as plain data, and a figure's name needs no more", () => {
    const chart = JSON.parse(JSON.stringify(chartOf({ figure: "regret / sqrt(n)", curves: ["2 * sqrt(n)"] })));
    expect([chart.figure, chart.curves[0].text]).toEqual(["regret / sqrt(n)", "2 * sqrt(n)"]);
    expect(evaluate(chart.expression, { regret: 30, n: 100 })).toBe(3);
    expect(evaluate(chart.curves[0].expression, { n: 100 })).toBe(20);
    expect(chartOf({ figure: "lowerBound" })).toEqual({ figure: "lowerBound" });
  });

  test("may use figures, and the keys of strategies, priors and conditions", () => {
    const figure = "max(exact, c_n) * N / (m + k + a + delay)";
    expect(problemsIn(specText(withChart({ figure }, { ...swept, delay: 0 })))).toEqual([]);
  });

  test.each([
    [{ figure: "regert / sqrt(n)" }, "regert", "regret"],
    [{ figure: "simulatd" }, "simulatd", "simulated"],
    [{ curves: ["n", "2 * sqrt(horizon)"] }, "sqrt(horizon)", "sqrt(n)"],
    [{ x: "b" }, '"x": "b"', '"x": "prior.b"'],
    [{ kind: "heatMap", y: "n" }, '"y": "n"', '"y": "horizon"'],
    [{ x: "strategies" }, '"x": "strategies"', '"x": "strategy"'],
  ])("%j has a fix", (chart, wrong, right) => {
    expect(fixed(withChart(chart))).toBe(specText(withChart(chart)).replace(wrong, right));
  });
});

test.each([
  [{ figure: "rate * target" }, '"rate * target"', /`target` is not a name .* use `n`, `m`/],
  [{ figure: "interval" }, '"interval"', /not a name/],
  [{ figure: "rate *" }, '"rate *"', /cannot be read/],
  [{ curves: ["2 * rate"] }, '"2 * rate"', /`rate` is not a name/],
  [{ curves: [..."123456"] }, '"6"', /limit of 5 curves/],
  [{ kind: "ranking", curves: ["2"] }, '"curves"', /for a `horizon` or `parameter` chart/],
  [{ kind: "horizon", x: "m" }, '"x"', /for a `heatMap` chart/],
  [{ x: "prior.max" }, '"prior.max"', /not a key that sweeps here/],
  [{ x: "m", y: "k" }, '"k"', /does not sweep independently of `m`: use `prior.a`/],
  [{ x: "prior", y: "prior.a" }, '"prior.a"', /independently of `prior`/],
  [{ x: "horizon", y: "horizon" }, '"horizon"', /independently of `horizon`/],
])("%j is a problem at %s", (chart, at, message) => {
  expect(onlyProblem(withChart(chart))).toMatchObject({ at, message: expect.stringMatching(message) });
});

test("a heat map needs two sweeps", () => {
  const problem = onlyProblem(withChart({ kind: "heatMap" }, { horizon: [10, 20] }));
  expect(problem).toMatchObject({ at: '"heatMap"', message: expect.stringContaining("only `horizon` does") });
});

test("a broken strategy is one problem, though a chart names its key", () => {
  const charts = [{ figure: "m / sqrt(n)" }, { x: "m" }];
  expect(onlyProblem({ ...swept, strategies: [{ type: "m-rum", m: [2, 3] }], charts }).at).toBe('"m-rum"');
});

test("completion offers the keys that make a grid, and no others", () => {
  const offered = (chart) => {
    const text = specText(withChart(chart));
    return completionsAt(text, text.indexOf('""') + 1, filesOf(), []).map(({ label }) => label);
  };
  expect(offered({ x: "" })).toEqual(["m", "k", "prior.a", "prior.b", "horizon", "prior", "strategy"]);
  expect(offered({ x: "m", y: "" })).toEqual(["prior.a", "prior.b", "horizon", "prior"]);
  expect(offered({ figure: "" })).toEqual(expect.arrayContaining(["aboveBound", "regret / sqrt(n)"]));
});
