// What a chart plots: any figure of the catalogue, an expression, and reference curves.
import { describe, expect, test } from "vitest";
import { allCharts, chartInView } from "../../src/report/charts/catalogue";
import { describeChart } from "../../src/report/charts/describe";
import { drawChart } from "../../src/report/drawing/svg";
import { themes } from "../../src/report/drawing/theme";
import { exportResults } from "../../src/report/export";
import { formulas, options, paperRows, result, results, row, simulated, sweepRows, viewed } from "./fixtures.mjs";

function chart(rows, request, { view = {}, measure = "failures" } = {}) {
  const seen = viewed(rows, view, { measure, charts: [{ kind: "horizon", ...formulas(request) }] });
  return describeChart(chartInView(allCharts(seen.result), view), seen);
}
const firstPoint = (...given) => chart(...given).plots[0].marks[0].points[0];
const labels = ({ legend }) => legend.map(({ label }) => label);
const closeTo = (point) =>
  Object.fromEntries(Object.entries(point).map(([key, value]) => [key, expect.closeTo(value, 9)]));

const noisy = row({
  horizon: 100,
  simulated: { ...simulated(0.2, 0.01), quantiles: { 0.95: 0.3 }, detailDeviations: { armsUsed: 50 } },
  details: { armsUsed: 12, searchFailures: 11 },
  lowerBound: 0.1,
});

describe("figures of every unit", () => {
  test.each([
    ["quantile95", {}, "95% quantile of the failure rate", 0.3],
    ["quantile95", { measure: "successes" }, "5% quantile of the success rate", 0.7],
    ["standardDeviation", { view: { regret: true } }, "Standard deviation of the regret", 5],
    ["armsUsed", { view: { regret: true } }, "Arms used", 12],
    ["searchFailures", { measure: "successes" }, "Failures searching", 11],
    ["aboveBound", {}, "Above bound", 1],
    ["aboveBound", { measure: "successes" }, "Below bound", 1 / 9],
  ])("%s in %j is %s, with no bound beside it", (figure, terms, title, y) => {
    const [plot] = chart([noisy], { figure }, terms).plots;
    expect(plot).toMatchObject({ y: { title }, marks: [{ points: [closeTo({ y })] }] });
  });

  test("a share's axis is in percent", () => {
    expect(drawChart(chart(paperRows(), { figure: "aboveBound" }), themes.light).body).toContain(">100%<");
  });
});

describe("an expression", () => {
  test("is worked out for each row, from its figures, n, parameters and prior", () => {
    const { plots, title } = chart(paperRows(), { figure: "regret / sqrt(n) / b" });
    expect(title).toBe("regret / sqrt(n) / b against horizon");
    expect(plots[1].marks.map(({ points }) => points)).toMatchObject(
      [2, 1.5, 3].map((y) => Array(3).fill(closeTo({ y }))),
    );
    expect(firstPoint(paperRows(), { figure: "m + c_n" }).y).toBe(23);
  });

  test("a name has one meaning in an experiment, a parameter before a prior's key", () => {
    const rows = [row({ series: "own", parameters: { b: 7 } }), row({ series: "none" })];
    expect(chart(rows, { figure: "b" }).plots[0].marks).toMatchObject([{ points: [{ y: 7 }] }]);
  });

  test("has rates in the measure, whatever the view, and says so for successes", () => {
    expect(firstPoint([noisy], { figure: "10 * rate" }, { view: { regret: true } }).y).toBe(2);
    const inSuccesses = chart([noisy], { figure: "10 * rate" }, { measure: "successes" });
    expect(inSuccesses.plots[0].marks[0].points[0].y).toBe(8);
    expect(inSuccesses.remarks).toContain("The expression's rates are success rates.");
  });

  test("says which quantile of the success rate a key stands for", () => {
    const { plots, remarks } = chart([noisy], { figure: "10 * quantile95" }, { measure: "successes" });
    expect(plots[0].marks[0].points[0].y).toBeCloseTo(7, 9);
    expect(remarks).toContain("The expression's rates are success rates, so quantile95 is their 5% quantile.");
  });

  test.each([
    ["regret / sqrt(n)", 1.9, 2.1],
    ["-rate", -0.21, -0.19],
    ["abs(simulated - 0.2)", 0, 0.01],
    ["regret / n + simulated", 0.38, 0.42],
    ["armsUsed / 2", 5.51, 6.49],
    ["armsUsed - 100 * rate", -9.98, -6.02],
  ])("%s carries an interval from %d to %d", (figure, yMin, yMax) => {
    expect(firstPoint([noisy], { figure })).toMatchObject(closeTo({ yMin, yMax }));
  });

  test("has no bar where nothing in it is simulated", () => {
    expect(firstPoint([{ ...noisy, exact: 0.2 }], { figure: "regret / sqrt(n)" }).yMax).toBeUndefined();
  });

  test.each([
    ["1 / (n - 400)", 3],
    ["ln(n - 400)", 6],
    ["exp(n)", 3],
    ["estimate ^ 0", 3],
    ["m", 6],
  ])("%s tells of the %i rows where it has no finite value", (figure, count) => {
    const description = chart(paperRows([1]), { figure });
    expect(description.remarks).toContain(`Not drawn: ${count} rows where ${figure} has no finite value.`);
    expect(drawChart(description, themes.light).body).not.toMatch(/NaN|Infinity/);
  });

  test.each(["svg", "html"])("stays text in %s", async (format) => {
    const charts = [formulas({ figure: "(a<b)*rate", curves: ["(n<b)+1"] })];
    const text = await exportResults(results(result(paperRows(), { charts })), format, options);
    expect(text).toContain("(a&lt;b)*rate");
    expect(text).toContain("(n&lt;b)+1");
    expect(text).not.toContain("<b)");
  });

  test("can be chosen for another chart, until the spec loses it", () => {
    const charts = allCharts(result(paperRows(), { charts: [formulas({ figure: "2 * n" })] }));
    expect(chartInView(charts, { chart: "ranking", figure: "2 * n" }).expression).toBe(charts[0].expression);
    expect(chartInView(charts, { figure: "3 * n" }).figure).toBe("2 * n");
  });
});

describe("a reference curve", () => {
  const curveOf = (plot) => plot.marks.at(-1).points;

  test("is smooth between the rows, and follows each plot's prior", () => {
    const points = curveOf(chart(paperRows(), { figure: "regret", curves: ["b * sqrt(n)"] }).plots[1]);
    expect([points[0].x, points.at(-1).x, points.length > 40]).toEqual([100, 1600, true]);
    for (const { x, y } of points) expect(y).toBeCloseTo(2 * Math.sqrt(x), 9);
  });

  test("can run along a parameter", () => {
    const points = curveOf(chart(sweepRows(50), { kind: "parameter", curves: ["m / n"] }).plots[0]);
    for (const { x, y } of points) expect(y).toBeCloseTo(x / 1000, 12);
    expect(points.at(-1).x).toBe(50);
  });

  test("is told of where it cannot be drawn", () => {
    const remarks = (request) => chart(paperRows([1]), request).remarks.join();
    expect(remarks({ curves: ["m"] })).toBe("The curve m has no single value along these axes, and is not drawn.");
    expect(remarks({ curves: ["sqrt(n - 500)"] })).toContain("drawn only where");
    expect(remarks({ curves: ["n - 500"], scale: "log" })).toContain("drawn only where");
    expect(remarks({ curves: ["n - 500"], scale: "linear" })).toBe("");
  });

  test.each([
    ["regret", { figure: "rate", regret: true }, true],
    ["regret", { regret: false }, false],
    [undefined, { regret: false }, true],
    [undefined, { regret: true }, false],
    ["exact", { regret: true }, false],
    ["exact", { figure: "estimate" }, false],
    ["2 * rate", { regret: true }, true],
  ])("for %s stays only while the view keeps those terms: %j", (figure, view, stays) => {
    expect(labels(chart(paperRows(), { figure, curves: ["2"] }, { view })).includes("2")).toBe(stays);
  });
});

test("a count that a row lacks is not said to be none", () => {
  expect(chart([row()], { figure: "armsUsed" }).remarks).toEqual(["Not drawn: 1 row with no figure for arms used."]);
});
