import { color } from "chart.js/helpers";
import { expect, test } from "vitest";
import { allCharts } from "../../src/report/charts/catalogue";
import { describeChart } from "../../src/report/charts/describe";
import { noteOn } from "../../src/report/charts/description";
import { colourAt, inkAt } from "../../src/report/drawing/colour-scale";
import { drawChart, drawPlot } from "../../src/report/drawing/svg";
import { themes } from "../../src/report/drawing/theme";
import { inlineChart } from "../../src/report/inline";
import { awkward, paperRows, result, row, simulated, sweepRows, viewed } from "./fixtures.mjs";

const upTo = (count) => Array.from({ length: count }, (_, place) => place + 1);
const heatMap = (rows, request, view) => describeChart({ name: "it", kind: "heatMap", ...request }, viewed(rows, view));
const cellsIn = ({ x, y, marks }) =>
  marks[0].points.map((cell) => [x.categories[cell.x], y.categories[cell.y], cell.value]);
const textsIn = ({ body }) => [...body.matchAll(/>([^<>]+)<\/text>/g)].map(([, text]) => text);

/** One strategy over two keys. It does best at c = 2, p = 1. */
const gridRows = (cs, ps, more) =>
  upTo(cs).flatMap((c) =>
    upTo(ps).map((p) =>
      row({
        series: `t (${c}, ${p})`,
        family: "t",
        written: { c, p },
        exact: (10 * Math.abs(c - 2) + p) / 1e4,
        ...more,
      }),
    ),
  );

test("it is offered only where two keys sweep independently", () => {
  const offered = (rows) => allCharts(result(rows)).some(({ kind }) => kind === "heatMap");
  const inStep = upTo(3).map((a) => row({ prior: `beta(${a}, ${a})`, priorKeys: { type: "beta", a, b: a } }));
  expect([gridRows(3, 2), paperRows([1]), sweepRows(9), paperRows([1], [100]), inStep].map(offered)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test("each row is the cell at its keys, which rise to the right and upwards", () => {
  const { title, plots } = heatMap(gridRows(3, 2).reverse());
  expect([title, plots[0].title]).toEqual(["Failure rate by c and p", "t\nbeta(1, 1), n = 1,000"]);
  expect(cellsIn(plots[0]).join(" ")).toBe("1,2,0.0012 2,2,0.0002 3,2,0.0012 1,1,0.0011 2,1,0.0001 3,1,0.0011");
  const [mark] = plots[0].marks;
  expect(mark.points.filter(({ outlined }) => outlined).map((cell) => noteOn(mark, cell))).toEqual([
    "c = 2, p = 1: 0.000100",
  ]);
});

test("cells that tie, or are too close to call, are all outlined", () => {
  const outlinedIn = (rows) => heatMap(rows).plots[0].marks[0].points.filter(({ outlined }) => outlined);
  expect(outlinedIn(gridRows(3, 2, { exact: 0.1 }))).toHaveLength(6);
  const noisy = gridRows(3, 2).map((each) => ({ ...each, exact: null, simulated: simulated(each.exact, 0.0002) }));
  expect(outlinedIn(noisy).map(({ row }) => row.series)).toEqual(["t (2, 2)", "t (2, 1)"]);
});

test("an assumed prior goes against the true one, with the excess over the bound in percent", () => {
  const rows = paperRows([1, 2], [100, 400]).map((each) => ({
    ...each,
    strategy: "s",
    family: "s",
    written: {},
    assumedPrior: each.series,
  }));
  const chart = heatMap(rows, { figure: "aboveBound" });
  expect(chart.plots.map(({ title, x, y }) => [title, x.title, y.title])).toEqual([
    ["s\nn = 100", "True prior", "Assumed prior"],
    ["s\nn = 400", "True prior", "Assumed prior"],
  ]);
  const texts = textsIn(drawChart(chart, themes.light));
  expect(texts.filter((text) => text === "50%")).toHaveLength(4 + 1);
  expect(texts).toContain("Above bound");
});

test("whatever else varies makes more plots, on one scale of colours", () => {
  const { plots } = heatMap(paperRows(), { x: "prior.b", y: "horizon" });
  expect(plots.map(({ title }) => title)).toEqual(["m-run", "n-learning", "i-i"].map((name) => `${name}\nbeta prior`));
  for (const { colour } of plots) expect(colour).toMatchObject({ min: 1.5 / 40, max: 0.6 });
});

test("a winner that sweeps neither key has a line of its own, and a loser is told of", () => {
  const { plots, remarks } = heatMap([...gridRows(3, 2), row({ series: "best", exact: 0 }), row({ exact: 0.5 })]);
  expect(cellsIn(plots[0]).slice(0, 3).join(" ")).toBe("1,best,0 2,best,0 3,best,0");
  expect(remarks).toContain("Not drawn: 1 row with no place on these axes.");
});

test("so has the strategy with the best worst case, though it wins nowhere", () => {
  const rows = [0.1, 0.2].flatMap((lowerBound, truth) =>
    [
      ...[0, 1].map((belief) => ({
        series: `s ${belief}`,
        family: "s",
        assumedPrior: `p${belief}`,
        exact: belief === truth ? lowerBound : 0.9,
      })),
      { series: "steady", exact: 1.5 * lowerBound },
    ].map((each) => row({ ...each, prior: `p${truth}`, lowerBound })),
  );
  expect(heatMap(rows).plots[0].y.categories).toEqual(["steady", "p0", "p1"]);
});

test("rows that would share a cell are told of, and a side too long to draw keeps its winner", () => {
  const twin = { ...gridRows(1, 1)[0], series: "twin" };
  expect(heatMap([...gridRows(3, 2), twin]).remarks).toContain("Not drawn: 1 row for which the grid has no room.");
  const { plots, remarks } = heatMap(gridRows(900, 2));
  expect(cellsIn(plots[0])).toContainEqual(["2", "1", 0.0001]);
  expect(remarks).toContain("Not drawn: 1,400 rows for which the grid has no room.");
});

test("its colours can be logarithmic only if every value is positive", () => {
  expect(heatMap(gridRows(3, 2), { scale: "log" }).plots[0].colour.log).toBe(true);
  const withZero = heatMap([...gridRows(3, 2), row({ series: "best", exact: 0 })], { scale: "log" });
  expect([withZero.scales, withZero.plots[0].colour.log]).toEqual([["linear"], false]);
});

test("SVG has a plain rectangle for each cell, in its colour, and values only where they fit", () => {
  const drawn = (rows) => drawPlot(heatMap(rows, { scale: "linear" }).plots[0], themes.light, 400, 300);
  const fillsIn = ({ body }) =>
    [...body.matchAll(/<path d="M[^MZ]+Z" fill="(#\w+)"/g)].map(([, fill]) => fill.toLowerCase());
  const [small, large] = [drawn(gridRows(3, 2)), drawn(gridRows(40, 40))];
  expect(fillsIn(small)).toEqual([11, 1, 11, 10, 0, 10].map((step) => colourAt(step / 11)));
  expect(textsIn(small)).toContain("0.00120");
  expect(fillsIn(large)).toHaveLength(1600);
  expect(textsIn(large).join()).not.toContain("0.0");
});

test("the colours grow lighter all the way, and values on them have the contrast that WCAG asks", () => {
  const linear = (byte) => (byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = (text) => {
    const { r, g, b } = color(text).rgb;
    return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  };
  for (const share of upTo(201).map((step) => (step - 1) / 200)) {
    const [dark, light] = [colourAt(share), inkAt(share)].map(luminance).sort((one, other) => one - other);
    expect((light + 0.05) / (dark + 0.05)).toBeGreaterThan(4.5);
    if (share >= 0.02) expect(luminance(colourAt(share))).toBeGreaterThan(luminance(colourAt(share - 0.02)));
  }
});

test("inline, 100 × 100 cells are cut to fit a comment, and names stay text", () => {
  const svg = inlineChart(result(gridRows(100, 100, { family: awkward }), { charts: [{ kind: "heatMap" }] }), "dark");
  expect(svg.length).toBeLessThan(50_000);
  expect(svg).toContain(`fill="${colourAt(0).toUpperCase()}"`);
  expect(svg).toContain("&lt;b&gt;");
  expect(svg).toContain("450 of 10,000 cells are shown.");
  expect(inlineChart(result(gridRows(30, 15), { charts: [{ kind: "heatMap" }] }), "dark")).not.toContain("are shown");
});

test("inline, a map whose cells all tie still fits a comment", () => {
  const svg = inlineChart(result(gridRows(40, 20, { exact: 0.1 }), { charts: [{ kind: "heatMap" }] }), "dark");
  expect(svg.length).toBeLessThan(50_000);
});
