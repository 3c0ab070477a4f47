import { describe, expect, test } from "vitest";
import { allCharts, describeChart, mainCharts } from "../../src/report/charts/catalogue";
import { legendOf } from "../../src/report/charts/description";
import { drawPlot } from "../../src/report/drawing/svg";
import { penOf, themes } from "../../src/report/drawing/theme";
import { chartDataSets, paperRows, result, row, simulated, sweepRows } from "./fixtures.mjs";

const chart = (kind, rows, request, given) =>
  describeChart({ name: kind, kind, ...request }, rows, {
    chartDataOf: (_, wanted) => chartDataSets[wanted],
    ...given,
  });
const names = (charts) => charts.map(({ name }) => name);
const labels = (figure) => legendOf(figure).map(({ label }) => label);
const coordinates = (mark) => mark.points.map(({ x, y }) => [x, y]);

describe("which charts", () => {
  test("fit what was swept", () => {
    expect(names(mainCharts(result(paperRows())))).toEqual(["horizon"]);
    expect(names(mainCharts(result(paperRows([1], [100]))))).toEqual(["ranking"]);
    expect(names(mainCharts(result(paperRows([1, 2, 3], [100]))))).toEqual(["parameter"]);
    expect(names(mainCharts(result([...sweepRows(9, 100), ...sweepRows(9, 200)])))).toEqual(["parameter", "horizon"]);
  });

  test("the spec's come first, each with a name of its own", () => {
    const charts = [{ figure: "regret" }, {}, { name: "tails", kind: "spread" }];
    expect(names(allCharts(result(paperRows([1]), { charts }))).join(" ")).toBe(
      "horizon horizon-2 tails ranking spread buildUp timeline prior",
    );
  });
});

describe("against horizon", () => {
  test("has a plot for each prior, a line for each series, and the bound", () => {
    const figure = chart("horizon", paperRows());
    expect(figure.plots.map(({ title }) => title)).toEqual(["beta(1, 1)", "beta(1, 2)"]);
    expect(labels(figure)).toEqual(["m-run", "n-learning", "i-i", "Lower bound"]);
    expect(coordinates(figure.plots[0].marks[0])).toEqual([
      [100, 0.2],
      [400, 0.1],
      [1600, 0.05],
    ]);
  });

  test("reads regret, and gives intervals to simulated figures alone", () => {
    const point = (figure) => chart("horizon", paperRows(), { figure }).plots[0].marks[0].points[0];
    expect(point("regret")).toMatchObject({ y: 20, yMin: undefined });
    expect(point("simulated").yMin).toBeCloseTo(0.1995, 12);
  });

  test("turns logarithmic over a wide range, unless told otherwise", () => {
    const logs = (rows, request) => {
      const { x, y } = chart("horizon", rows, request).plots[0];
      return [x.log, y.log];
    };
    expect(logs(paperRows([1], [100, 200]))).toEqual([false, false]);
    expect(logs(paperRows([1], [100, 1e6]))).toEqual([true, true]);
    expect(logs([...paperRows([1], [100, 200]), row({ series: "far behind", exact: 0.9 })])).toEqual([false, true]);
    expect(logs(paperRows([1], [100, 1e6]), { scale: "log-x" })).toEqual([true, false]);
  });

  test("says what a logarithmic axis leaves out", () => {
    const figure = chart("horizon", [row({ horizon: 1, exact: 0 }), row({ exact: 0.1 })], { scale: "log" });
    expect(coordinates(figure.plots[0].marks[0])).toEqual([[1000, 0.1]]);
    expect(figure.remarks.join()).toContain("logarithmic");
  });

  test("of thousands of series it shows a few, the best of each entry among them, and says so", () => {
    const figure = chart("horizon", [...sweepRows(2000, 100), ...sweepRows(2000, 200)]);
    expect(labels(figure).length).toBeLessThan(12);
    expect(labels(figure)).toEqual(expect.arrayContaining(["m-run (m = 30)", "i-i"]));
    expect(figure.remarks.join()).toContain("of 2,001 series");
  });
});

describe("against a parameter", () => {
  test("a sweep is one line, with the other strategies level beside it", () => {
    const [swept, level] = chart("parameter", sweepRows(50)).plots[0].marks;
    expect(swept.points).toHaveLength(50);
    expect(swept.points[29]).toMatchObject({ x: 30, y: 0.06 });
    expect(coordinates(level)).toEqual([
      [1, 0.2],
      [50, 0.2],
    ]);
  });

  test("a long sweep is thinned, but keeps its least rate", () => {
    const [{ points }] = chart("parameter", sweepRows(9000)).plots[0].marks;
    expect(points.length).toBeLessThan(300);
    expect(points.map(({ x }) => x)).toEqual(expect.arrayContaining([1, 30, 9000]));
  });

  test("a named value stands at the value used", () => {
    const auto = row({ series: "auto", family: "m-run", written: { m: "auto" }, parameters: { m: 7 }, exact: 0.07 });
    expect(chart("parameter", [auto, ...sweepRows(3)]).plots[0].marks[0].points.map(({ x }) => x)).toEqual([
      1, 2, 3, 7,
    ]);
  });

  test("a prior's key can be the parameter", () => {
    const [plot] = chart("parameter", paperRows([1, 2, 3], [100])).plots;
    expect(plot.x.title).toBe("The prior's b");
    expect(plot.marks[0].points.map(({ x }) => x)).toEqual([1, 2, 3]);
  });
});

test("a ranking is best first, at the longest horizon or the one in focus", () => {
  const rows = paperRows([1]);
  expect(chart("ranking", rows).plots).toMatchObject([
    { title: "beta(1, 1), n = 1,600", y: { categories: ["n-learning", "m-run", "i-i"] } },
  ]);
  expect(chart("ranking", rows, {}, { focus: rows[0] }).plots[0].title).toBe("beta(1, 1), n = 100");
});

test("a series keeps its style in every chart", () => {
  const rows = paperRows([1]);
  const { style } = chart("horizon", rows).plots[0].marks.find(({ label }) => label === "n-learning");
  expect(chart("ranking", rows).plots[0].marks[0].style).toEqual(style);
  expect(chart("spread", rows).plots[1].marks[0].style).toEqual(style);
  expect(chart("timeline", rows).plots[1].marks[0].style).toEqual(style);
  expect(legendOf(chart("buildUp", rows))[1].style).toEqual(style);
});

test("as many series as a chart shows differ in more than colour", () => {
  const pens = Array.from({ length: 18 }, (_, place) =>
    penOf({ shape: "line", style: { colour: place, pattern: place } }, themes.light),
  );
  expect(new Set(pens.map(({ shape, dash }) => `${shape} ${dash}`)).size).toBe(18);
});

test("a chart says why chart data is missing", () => {
  const remarks = (answer) => chart("spread", [row()], {}, { chartDataOf: () => answer }).remarks;
  expect(remarks(undefined)).toEqual(["Computing…"]);
  expect(remarks({ kind: "none", reason: "Too costly." })).toEqual(["m-run: Too costly."]);
});

test("SVG draws a line, in proportion, and its intervals", () => {
  const rows = [100, 200, 400].map((horizon) => row({ horizon, simulated: simulated(horizon / 1000, 0.01) }));
  const { body } = drawPlot(chart("horizon", rows).plots[0], themes.light, 400, 300);
  const strokes = [...body.matchAll(/<path d="([^"]+)" fill="none" stroke="#0072b2"/gi)].map(([, path]) =>
    path.match(/[\d.]+/g).map(Number),
  );
  const [x0, y0, x1, y1, x2, y2] = strokes[0].slice(-6);
  expect((x2 - x1) / (x1 - x0)).toBeCloseTo(2, 2);
  expect((y1 - y2) / (y0 - y1)).toBeCloseTo(2, 2);
  const [, low, , high] = strokes.find((numbers) => numbers.length === 4 && numbers[0] === x1);
  expect((low - high) / (y0 - y1)).toBeCloseTo(0.2, 2);
});
