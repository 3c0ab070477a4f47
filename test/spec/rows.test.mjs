import { describe, expect, test } from "vitest";
import { readSpec } from "../../src/spec/read";
import { casesOf, filesOf, specText, uniform } from "./helpers.mjs";

const headings = (key, keys, files) => casesOf(keys, files).map(({ heading }) => heading[key]);

test("the plainest spec gets every default", () => {
  const [experiment] = readSpec(specText(), filesOf()).experiments;
  expect(experiment).toMatchObject({ name: "Experiment 1", seed: 1, charts: [], files: [], sound: true });
  expect(experiment.cases.map(({ job }) => job)).toEqual([
    {
      prior: { type: "beta", a: 1, b: 1, min: 0, max: 1 },
      assumedPrior: null,
      horizon: 100,
      strategy: { type: "m-run", settings: { m: "auto" }, parameters: {} },
      arms: null,
      replicates: 10000,
      precision: null,
      seed: 1,
      exact: true,
      fitInterval: true,
    },
  ]);
});

test("an experiment's own keys reach its jobs and charts", () => {
  const charts = [{ name: "main", kind: "horizon", scale: "log", width: 600 }, {}];
  const text = specText({ precision: 0.01, seed: 7, exact: false, arms: 20, charts });
  const [experiment] = readSpec(text, filesOf()).experiments;
  expect(experiment.charts).toEqual(charts);
  expect(experiment.cases[0].job).toMatchObject({ precision: 0.01, seed: 7, exact: false, arms: 20 });
});

test("comments, trailing commas, a byte-order mark, CRLF and $schema change nothing", () => {
  const saved = `\uFEFF// Notes\n${specText().replace('"m-run"', '"m-run", /* more */').replace("{", '{ "$schema": "x",')}`;
  const [clean, read] = [specText(), saved.replaceAll("\n", "\r\n")].map((text) => readSpec(text, filesOf()));
  expect(read.problems).toEqual([]);
  expect(read.experiments[0].cases[0].job).toEqual(clean.experiments[0].cases[0].job);
  expect(read.experiments[0].definition).toBe(clean.experiments[0].definition);
});

test("the order of keys does not reach a job, where it could change a seed", () => {
  const files = { "own.js": "" };
  const jobText = (prior, parameters) =>
    JSON.stringify(casesOf({ prior, strategies: [{ type: "module", file: "own.js", parameters }] }, files)[0].job);
  expect(jobText({ b: 2, max: 1, type: "beta", a: 1 }, { y: 1, x: 2 })).toBe(
    jobText({ type: "beta", a: 1, b: 2 }, { x: 2, y: 1 }),
  );
});

describe("sweeps", () => {
  test.each([
    [{ from: 100, to: 400, step: 100 }, [100, 200, 300, 400]],
    [{ from: 100, to: 350, step: 100 }, [100, 200, 300]],
    [{ from: 300, to: 100, step: -100 }, [300, 200, 100]],
    [{ from: 10, to: 1000, factor: 10 }, [10, 100, 1000]],
    [{ from: 10, to: 100, factor: 3.1622776601683795 }, [10, 32, 100]],
    [{ from: 100, to: 10000, factor: 3.1623 }, [100, 316, 1000, 3162, 10000]],
    [{ from: 1, to: 4, factor: 1.2 }, [1, 2, 3, 4]],
    [{ from: 5, to: 5, step: 1 }, [5]],
    [
      [7, { from: 1, to: 2, step: 1 }],
      [7, 1, 2],
    ],
  ])("the horizon %j is %j", (horizon, expected) => {
    expect(headings("horizon", { horizon })).toEqual(expected);
  });

  test.each([
    [{ from: -0.3, to: 0.2, step: 0.1 }, [-0.3, -0.2, -0.1, 0, 0.1, 0.2]],
    [{ from: 1, to: -1, step: -0.9999 }, [1, 0.0001, -0.9998]],
    [{ from: 1, to: 1e-30, factor: 1e-10 }, [1, 1e-10, 1e-20, 1e-30]],
  ])("%j has no noise near 0", (c, expected) => {
    const written = headings("written", { strategies: [{ type: "threshold", successes: "c", parameters: { c } }] });
    expect(written.map(({ c }) => c)).toEqual(expected);
  });

  test("steps of a tenth give the numbers that one would write", () => {
    const written = headings("written", { strategies: [{ type: "beta-rate", rate: { from: 0, to: 0.7, step: 0.1 } }] });
    expect(written.map(({ rate }) => rate)).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
  });

  test("rows go by prior, horizon, strategy and value", () => {
    const cases = casesOf({
      prior: [uniform, "uniform"],
      horizon: [20, 10],
      strategies: [{ type: "m-run", m: [3, 2] }, "i-i"],
    });
    const expected = ["beta(1, 1)", "uniform(0, 1)"].flatMap((prior) =>
      [20, 10].flatMap((n) => ["m-run (m = 3)", "m-run (m = 2)", "i-i"].map((series) => [prior, n, series])),
    );
    expect(cases.map(({ heading }) => [heading.prior, heading.horizon, heading.series])).toEqual(expected);
    expect(new Set(cases.map(({ job }) => job.prior)).size).toBe(2);
  });

  test("the key written last varies fastest", () => {
    const labels = headings("prior", { prior: { type: "beta", b: [1, 2], a: [3, 4] } });
    expect(labels).toEqual(["beta(3, 1)", "beta(4, 1)", "beta(3, 2)", "beta(4, 2)"]);
  });

  test("a user's parameters sweep, whatever they are called", () => {
    const parameters = { constructor: [1, 2], label: 3 };
    const cases = casesOf({
      strategies: [{ type: "threshold", successes: "constructor * f + label", parameters, label: "Mine" }],
    });
    expect(cases.map(({ job }) => job.strategy.parameters)).toEqual([
      { constructor: 1, label: 3 },
      { constructor: 2, label: 3 },
    ]);
    expect(cases[1].heading).toMatchObject({ series: "Mine (constructor = 2)", family: "Mine" });
  });
});

test("an expression is worked out for each horizon, rounded and raised where it must be whole", () => {
  const strategies = [
    { type: "m-run", m: "sqrt(n) - 2" },
    { type: "beta-rate", rate: "1 / n" },
  ];
  const cases = casesOf({ horizon: [2, 50], strategies });
  expect(cases.map(({ job }) => job.strategy.settings)).toEqual([{ m: 1 }, { rate: 0.5 }, { m: 5 }, { rate: 0.02 }]);
  expect(cases[2].heading.written).toEqual({ m: "sqrt(n) - 2" });
});

describe("names", () => {
  test.each([
    [{ type: "k-failure", k: 1 }, ["k-failure"]],
    [{ type: "k-failure", k: 2 }, ["k-failure (k = 2)"]],
    [{ type: "k-failure", k: 2, label: "Two strikes" }, ["Two strikes"]],
    [{ type: "k-failure", k: [1, 2], label: "Strikes" }, ["Strikes (k = 1)", "Strikes (k = 2)"]],
    [{ type: "m-run", m: ["auto", "best"] }, ["m-run (m = auto)", "m-run (m = best)"]],
    [
      { type: "m-run", assumedPrior: { ...uniform, b: [2, 3] } },
      ["m-run (assumes beta(1, 2))", "m-run (assumes beta(1, 3))"],
    ],
  ])("the strategy %j is called %j", (strategy, expected) => {
    expect(headings("series", { strategies: [strategy] })).toEqual(expected);
  });

  test.each([
    [{ type: "beta", a: 0.5, b: 2, max: 0.8 }, "beta(0.5, 2, max = 0.8)"],
    [{ type: "uniform", max: 0.8 }, "uniform(0, 0.8)"],
    [{ type: "discrete", values: [0.1, 0.9], weights: [3, 1] }, "discrete([0.1, 0.9], weights = [3, 1])"],
    [{ type: "density", pdf: "sin(pi * p)" }, "density(sin(pi * p))"],
    [{ type: "data", file: "links.csv", columns: { rate: "up" } }, "data(links.csv)"],
    [{ type: "mixture", components: [{ weight: 2, prior: uniform }] }, "mixture(2 × beta(1, 1))"],
  ])("the prior %j is called %s", (prior, expected) => {
    expect(headings("prior", { prior }, { "links.csv": "up\n0.5" })).toEqual([expected]);
  });

  test("twins are told apart", () => {
    expect(headings("prior", { prior: [uniform, uniform] })).toEqual(["beta(1, 1)", "beta(1, 1) #2"]);
    expect(headings("series", { strategies: ["i-i", "i-i"] })).toEqual(["i-i", "i-i #2"]);
  });
});

test("an experiment lists the files that it needs, even a missing one", () => {
  const text = specText({
    prior: { type: "data", file: "data/gone.csv" },
    strategies: [{ type: "module", file: "own.js" }],
  });
  const [experiment] = readSpec(text, filesOf({ "own.js": "" })).experiments;
  expect(experiment).toMatchObject({ files: ["/specs/data/gone.csv", "/specs/own.js"], sound: false, cases: [] });
});
