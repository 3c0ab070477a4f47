// Charts of several settings: their titles, their scales, and which rows they have room for.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { describeChart } from "../../src/report/charts/describe";
import { gridOf } from "../../src/report/drawing/grid";
import { drawChart, drawPlot } from "../../src/report/drawing/svg";
import { SvgContext } from "../../src/report/drawing/svg-context";
import { themes } from "../../src/report/drawing/theme";
import { chartDataSets, row, simulated, viewed } from "./fixtures.mjs";

const prior = "back-ends-of-january.csv";
const settings = [0, 5, 20].flatMap((delay) => [1, 10].map((batch) => ({ prior, delay, batch })));
const late = (setting, series, rate, more) =>
  row({ ...setting, series, simulated: simulated(rate + setting.delay / 100 + setting.batch / 1000), ...more });
/** Three of these five share the lead in every setting. */
const rates = { first: 0.3, best: 0.1, close: 0.1001, closer: 0.10005, last: 0.4 };
const rows = settings.flatMap((setting) => Object.entries(rates).map(([series, rate]) => late(setting, series, rate)));

function chartDataOf({ delay }, kind) {
  const { points, bins } = chartDataSets[kind];
  return {
    ...chartDataSets[kind],
    points: points?.map((point) => ({ ...point, high: point.high + delay })),
    bins: bins?.map((bin) => ({ ...bin, from: bin.from + delay / 100, to: bin.to + delay / 100 })),
  };
}
const chart = (kind, some = rows, view, request) =>
  describeChart({ name: kind, kind, ...request }, viewed(some, view), chartDataOf);
const seriesIn = ({ marks }) =>
  marks.flatMap((mark) => [mark.row, ...mark.points.map(({ row }) => row)]).flatMap((row) => row?.series ?? []);

describe("titles", () => {
  test.each([326, 460, 720, 1200])("at %i px say once what they share, and the rest whole", (width) => {
    const { body } = drawChart(chart("buildUp"), themes.light, { width });
    expect(body.match(new RegExp(`>${prior}, n = 1,000<`, "g"))).toHaveLength(1);
    expect(body).not.toContain("…");
    const { plots } = gridOf(chart("buildUp").plots, width, 12);
    expect(plots.map(({ title }) => title.replace("\n", " ").trim())).toEqual(
      settings.map(({ delay, batch }) => `delay = ${delay}, batch = ${batch}`),
    );
  });

  test("keep a prior's brackets whole, and a lone plot's title", () => {
    const titled = (...titles) =>
      gridOf(
        titles.map((title) => ({ title, y: {} })),
        720,
        12,
      );
    const priors = titled("beta(1, 2), n = 100", "beta(3, 2), n = 100");
    expect(priors).toMatchObject({ shared: "n = 100", plots: [{ title: "beta(1, 2)" }, { title: "beta(3, 2)" }] });
    expect(titled("m-run\nn = 100")).toMatchObject({ shared: "", plots: [{ title: "m-run\nn = 100" }] });
  });
});

describe("plots that differ only in their conditions have one scale", () => {
  const ranges = ({ plots }, axis) => new Set(plots.map((plot) => `${plot[axis].min} ${plot[axis].max}`));
  const twoHorizons = [...rows, ...rows.map((each) => ({ ...each, horizon: 100 }))];

  test.each([
    ["horizon", "y", twoHorizons],
    ["parameter", "y", rows],
    ["ranking", "x", rows],
    ["spread", "x", rows],
    ["buildUp", "y", rows],
  ])("in the chart %s, whatever the filter", (kind, axis, some) => {
    const whole = chart(kind, some);
    expect(whole.plots.length).toBeGreaterThan(1);
    expect(ranges(whole, axis).size).toBe(1);
    expect(ranges(chart(kind, some, { filter: "delay=0 batch=1" }), axis)).toEqual(ranges(whole, axis));
  });

  test("and other priors have their own", () => {
    const other = rows.map((each) => ({ ...each, prior: "other", simulated: simulated(0.9) }));
    expect(ranges(chart("ranking", [...rows, ...other]), "x").size).toBe(2);
  });
});

describe("a strategy that shares the lead", () => {
  test("is in each plot of a build-up", () => {
    const { plots } = chart("buildUp");
    expect(plots.map((plot) => [...new Set(seriesIn(plot))])).toEqual(settings.map(() => ["best", "close", "closer"]));
  });

  test("comes before any loser in a spread", () => {
    expect(new Set(chart("spread").plots.flatMap(seriesIn))).toEqual(new Set(["best", "close"]));
  });

  test("joins a heat map of another's sweep", () => {
    const swept = settings.flatMap((setting) => [
      ...[1, 2, 3].map((m) =>
        late(setting, `m-run (m = ${m})`, m / 10, { family: "m-run", strategy: "m-run", written: { m } }),
      ),
      late(setting, "close", 0.1001),
      late(setting, "last", 0.5),
    ]);
    const { plots } = chart("heatMap", swept, {}, { x: "m", y: "delay" });
    expect(plots.map(({ x }) => x.categories)).toEqual([1, 10].map(() => ["close", "1", "2", "3"]));
  });

  test("has one of a heat map's plots, where there are too many", () => {
    const many = settings.flatMap((setting) =>
      Array.from({ length: 40 }, (_, place) => late(setting, `s${place}`, { 5: 0.1, 6: 0.1001 }[place] ?? 0.3)),
    );
    const titles = chart("heatMap", many, {}, { x: "delay", y: "batch" }).plots.map(
      ({ title }) => title.split("\n")[0],
    );
    expect(titles).toEqual(expect.arrayContaining(["s5", "s6"]));
  });
});

test.each([1, 1.25])("no name in a narrow ranking is clipped, in a font %f times as wide as was supposed", (factor) => {
  const { measureText } = SvgContext.prototype;
  const wider = vi.spyOn(SvgContext.prototype, "measureText").mockImplementation(function (text) {
    return { width: factor * measureText.call(this, text).width };
  });
  onTestFinished(() => wider.mockRestore());
  const [plot] = chart("ranking", [row({ series: "empirical-non-recalling-m-run (m = 30)", exact: 0.1 })]).plots;
  const [, end, name] = /<text x="([\d.]+)"[^>]*text-anchor="end">(empi[^<]*)</.exec(
    drawPlot(plot, themes.light, 326, 100).body,
  );
  const context = Object.assign(new SvgContext(1, 1), { font: `${themes.light.fontSize - 1}px` });
  expect(context.measureText(name).width).toBeLessThanOrEqual(Number(end));
});
