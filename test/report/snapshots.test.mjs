// Every kind of chart, as it is exported. The rows are made up, so no change to the engine moves these.
// After a change that is meant, look at the pictures that `npx vitest run snapshots --update` writes.
import { expect, test } from "vitest";
import { kindsOfChart } from "../../src/report/charts/catalogue";
import { exportResults } from "../../src/report/export";
import { formulas, options, paperRows, result, results, row, sweepRows } from "./fixtures.mjs";

const oneSetting = paperRows([1], [100]);
const optimal = row({ series: "optimal-non-recalling", horizon: 100, exact: 0.14, hasBoundary: true });

const charts = {
  horizon: [paperRows(), { kind: "horizon" }],
  "horizon-log": [
    paperRows([1], [100, 10_000, 1_000_000]),
    formulas({ kind: "horizon", figure: "regret", curves: ["2.5 * sqrt(n)"] }),
  ],
  parameter: [[...sweepRows(40, 100), ...sweepRows(40, 1000)], { kind: "parameter" }],
  ranking: [paperRows(), { kind: "ranking", figure: "simulated" }],
  "heat-map": [paperRows([1]), { kind: "heatMap" }],
  spread: [oneSetting, { kind: "spread" }],
  "build-up": [oneSetting.slice(0, 1), { kind: "buildUp" }],
  timeline: [oneSetting, { kind: "timeline" }],
  prior: [oneSetting, { kind: "prior" }],
  boundary: [[optimal], { kind: "boundary" }],
};

test("every kind of chart has a snapshot", () => {
  expect(new Set(Object.values(charts).map(([, { kind }]) => kind))).toEqual(new Set(Object.keys(kindsOfChart)));
});

test.each(Object.entries(charts))("the chart %s is drawn as before", async (name, [rows, request]) => {
  const svg = await exportResults(results(result(rows, { charts: [request] })), "svg", options);
  await expect(svg).toMatchFileSnapshot(`snapshots/${name}.svg`);
});
