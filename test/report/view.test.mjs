// Over random experiments and views: a chart is the table's rows, on the whole experiment's axes and in its colours.
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { allCharts, chartInView } from "../../src/report/charts/catalogue";
import { describeChart } from "../../src/report/charts/describe";
import { contestsOf, namedWinners } from "../../src/report/contest";
import { exportResults } from "../../src/report/export";
import { tableOf } from "../../src/report/tables/table";
import { applyView } from "../../src/report/view/view";
import { chartedFigures } from "../../src/figures/catalogue";
import { measures } from "../../src/spec/experiment";
import { chartKinds, chartScales } from "../../src/spec/presentation";
import { chartDataSets, formulas, options, result, results, row, simulated } from "./fixtures.mjs";

const upTo = (count) => Array.from({ length: count }, (_, place) => place + 1);

function rowsOf({ priors, horizons, swept, unswept, best }) {
  const strategies = [
    ...upTo(swept).map((m) => ({ series: `run (m = ${m})`, family: "run", written: { m }, parameters: { m } })),
    ...upTo(unswept).map((place) => ({ series: `plain-${place}` })),
  ];
  return upTo(priors).flatMap((b) =>
    upTo(horizons).flatMap((step) =>
      strategies.map((strategy, place) => {
        const rate = 0.1 + Math.abs(place - ((best + 3 * b + step) % strategies.length) - 0.3) / 500;
        return row({
          ...strategy,
          prior: `beta(1, ${b})`,
          priorKeys: { type: "beta", a: 1, b },
          horizon: 10 ** step,
          ...(place % 3 === 2 ? { simulated: simulated(rate, 1e-5) } : { exact: rate }),
          estimate: place % 2 ? null : rate - 0.11,
          lowerBound: 0.1,
          bestArmRate: 0.099,
        });
      }),
    ),
  );
}

const expression = "regret / sqrt(n) / (m - 3)";
const charts = [
  {},
  { name: "scaled", kind: "horizon", figure: expression, curves: ["2 * b"] },
  { name: "grid", kind: "heatMap", x: "prior", y: "strategy" },
].map(formulas);

const hasGrid = ({ priors, swept, unswept }) => priors > 1 && swept + unswept > 1;

/** What a chart should show of a row, by its `figure`. */
function valueOf(row, figure = "rate", quantity) {
  const best = row.exact ?? row.simulated.mean;
  const regret = (rate) => row.horizon * (rate - 0.099);
  const converted = { regret, successes: (rate) => 1 - rate, failures: (rate) => rate }[quantity];
  return {
    rate: converted(best),
    regret: regret(best),
    exact: converted(row.exact),
    simulated: converted(row.simulated?.mean),
    estimate: converted(row.estimate),
    standardDeviation: 0.05 * (quantity === "regret" ? row.horizon : 1),
    aboveBound: Math.abs(converted(best) / converted(0.1) - 1),
    [expression]: regret(best) / Math.sqrt(row.horizon) / (row.written.m - 3),
  }[figure];
}

const experiments = fc
  .record({
    priors: fc.constantFrom(1, 2, 3, 18),
    horizons: fc.constantFrom(1, 3),
    swept: fc.constantFrom(0, 4, 25, 230),
    unswept: fc.constantFrom(1, 2, 10),
    best: fc.nat(300),
    measure: fc.constantFrom(...measures),
  })
  .filter(({ priors, horizons, swept }) => priors * horizons * swept < 1400)
  .map((shape) => result(rowsOf(shape), { measure: shape.measure, charts: charts.slice(0, hasGrid(shape) ? 3 : 2) }));

const terms = ["m=3", "m!=2", "m>20", "b=2", "n=100", "n!=100", "plain", "run", "rate>0.104", "rate<0.896", "regret<2"];
const views = fc.record(
  {
    filter: fc.subarray(terms, { maxLength: 2 }).map((chosen) => chosen.join(" ")),
    sort: fc.record({ key: fc.constantFrom("n", "exact", "series", "regret"), descending: fc.boolean() }),
    layout: fc.constantFrom("paper", "brief", "results"),
    regret: fc.boolean(),
    chart: fc.constantFrom(...chartKinds, "horizon", "parameter", "heatMap", "scaled", "grid"),
    figure: fc.oneof(fc.constantFrom(...chartedFigures), fc.constantFrom("rate", "aboveBound", expression)),
    scale: fc.constantFrom(...chartScales, "fitting"),
    hidden: fc.subarray(["run", "plain-1"], { maxLength: 1 }),
    focus: fc.constant("beta(1, 1), n = 10, plain-1"),
  },
  { requiredKeys: ["filter"] },
);

function seen(experiment, view) {
  const viewed = applyView(experiment, view);
  const chart = chartInView(allCharts(experiment), view);
  const description = describeChart(chart, viewed, (_, kind) => chartDataSets[kind]);
  const marks = description.plots.flatMap((plot) => plot.marks).filter(({ shape }) => shape !== "guide");
  const drawn = new Set(marks.flatMap((mark) => [mark, ...mark.points]).flatMap(({ row }) => row ?? []));
  return { chart, description, marks, drawn, inTable: tableOf(viewed).lines.flat() };
}

const forAll = (check, numRuns) => fc.assert(fc.asyncProperty(experiments, views, check), { seed: 1, numRuns });

test("each point drawn is a row of the table, and each row left out is told of", () =>
  forAll(async (experiment, view) => {
    const { chart, description, marks, drawn, inTable } = seen(experiment, view);
    const rows = new Set(inTable);
    expect([...drawn].every((each) => rows.has(each))).toBe(true);
    if (chart.kind === "prior") return;
    const told = /Not drawn: (.*)/.exec(description.remarks.join(" "))?.[1].split("; ") ?? [];
    expect(told.reduce((sum, words) => sum + parseInt(words.replace(",", "")), drawn.size)).toBe(rows.size);

    if (!["horizon", "parameter", "ranking", "heatMap"].includes(chart.kind)) return;
    const misplaced = (point) => {
      const wanted = valueOf(point.row, chart.figure, view.regret ? "regret" : experiment.measure);
      return !(Math.abs(point[{ ranking: "x", heatMap: "value" }[chart.kind] ?? "y"] - wanted) < 1e-9);
    };
    expect(marks.flatMap(({ points }) => points).filter(misplaced)).toEqual([]);
  }, 200));

test("a filter changes no axis and no colour, and no line joins rows that were not neighbours", () =>
  forAll(async (experiment, view) => {
    const [some, whole] = [view, { ...view, filter: "" }].map((each) => seen(experiment, each));
    if (!["horizon", "parameter", "heatMap"].includes(some.chart.kind)) return;
    for (const plot of some.description.plots) {
      const before = whole.description.plots.find(({ title }) => title === plot.title);
      const scales = ({ x, y, colour }) => [x, y, { ...colour, format: undefined }];
      if (before) expect(scales(plot)).toEqual(scales(before));
    }
    const styles = new Map(whole.marks.map(({ label, style }) => [label, style]));
    for (const { label, style } of some.marks) expect(style).toEqual(styles.get(label) ?? style);

    const kept = new Set(some.inTable);
    const removed = experiment.rows.filter((each) => !kept.has(each) && each.exact !== null);
    const between = (one, middle, other) => one < middle && middle < other;
    const bridges = ({ row: left, stretch }, { row: right, stretch: next }) =>
      stretch === next &&
      removed.some(({ prior, horizon, series, written }) =>
        left.series === right.series
          ? prior === left.prior && series === left.series && between(left.horizon, horizon, right.horizon)
          : prior === left.prior && horizon === left.horizon && between(left.written.m, written.m, right.written.m),
      );
    if (!["rate", "regret", "exact"].includes(some.chart.figure ?? "rate")) return;
    for (const { points } of some.marks.filter(({ shape }) => shape === "line")) {
      expect(points.slice(1).some((point, place) => bridges(points[place], point))).toBe(false);
    }
  }, 150));

test("the best row of each setting in a plot is drawn", () =>
  forAll(async (experiment, { chart, regret, scale }) => {
    const { drawn } = seen(experiment, { chart, regret, scale });
    // An expression may have no value for the best row, and a heat map may hold only a part of each setting.
    if (["prior", "scaled", "heatMap", "grid"].includes(chart)) return;
    const rate = (each) => each.exact ?? each.simulated.mean;
    const bests = new Map();
    for (const each of experiment.rows.toSorted((one, other) => rate(other) - rate(one))) {
      bests.set(`${each.prior} ${each.horizon}`, each);
    }
    expect(drawn.size).toBeGreaterThan(0);
    expect([...drawn].filter((each) => !drawn.has(bests.get(`${each.prior} ${each.horizon}`)))).toEqual([]);
  }, 200));

test("a heat map's cells stand at their rows' keys, one to a place, and the verdict's winners are among them", () =>
  forAll(async (experiment, { filter }) => {
    for (const { name: chart } of allCharts(experiment).filter(({ kind }) => kind === "heatMap")) {
      const { description, drawn, inTable } = seen(experiment, { chart, filter });
      for (const { x, y, marks } of description.plots) {
        const cells = marks[0].points;
        expect(new Set(cells.map((cell) => `${cell.x} ${cell.y}`)).size).toBe(cells.length);
        const names = ({ title }, { prior, priorKeys, horizon, series, written }) =>
          ({
            Prior: prior,
            "The prior's b": priorKeys.b,
            "Horizon, n": horizon,
            Strategy: series,
            m: written.m ?? series,
          })[title];
        const isAt = (axis, place, row) =>
          [String(names(axis, row)), names(axis, row).toLocaleString("en")].includes(axis.categories[place]);
        expect(cells.filter((cell) => !isAt(x, cell.x, cell.row) || !isAt(y, cell.y, cell.row))).toEqual([]);
      }
      const winners = namedWinners(contestsOf(experiment.rows)).filter((each) => inTable.includes(each));
      if (description.plots.length > 0) expect(winners.filter((each) => !drawn.has(each))).toEqual([]);
    }
  }, 100));

test("the CSV has the table's rows, in the table's order", () =>
  forAll(async (experiment, anyView) => {
    const view = { ...anyView, layout: "results" };
    const inTable = tableOf(applyView(experiment, view)).lines.flat();
    fc.pre(inTable.length > 0);
    const csv = await exportResults(results(experiment), "csv", { ...options, view });
    const name = ({ prior, horizon, series }) => `${prior} ${horizon} ${series}`;
    expect(Papa.parse(csv.trim(), { header: true }).data.map(name)).toEqual(inTable.map(name));
  }, 40));
