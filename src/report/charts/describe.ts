// From a view to a chart's description. Axes and colours come from the whole experiment: a view only takes points out.
import { rollups } from "d3-array";
import { figureCalled } from "../../figures/catalogue";
import type { Row } from "../../run/rows";
import { counted } from "../../text/numbers";
import { leaderOf, leadingRows, namedWinners } from "../contest";
import { distinct } from "../lists";
import { notationOf } from "../notation";
import { rowName } from "../rates";
import type { ViewedResult } from "../view/view";
import { worstCaseRows } from "../worst-case";
import { kindsOfChart, type NamedChart } from "./catalogue";
import { remarksOnCurves } from "./curves";
import {
  type ChartDescription,
  type ChartInput,
  legendOf,
  type Mark,
  type Plot,
  type Point,
  pointsIn,
} from "./description";
import { formulaFigure, hasRates, remarkOnSuccesses } from "./formulas";
import { axisTitle } from "./plotted-values";
import { holds, nearestScale, onScale, trueScales } from "./scales";
import { thinned } from "./selection";
import { stylesOf } from "./styles";

const maxPoints = 200;

type ChartDataOf = ChartInput["chartDataOf"];
const noChartData: ChartDataOf = () => undefined;

/** The chart data to compute before a chart is whole. */
export function chartDataNeeded(
  chart: NamedChart,
  viewed: ViewedResult,
): { row: Row; kind: Parameters<ChartDataOf>[1] }[] {
  return kindsOfChart[chart.kind].needs?.(inputOf(chart, viewed, noChartData)) ?? [];
}

export function describeChart(chart: NamedChart, viewed: ViewedResult, chartDataOf = noChartData): ChartDescription {
  const input = inputOf(chart, viewed, chartDataOf);
  const { plotsFigures, draft: draftOf } = kindsOfChart[chart.kind];
  const draft = draftOf(input);
  const [kept, hidden] = [new Set(input.rows), new Set(viewed.view.hidden)];
  const scale = chart.scale && nearestScale(draft.plots, chart.scale, input.winners);
  const onAxes = draft.plots.map((plot) => (scale ? onScale(plot, scale) : plot));

  const filtered = withPoints(onAxes, ({ row }) => !row || kept.has(row));
  const placed = withPoints(filtered, (point, plot) => holds(plot, point));
  const shown = withMarks(placed, (mark) => (hidden.has(mark.label ?? mark.partOf ?? "") ? [] : [mark]));
  const plots = withMarks(shown, (mark) => [
    mark.noteOf && mark.shape !== "cells" ? thinnedWithNotes(mark, input.named) : mark,
  ]);

  const [afterFilter, afterScale, afterLegend, drawn] = [filtered, placed, shown, plots].map(rowsIn);
  const whyLeftOut = (row: Row): string => {
    if (afterLegend.has(row)) return "between the points of a long line";
    if (afterScale.has(row)) return "switched off in the legend";
    if (afterFilter.has(row)) return "at zero or less, which a logarithmic axis lacks";
    if (!plotsFigures || input.figure.read(row, input.notation.quantity) !== null) return draft.whyLeftOut!(row);
    if (!row.finished && !row.error) return "unfinished";
    if (chart.expression) return `where ${axisTitle(input)} has no finite value`;
    const { unit, isDetail } = input.figure;
    if (unit === "share") return "with no rate or no bound";
    // "With no arms used" would read as zero.
    return `with no ${isDetail ? "figure for " : ""}${axisTitle(input).toLowerCase()}`;
  };
  const leftOut = draft.whyLeftOut ? input.rows.filter((row) => !drawn.has(row)) : [];
  const reasons = rollups(leftOut, ({ length }) => counted(length, "row"), whyLeftOut);
  const hasBars = plotsFigures && pointsIn(plots).some((point) => (point.xMax ?? point.yMax) !== undefined);
  const refused = chart.scale && chart.scale !== "linear" && scale === "linear" && plots.length > 0;
  const remarks = [
    hasBars &&
      `Bars are 95% intervals of simulated figures${chart.expression ? ", carried through the expression" : ""}.`,
    plotsFigures && input.inSuccesses && chart.expression && remarkOnSuccesses(chart.expression),
    ...draft.remarks,
    ...remarksOnCurves(filtered, input),
    refused && "This chart would not be true on a logarithmic scale.",
    reasons.length > 0 && `Not drawn: ${reasons.map(([why, rows]) => `${rows} ${why}`).join("; ")}.`,
  ];
  return {
    title: chart.title ?? draft.title,
    remarks: distinct(remarks.filter((remark) => typeof remark === "string")),
    plots,
    legend: legendOf(placed),
    scales: distinct([...trueScales(draft.plots), ...(scale ? [scale] : [])]),
    scale,
  };
}

function inputOf(chart: NamedChart, viewed: ViewedResult, chartDataOf: ChartDataOf): ChartInput {
  const { result, rows, contests, view } = viewed;
  // Regret is the rate in other terms, which the bound then follows too.
  const asRegret = chart.figure === "regret";
  const { figure: text = "rate", expression } = chart;
  const figure = expression
    ? formulaFigure({ text, expression }, result.rows, result.measure)
    : figureCalled(asRegret ? "rate" : text)!;
  const notation = asRegret ? notationOf(contests, result.measure, "regret") : viewed.notation;
  // Curves that were written for rates would be false among regrets.
  const converted = !asRegret && notation.quantity === "regret" && !["number", "failures"].includes(figure.unit);
  return {
    request: converted ? { ...chart, curves: undefined } : chart,
    all: result.rows,
    rows,
    figure,
    notation,
    inSuccesses: expression
      ? result.measure === "successes" && hasRates(expression)
      : notation.quantity === "successes" && figure.unit === "rate",
    winners: new Set(contests.map(leaderOf)),
    named: new Set([...namedWinners(contests), ...worstCaseRows(result.rows, result.measure)]),
    leading: leadingRows(contests),
    focus: view.focus === undefined ? undefined : rows.find((row) => rowName(row) === view.focus),
    styleOf: stylesOf(result.rows),
    chartDataOf,
  };
}

function thinnedWithNotes(mark: Mark, wanted: Set<Row>): Mark {
  const points = thinned(mark.points, maxPoints, wanted).map((point) => ({ ...point, note: mark.noteOf!(point) }));
  return { ...mark, points };
}

/** A line has a gap wherever a point is taken out. */
function withPoints(plots: Plot[], keeps: (point: Point, plot: Plot) => boolean): Plot[] {
  return withMarks(plots, (mark, plot) => {
    const points: Point[] = [];
    mark.points.forEach((point, place) => {
      if (!keeps(point, plot)) return;
      const taken = place - points.length;
      points.push(
        taken > 0 && mark.shape !== "band" && mark.shape !== "cells"
          ? { ...point, stretch: (point.stretch ?? 0) + taken }
          : point,
      );
    });
    return points.length > 0 ? [{ ...mark, points }] : [];
  });
}

/** A plot goes when it has nothing left but guides. */
function withMarks(plots: Plot[], change: (mark: Mark, plot: Plot) => Mark[]): Plot[] {
  return plots
    .map((plot) => ({ ...plot, marks: plot.marks.flatMap((mark) => change(mark, plot)) }))
    .filter(({ marks }) => marks.some(({ shape }) => shape !== "guide"));
}

function rowsIn(plots: Plot[]): Set<Row | undefined> {
  const rows = new Set<Row | undefined>();
  for (const mark of plots.flatMap((plot) => plot.marks).filter(({ shape }) => shape !== "guide")) {
    rows.add(mark.row);
    for (const point of mark.points) rows.add(point.row);
  }
  return rows;
}
