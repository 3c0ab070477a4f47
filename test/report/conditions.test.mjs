// Rows that differ only in their conditions are of different settings.
import { expect, test } from "vitest";
import { mainCharts } from "../../src/report/charts/catalogue";
import { describeChart } from "../../src/report/charts/describe";
import { inlineTable } from "../../src/report/inline";
import { rowName } from "../../src/report/rates";
import { tableOf } from "../../src/report/tables/table";
import { verdictSentence } from "../../src/report/verdict";
import { applyView } from "../../src/report/view/view";
import { csvReport } from "../../src/report/writers/csv";
import { row } from "./fixtures.mjs";

function resultOf(delays, horizons = [1000]) {
  const rows = horizons.flatMap((horizon) =>
    delays.flatMap((delay) => [
      row({ horizon, delay, batch: 5, series: "quick", exact: 0.1 + delay / 100 }),
      row({ horizon, delay, batch: 5, series: "steady", exact: 0.25, written: { assumedHorizon: "unknown" } }),
    ]),
  );
  return { name: "A", definition: "{}", seed: 1, measure: "failures", charts: [], rows };
}
const result = resultOf([0, 10, 20]);
const chartOf = (result) => describeChart(mainCharts(result)[0], applyView(result));

test("the verdict judges each delay apart", () => {
  expect(verdictSentence(result)).toContain("quick wins at 2 of 3 delays; steady at 1 of them");
  expect(new Set(result.rows.map(rowName)).size).toBe(6);
});

test("the verdict is silent on the bound unless every setting has one", () => {
  const bounded = result.rows.map((each) => ({ ...each, lowerBound: 0.05 }));
  expect(verdictSentence({ ...result, rows: bounded })).toContain("above the lower bound");
  const unbounded = { lowerBound: null, whyNull: { lowerBound: "None." } };
  const rows = bounded.map((each) => (each.delay > 0 ? { ...each, ...unbounded } : each));
  expect(verdictSentence({ ...result, rows })).not.toContain("bound");
});

test("a condition that varies has a column, and one that does not is said once", () => {
  const table = tableOf(applyView(result), "results");
  expect(table.columns.slice(0, 2).map(({ title }) => title)).toEqual(["Delay", "Strategy"]);
  expect(table.caption).toContain("batch size 5");
  expect(tableOf(applyView(result), "brief").lines).toHaveLength(3);
  expect(inlineTable(result)).toContain("for beta(1, 1), n = 1,000, batch = 5.");
});

test.each([
  ["delay >= 10", 4],
  ["delay=0 quick", 1],
  ["batch size = 5", 6],
  ["assumedHorizon = unknown", 3],
])("the filter %j keeps %i rows", (filter, count) => {
  expect(applyView(result, { filter }).rows).toHaveLength(count);
});

test("a swept condition is an axis or, beside swept horizons, has a plot for each value", () => {
  const { title, plots } = chartOf(result);
  expect(title).toBe("Failure rate against the delay");
  expect(plots.map(({ title }) => title)).toEqual(["beta(1, 1), n = 1,000, batch = 5"]);
  expect(plots[0].marks[0].points.map(({ x }) => x)).toEqual([0, 10, 20]);
  expect(chartOf(resultOf([0, 10], [10, 20, 30])).plots.map(({ title }) => title)).toEqual([
    "beta(1, 1), delay = 0, batch = 5",
    "beta(1, 1), delay = 10, batch = 5",
  ]);
});

test("the CSV has a column for each condition that is used", () => {
  const lines = [...csvReport([applyView(result)], "1")].join("").split("\n");
  expect(lines[0]).toContain(",arms,delay,batch,assumedHorizon,");
  expect(lines[4]).toContain(",10,5,unknown,");
});
