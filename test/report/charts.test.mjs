import { describe, expect, test } from "vitest";
import { allCharts, mainCharts } from "../../src/report/charts/catalogue";
import { chartDataNeeded, describeChart } from "../../src/report/charts/describe";
import { drawPlot } from "../../src/report/drawing/svg";
import { penOf, themes } from "../../src/report/drawing/theme";
import { chartDataSets, paperRows, result, row, simulated, sweepRows, viewed } from "./fixtures.mjs";

const chart = (kind, rows, request, { view, measure = "failures", chartDataOf } = {}) =>
  describeChart(
    { name: kind, kind, ...request },
    viewed(rows, view, { measure }),
    chartDataOf ?? ((_, wanted) => chartDataSets[wanted]),
  );
const names = (charts) => charts.map(({ name }) => name);
const labels = (figure) => figure.legend.map(({ label }) => label);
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
      "horizon horizon-2 tails ranking heatMap spread buildUp timeline prior",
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

  test("says what a logarithmic axis leaves out, and offers only those that leave out nothing", () => {
    const rows = [1, 1000].flatMap((horizon) => [
      row({ horizon, series: "A", exact: 0.1, estimate: 0.1 }),
      row({ horizon, series: "B", exact: 0.2, estimate: horizon === 1 ? 0 : 0.3 }),
    ]);
    const figure = chart("horizon", rows, { figure: "estimate", scale: "log" });
    expect(coordinates(figure.plots[0].marks[1])).toEqual([[1000, 0.3]]);
    expect(figure.remarks).toEqual(["Not drawn: 1 row at zero or less, which a logarithmic axis lacks."]);
    expect(chart("horizon", rows, { figure: "estimate" }).scales).toEqual(["linear", "log-x"]);
  });

  test("no axis drops a winner's negative regret, whether it is chosen or asked for", () => {
    const rows = [10, 1000].map((horizon) =>
      row({ horizon, bestArmRate: 0.1, simulated: simulated(0.09 + horizon / 1e4) }),
    );
    for (const scale of [undefined, "log"]) {
      const [plot] = chart("horizon", rows, { figure: "regret", scale }).plots;
      expect([plot.x.log, plot.y.log, plot.marks[0].points.length]).toEqual([true, false, 2]);
    }
  });

  test("draws the winner of every setting, however many there are", () => {
    const horizons = Array.from({ length: 30 }, (_, place) => 10 * (place + 1));
    const rows = ["first", "second"].flatMap((prior, shift) =>
      horizons.flatMap((horizon, place) =>
        sweepRows(70, horizon)
          .slice(0, 70)
          .map((each, m) => ({ ...each, prior, exact: 0.1 + Math.abs(m - place - 35 * shift) / 100 })),
      ),
    );
    const lowest = chart("horizon", rows).plots.flatMap(({ marks }) =>
      marks.flatMap(({ points }) => points.filter(({ y }) => y === 0.1)),
    );
    expect(lowest).toHaveLength(60);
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

describe("a filter only takes points out", () => {
  const filtered = (filter) => chart("parameter", sweepRows(50), {}, { view: { filter } }).plots[0];
  const whole = filtered("");

  test("so one row is one point, on the same axes and in the same colour", () => {
    const plot = filtered("m=3");
    expect([plot.x, plot.y]).toEqual([whole.x, whole.y]);
    expect(plot.marks[0]).toMatchObject({ style: whole.marks[0].style, points: [{ x: 3 }] });
  });

  test("and no line bridges the gap", () => {
    const plot = filtered("m-run rate>0.061");
    const { body } = drawPlot({ ...plot, marks: [plot.marks[0]] }, themes.light, 400, 300);
    const lines = [...body.matchAll(/<path d="((?:[ML][\d. ]+){5,})" fill="none" stroke="#0072b2"/gi)];
    expect(plot.marks[0].points.map(({ x }) => x).slice(20, 22)).toEqual([21, 42]);
    expect(lines).toHaveLength(2);
  });
});

test("the lines of a sweep over two keys differ in colour", () => {
  const rows = [2, 3, 4].flatMap((m) =>
    [1, 2, 3, 4].map((first) => row({ series: `${m} ${first}`, family: "t", written: { m, first }, exact: 0.1 })),
  );
  const lines = chart("parameter", rows).plots[0].marks;
  expect(new Set(lines.map((mark) => penOf(mark, themes.light).colour)).size).toBe(3);
});

test.each([
  ["prior", ["linear"]],
  ["spread", ["linear"]],
  ["timeline", ["linear"]],
  ["buildUp", ["linear", "log-x"]],
  ["ranking", ["linear", "log-x"]],
])("a %s chart has only the axes on which it is true", (kind, scales) => {
  expect(chart(kind, paperRows([1])).scales).toEqual(scales);
  const [{ x, y }] = chart(kind, paperRows([1]), { scale: "log" }).plots;
  expect([x.log, y.log]).toEqual([scales.length > 1, false]);
});

test("a ranking tells of the rows that it leaves out", () => {
  const rows = [...sweepRows(5), ...sweepRows(30).map((each) => ({ ...each, prior: "other" })), ...sweepRows(2, 10)];
  // Of 31, it shows the best 20 and the two that win elsewhere.
  expect(chart("ranking", rows).remarks).toEqual(["Not drawn: 9 rows outside the best 20; 3 rows at other horizons."]);
  expect(chart("ranking", paperRows([1], [100]), { figure: "estimate" }).remarks).toEqual([
    "Not drawn: 1 row with no estimated rate.",
  ]);
});

describe("in successes", () => {
  const of = (kind) => chart(kind, paperRows([1], [100]), {}, { measure: "successes" });

  test("the greatest rate ranks first, under an upper bound", () => {
    const [{ x, y, marks }] = of("ranking").plots;
    expect([x.title, y.categories[0], marks[0].points[0].x]).toEqual(["Success rate", "n-learning", 0.85]);
    expect(marks.at(-1)).toMatchObject({ label: "Upper bound", points: [{ x: 0.9 }, { x: 0.9 }] });
  });

  test("the spread's bad tail is its low end, and successes build up", () => {
    expect(of("spread").plots[0].marks[2]).toMatchObject({
      label: "5% quantile",
      points: [{ x: 0.7150000000000001 }, {}],
    });
    expect(coordinates(of("buildUp").plots[0].marks[1]).at(-1)).toEqual([100, 80]);
  });
});

test("a spread marks the quantiles of the table, where the row has them", () => {
  const marked = (quantiles) =>
    chart("spread", [row({ simulated: { ...simulated(0.2), quantiles } })])
      .plots[0].marks.slice(1)
      .map(({ points }) => points[0].x);
  expect(marked({ 0.5: 0.11, 0.95: 0.22, 0.99: 0.33 })).toEqual([0.11, 0.22, 0.33]);
  expect(marked(undefined)).toEqual([0.3 * 0.5, 0.3 * 0.95, 0.3 * 0.99]);
});

test("a fit and its data enclose the same area, although their bins differ", () => {
  const sketch = { ...chartDataSets.prior, measured: [{ from: 0, to: 0.3, share: 1 }] };
  const [fit, measured] = chart("prior", [row()], {}, { chartDataOf: () => sketch }).plots[0].marks;
  const area = ({ points }) => points.slice(1).reduce((sum, { x, y }, place) => sum + y * (x - points[place].x), 0);
  expect([fit.label, measured.label]).toEqual(["Fitted prior", "Measured"]);
  expect(area(fit)).toBeCloseTo(1, 12);
  expect(area(measured)).toBeCloseTo(1, 12);
});

test("a ranking is best first, at the longest horizon or the one in focus", () => {
  const rows = paperRows([1]);
  expect(chart("ranking", rows).plots).toMatchObject([
    { title: "beta(1, 1), n = 1,600", y: { categories: ["n-learning", "m-run", "i-i"] } },
  ]);
  expect(chart("ranking", rows, {}, { view: { focus: "beta(1, 1), n = 100, m-run" } }).plots[0].title).toBe(
    "beta(1, 1), n = 100",
  );
});

test("a series keeps its style in every chart", () => {
  const rows = paperRows([1]);
  const { style } = chart("horizon", rows).plots[0].marks.find(({ label }) => label === "n-learning");
  expect(chart("ranking", rows).plots[0].marks[0].style).toEqual(style);
  expect(chart("spread", rows).plots[1].marks[0].style).toEqual(style);
  expect(chart("timeline", rows).plots[1].marks[0].style).toEqual(style);
  expect(chart("buildUp", rows).legend[1].style).toEqual(style);
});

test.each(["spread", "timeline"])("a filter leaves a %s chart's axes as they were", (kind) => {
  const rows = sweepRows(30);
  const chartDataOf = ({ exact }) => ({
    ...chartDataSets[kind],
    bins: [{ from: exact, to: 2 * exact, share: 1 }],
    spells: [{ arm: 0, from: 1, to: 3, failures: 1, successRate: exact }],
  });
  const axes = (filter) => {
    const seen = viewed(rows, { filter });
    const needed = chartDataNeeded({ kind }, seen).map(({ row }) => row);
    const [{ x, y }] = describeChart({ kind }, seen, (row) => needed.includes(row) && chartDataOf(row)).plots;
    return [x, y];
  };
  expect(axes("m=30")).toEqual(axes(""));
  expect(axes("m=2")).toEqual(axes(""));
});

test("as many series as a chart shows differ in more than colour", () => {
  const pens = Array.from({ length: 18 }, (_, place) =>
    penOf({ shape: "line", style: { colour: place, pattern: place } }, themes.light),
  );
  expect(new Set(pens.map(({ shape, dash }) => `${shape} ${dash}`)).size).toBe(18);
});

test("a chart says why chart data is missing", () => {
  const remarks = (answer) => chart("spread", [row()], {}, { chartDataOf: () => answer }).remarks;
  expect(remarks(undefined)).toEqual(["Computing…", "Not drawn: 1 row still being computed."]);
  expect(remarks({ kind: "none", reason: "Too costly." })).toContain("m-run: Too costly.");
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
