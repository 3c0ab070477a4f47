// Made-up rows, so that these tests say exactly what a report is given.
import { applyView } from "../../src/report/view/view";
import { figureByKey } from "../../src/figures/catalogue";
import { parseFormula } from "../../src/spec/formula";

export const awkward = "=1+1 <b>50%</b> a_b | c";

export function row(changes = {}) {
  const series = changes.series ?? "m-run";
  return {
    prior: "beta(1, 1)",
    priorKeys: { type: "beta", a: 1, b: 1 },
    assumedPrior: null,
    horizon: 1000,
    arms: null,
    strategy: changes.family ?? series,
    series,
    family: series,
    written: {},
    parameters: {},
    simulated: null,
    exact: null,
    estimate: null,
    asymptotic: null,
    lowerBound: null,
    berryBound: null,
    bestArmRate: 0,
    fitInterval: null,
    refits: null,
    details: {},
    notes: [],
    whyNull: {},
    error: null,
    finished: true,
    verdicts: [],
    ...changes,
  };
}

export function simulated(mean, halfWidth = 0.001) {
  const interval = [mean - halfWidth, mean + halfWidth];
  return { mean, standardError: halfWidth / 2, interval, standardDeviation: 0.05, replicates: 10000 };
}

export function result(rows, changes = {}) {
  return { name: "Trial", definition: '{"horizon":1000}', seed: 7, measure: "failures", charts: [], rows, ...changes };
}

export function viewed(rows, view, changes) {
  return applyView(result(rows, changes), view);
}

export function results(...experiments) {
  return { format: 1, version: "1.2.3", experiments };
}

/** Three strategies over priors and horizons, with the figures that the paper's table has. */
export function paperRows(bs = [1, 2], horizons = [100, 400, 1600]) {
  return bs.flatMap((b) =>
    horizons.flatMap((horizon) => {
      const root = Math.sqrt(horizon);
      const figures = (factor) => ({
        prior: `beta(1, ${b})`,
        priorKeys: { type: "beta", a: 1, b },
        horizon,
        lowerBound: b / root,
        berryBound: (0.9 * b) / root,
        details: { c_n: root + 3 },
        exact: (factor * b) / root,
        estimate: (0.8 * factor * b) / root,
        simulated: simulated((factor * b) / root + 0.0005),
      });
      return [
        row({ ...figures(2), parameters: { m: root }, written: { m: "auto" } }),
        row({ ...figures(1.5), series: "n-learning", parameters: { N: 5 * root }, details: { m_n: root - 1 } }),
        row({ ...figures(3), series: "i-i", estimate: null }),
      ];
    }),
  );
}

/** One strategy with m = 1..count, which does best at m = 30, and one that is not swept. */
export function sweepRows(count, horizon = 1000) {
  const swept = Array.from({ length: count }, (_, index) => index + 1).map((m) =>
    row({
      horizon,
      series: `m-run (m = ${m})`,
      family: "m-run",
      written: { m },
      parameters: { m },
      exact: 0.06 + Math.log(m / 30) ** 2 / 100,
      lowerBound: 0.05,
    }),
  );
  return [...swept, row({ horizon, series: "i-i", exact: 0.2, lowerBound: 0.05 })];
}

/** A chart's request, with its expressions read as a spec's are. */
export function formulas({ figure, curves, ...request }) {
  const parsed = (text) => parseFormula(text, ["n", "m", "a", "b", ...Object.keys(figureByKey)]);
  const expression = figure && !figureByKey[figure] ? parsed(figure) : undefined;
  return { ...request, figure, expression, curves: curves?.map((text) => ({ text, expression: parsed(text) })) };
}

const bins = [0.1, 0.6, 0.3].map((share, index) => ({ from: index / 10, to: (index + 1) / 10, share }));

export const chartDataSets = {
  spread: {
    kind: "spread",
    replicates: 2000,
    mean: 0.17,
    bins,
    quantiles: [0.05, 0.25, 0.5, 0.75, 0.95, 0.99].map((level) => ({ level, rate: 0.3 * level })),
  },
  buildUp: {
    kind: "buildUp",
    replicates: 500,
    points: [0, 50, 100].map((trial) => ({ trial, mean: trial / 5, low: trial / 10, high: trial / 2 })),
  },
  timeline: {
    kind: "timeline",
    spellCount: 2,
    spells: [
      { arm: 0, from: 1, to: 3, failures: 1, successRate: 0.4 },
      { arm: 1, from: 4, to: 100, failures: 5, successRate: 0.95 },
    ],
  },
  prior: { kind: "prior", meanSuccessRate: 0.17, bins },
  boundary: {
    kind: "boundary",
    curves: [1, 2].map((failures) => ({
      failures,
      points: [1, 50, 100].map((trialsLeft) => ({ trialsLeft, successes: failures * Math.ceil(trialsLeft / 10) })),
    })),
  },
};

export const options = { chartData: async (experiment, index, kind) => chartDataSets[kind] };
