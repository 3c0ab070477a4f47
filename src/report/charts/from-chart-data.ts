// What the charts have in common that are drawn from chart data, which is computed on request for a few rows.
import type { ChartData, ChartDataKind } from "../../engine/chart-data/kinds";
import type { Row } from "../../run/rows";
import { counted, grouped } from "../../text/numbers";
import { distinct, extent, groupsOf } from "../lists";
import type { ChartInput, KindOfChart, Plot } from "./description";
import { chosenPlots, maxPlots, omitted, outsideOf, settingsInView, someOf } from "./selection";

export interface RowChartData<Kind extends ChartDataKind> {
  row: Row;
  chartData: Extract<ChartData, { kind: Kind }>;
}

interface Definition<Kind extends ChartDataKind> {
  kind: Kind;
  name: string;
  title: string | ((input: ChartInput) => string);
  /** Whether it is of priors, so that one row stands for all of its prior's. */
  ofPriors?: boolean;
  /** Whether a row can have it. */
  has?(row: Row): boolean;
  /** For the rows of one setting. */
  plots(answers: RowChartData<Kind>[], input: ChartInput): Plot[];
  remark(answers: RowChartData<Kind>[]): string;
}

const maxRowsOfASetting = 8;

export function fromChartData<Kind extends ChartDataKind>(definition: Definition<Kind>): KindOfChart {
  const { kind, name, title, ofPriors, has = () => true } = definition;
  const candidates = (input: ChartInput): Row[][] =>
    (ofPriors ? groupsOf(settingsInView(input).flat(), (row) => row.prior) : settingsInView(input))
      .map((setting) => setting.filter((row) => !row.error && has(row)).slice(0, ofPriors ? 1 : undefined))
      .filter((setting) => setting.length > 0);
  // Each costs a simulation, so there are at most `maxPlots` in all, and a lead counts only once its row is finished.
  const chosen = (input: ChartInput): Row[][] => {
    const settings = chosenPlots(candidates(input), input);
    const each = Math.min(maxRowsOfASetting, Math.floor(maxPlots / settings.length));
    const wanted = (row: Row): boolean => row === input.focus || (row.finished && input.winners.has(row));
    return settings.map((rows) => someOf(rows, each, wanted));
  };
  return {
    name,
    plotsFigures: false,
    followsFocus: true,
    applies: (rows) => rows.some(has),
    needs: (input) => chosen(input).flatMap((own) => own.map((row) => ({ row, kind }))),
    draft(input) {
      const settings = chosen(input);
      const asked = new Map(settings.flat().map((row) => [row, input.chartDataOf(row, kind)]));
      const answers = settings
        .map((own) => own.map((row) => ({ row, chartData: asked.get(row) })))
        .map((own) => own.filter((answer): answer is RowChartData<Kind> => answer.chartData?.kind === kind))
        .filter((own) => own.length > 0);
      const refusals = [...asked].flatMap(([row, chartData]) =>
        chartData?.kind === "none" ? [`${row.series}: ${chartData.reason}`] : [],
      );
      const outside = outsideOf(settings);
      const whyLeftOut = (row: Row): string => {
        if (asked.has(row) && !asked.get(row)) return "still being computed";
        return asked.has(row) || !has(row) || row.error ? "with no such chart" : outside(row);
      };
      return {
        title: typeof title === "string" ? title : title(input),
        remarks: [
          ...([...asked.values()].includes(undefined) ? ["Computing…"] : []),
          ...(answers.length > 0 ? [definition.remark(answers.flat())] : []),
          ...(ofPriors ? omitted(asked.size, distinct(input.rows.map((row) => row.prior)).length, "priors") : []),
          ...refusals,
        ],
        plots: answers.flatMap((own) => definition.plots(own, input)),
        whyLeftOut: ofPriors ? undefined : whyLeftOut,
      };
    },
  };
}

export function replicatesIn(answers: { chartData: { replicates: number } }[]): string {
  const [fewest, most] = extent(answers.map(({ chartData }) => chartData.replicates));
  return `${fewest < most ? `${grouped(fewest)} to ` : ""}${counted(most, "replicate")}`;
}
