// Which charts an experiment has, and their descriptions.
import type { ExperimentResult, Row } from "../../run/rows";
import type { ChartKind, ChartRequest, ChartScale } from "../../spec/experiment";
import { distinct, groupsOf } from "../lists";
import { negligible, seriesIn } from "../rates";
import { boundaryChart } from "./boundary";
import type { ChartDescription, KindOfChart, Plot, Subject } from "./description";
import { horizonChart } from "./horizon";
import { parameterChart } from "./parameter";
import { priorChart } from "./prior";
import { rankingChart } from "./ranking";
import { figureTitles } from "./readings";
import { buildUpChart, spreadChart, timelineChart } from "./replicates";
import { longest, sweepsOf } from "./sweeps";

export const kindsOfChart: Record<ChartKind, KindOfChart> = {
  horizon: horizonChart,
  parameter: parameterChart,
  ranking: rankingChart,
  spread: spreadChart,
  buildUp: buildUpChart,
  timeline: timelineChart,
  prior: priorChart,
  boundary: boundaryChart,
};

export type NamedChart = ChartRequest & { name: string; kind: ChartKind };
type Charted = Pick<ExperimentResult, "charts" | "rows">;

/** The charts that the spec names, or else those that fit what it sweeps. The first is the main one. */
export function mainCharts({ charts, rows }: Charted): NamedChart[] {
  const fitting = fittingKinds(rows);
  const requests: ChartRequest[] = charts.length > 0 ? charts : fitting.map((kind) => ({ kind }));
  const taken = new Set(requests.map((request) => request.name));
  return requests.map((request) => {
    const kind = request.kind ?? fitting[0];
    let name = request.name ?? kind;
    for (let copy = 2; request.name === undefined && taken.has(name); copy++) name = `${kind}-${copy}`;
    taken.add(name);
    return { ...request, name, kind };
  });
}

/** The main charts, then every other kind that applies, named by its kind. */
export function allCharts(result: Charted): NamedChart[] {
  const main = mainCharts(result);
  const others = (Object.keys(kindsOfChart) as ChartKind[]).filter(
    (kind) => !main.some(({ name }) => name === kind) && kindsOfChart[kind].applies(result.rows),
  );
  return [...main, ...others.map((kind) => ({ name: kind, kind }))];
}

function fittingKinds(rows: Row[]): ChartKind[] {
  const horizons = distinct(rows.map((row) => row.horizon)).length;
  const values = longest(sweepsOf(rows));
  const lines: ChartKind[] = [];
  if (horizons > 1) lines.push("horizon");
  if (values > 2) lines.push("parameter");
  if (values > horizons) lines.reverse();
  return lines.length > 0 ? lines : ["ranking"];
}

/** The first series of each entry of `strategies` comes before any other, so that entries differ in colour. */
export function stylesOf(rows: Row[]): Subject["styleOf"] {
  const firsts = groupsOf(rows, (row) => row.family).map(([row]) => row);
  const order = seriesIn([...firsts, ...rows]);
  const places = new Map(order.map((series, place) => [series, place]));
  return ({ series }) => ({ colour: places.get(series)!, pattern: places.get(series)! });
}

export function describeChart(chart: NamedChart, rows: Row[], given: Partial<Subject> = {}): ChartDescription {
  const { focus, styleOf = stylesOf(rows), chartDataOf = () => undefined } = given;
  const figure = chart.figure ?? "rate";
  const kind = kindsOfChart[chart.kind];
  const described = kind.describe({ rows, figure, focus, styleOf, chartDataOf });
  const scaled = described.plots.map((plot) => onScale(plot, chart.scale));
  const plots = scaled.map(drawable).filter((plot) => plot.marks.length > 0);
  const remarks = [...described.remarks];
  if (kind.plotsFigures && scaled.length > 0 && plots.length === 0) {
    const pending = rows.some((row) => !row.finished && !row.error);
    remarks.push(`There is no ${figureTitles[figure].toLowerCase()} to draw${pending ? " yet" : ""}.`);
  } else if (kind.plotsFigures && pointsIn(plots).length < pointsIn(scaled).length) {
    remarks.push("Values of zero or less have no place on a logarithmic axis.");
  }
  if (kind.plotsFigures && pointsIn(plots).some((point) => (point.xMax ?? point.yMax) !== undefined)) {
    remarks.unshift("Bars are 95% intervals of simulated figures.");
  }
  return { title: chart.title ?? described.title, remarks: distinct(remarks), plots };
}

function pointsIn(plots: Plot[]): Plot["marks"][number]["points"] {
  return plots.flatMap((plot) => plot.marks).flatMap((mark) => mark.points);
}

function onScale(plot: Plot, scale: ChartScale | undefined): Plot {
  if (!scale) return plot;
  // An area stands on zero, which a logarithmic axis lacks.
  const plainY = plot.y.categories || plot.marks.some((mark) => mark.shape === "area");
  const y = { ...plot.y, log: !plainY && (scale === "log" || scale === "log-y") };
  return { ...plot, x: { ...plot.x, log: scale === "log" || scale === "log-x" }, y };
}

/** Without the points that its axes cannot hold, or the marks that then have none. */
function drawable(plot: Plot): Plot {
  const marks = plot.marks.map((mark) => ({
    ...mark,
    points: mark.points.filter(({ x, y }) => !(plot.x.log && x < negligible) && !(plot.y.log && y < negligible)),
  }));
  return { ...plot, marks: marks.filter((mark) => mark.points.length > 0) };
}
