// Which charts an experiment has.
import { figureCalled } from "../../figures/catalogue";
import type { Expression } from "../../engine/expression";
import type { ExperimentResult, Row } from "../../run/rows";
import type { ChartKind, ChartRequest } from "../../spec/presentation";
import { distinct } from "../lists";
import type { ResultView } from "../view/view";
import { boundaryChart } from "./boundary";
import { buildUpChart } from "./build-up";
import type { KindOfChart } from "./description";
import { heatMapChart } from "./heat-map";
import { horizonChart } from "./horizon";
import { parameterChart } from "./parameter";
import { priorChart } from "./prior";
import { rankingChart } from "./ranking";
import { spreadChart } from "./spread";
import { longest, sweepsOf } from "./sweeps";
import { timelineChart } from "./timeline";

export const kindsOfChart: Record<ChartKind, KindOfChart> = {
  horizon: horizonChart,
  parameter: parameterChart,
  ranking: rankingChart,
  heatMap: heatMapChart,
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

/** The one of an experiment's charts that a view has chosen, with the view's figure and scale. */
export function chartInView(charts: NamedChart[], view: ResultView): NamedChart {
  const chart = charts.find(({ name }) => name === view.chart) ?? charts[0];
  const expressionOf = (text?: string): Expression | undefined =>
    charts.find(({ figure }) => figure === text)?.expression;
  // A view outlasts an edit, and so may name an expression that the spec no longer has.
  const chosen = view.figure && (figureCalled(view.figure) || expressionOf(view.figure)) ? view.figure : chart.figure;
  // Rate and regret are one figure in two quantities.
  const isBest = ["rate", "regret"].includes(chosen ?? "rate");
  const figure = isBest && view.regret !== undefined ? (view.regret ? "regret" : "rate") : chosen;
  const scale = view.scale === "fitting" ? undefined : (view.scale ?? chart.scale);
  // Curves are in the terms of the chart's own figure.
  const curves = (figure ?? "rate") === (chart.figure ?? "rate") ? chart.curves : undefined;
  return { ...chart, figure, expression: expressionOf(figure), curves, scale };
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
