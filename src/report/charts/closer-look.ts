// What the charts that are drawn from chart data have in common.
import type { ChartData, ChartDataKind } from "../../engine/chart-data/kinds";
import type { Row } from "../../run/rows";
import { distinct, evenlySpaced } from "../lists";
import type { KindOfChart, Plot, Point, Subject } from "./description";
import { maxPlots, omitted, settingsInView } from "./selection";

export interface Seen<Kind extends ChartDataKind> {
  row: Row;
  chartData: Extract<ChartData, { kind: Kind }>;
}

interface Look<Kind extends ChartDataKind> {
  kind: Kind;
  name: string;
  title: string;
  /** The rows of one setting that it can be drawn for. */
  among?(rows: Row[]): Row[];
  /** For the rows of one setting. */
  plots(seen: Seen<Kind>[], styleOf: Subject["styleOf"]): Plot[];
  remark(seen: Seen<Kind>[]): string;
}

const maxRowsOfASetting = 8;

export function closerLook<Kind extends ChartDataKind>(look: Look<Kind>): KindOfChart {
  const { kind, name, title, among = (rows) => rows } = look;
  const candidates = (rows: Row[], focus: Row | undefined): Row[][] =>
    settingsInView(rows, focus).map((setting) => among(setting.filter((row) => !row.error)));
  // Each costs a simulation, so there are at most `maxPlots` in all.
  const chosen = (all: Row[][], focus: Row | undefined): Row[][] => {
    const settings = evenlySpaced(all, maxPlots);
    const each = Math.min(maxRowsOfASetting, Math.floor(maxPlots / settings.length));
    return settings.map((rows) => {
      const some = evenlySpaced(rows, each);
      return focus && rows.includes(focus) && !some.includes(focus) ? [focus, ...some.slice(1)] : some;
    });
  };
  return {
    name,
    plotsFigures: false,
    followsFocus: true,
    applies: (rows) => among(rows).length > 0,
    needs: (rows, focus) => chosen(candidates(rows, focus), focus).flatMap((own) => own.map((row) => ({ row, kind }))),
    describe({ rows, focus, styleOf, chartDataOf }) {
      const all = candidates(rows, focus);
      const answers = chosen(all, focus).map((own) => own.map((row) => ({ row, chartData: chartDataOf(row, kind) })));
      const seen = answers.map((own) => own.filter((answer): answer is Seen<Kind> => answer.chartData?.kind === kind));
      const asked = answers.flat();
      const refusals = asked.flatMap(({ row, chartData }) =>
        chartData?.kind === "none" ? [`${row.series}: ${chartData.reason}`] : [],
      );
      return {
        title,
        remarks: [
          ...(asked.length === 0 ? ["No row of this experiment has such a chart."] : []),
          ...(asked.some(({ chartData }) => !chartData) ? ["Computing…"] : []),
          ...(seen.flat().length > 0 ? [look.remark(seen.flat())] : []),
          ...omitted(asked.length, all.flat().length, "rows"),
          ...distinct(refusals),
        ],
        plots: seen.filter((own) => own.length > 0).flatMap((own) => look.plots(own, styleOf)),
      };
    },
  };
}

export function histogramOutline(bins: { from: number; to: number; share: number }[]): Point[] {
  const tops = bins.flatMap(({ from, to, share }) => [from, to].map((x) => ({ x, y: share })));
  return [{ x: bins[0].from, y: 0 }, ...tops, { x: bins.at(-1)!.to, y: 0 }];
}

/** A vertical line as tall as a histogram. */
export function upright(x: number, outline: Point[], note: string): Point[] {
  return [0, Math.max(...outline.map(({ y }) => y))].map((y) => ({ x, y, note }));
}
