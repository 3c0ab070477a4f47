// What the charts have in common that are drawn from chart data, which is computed on request for a few rows.
import { group, rollup } from "d3-array";
import type { ChartData, ChartDataKind } from "../../engine/rows/chart-data/kinds";
import type { Row } from "../../run/rows";
import { counted, grouped } from "../../text/numbers";
import { distinct, extent, groupsOf } from "../lists";
import { scaleKey, settingKey } from "../rates";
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
  /** Whether plots that are to be compared have one range, which then comes from the `unfiltered`. */
  sharesRange?: boolean;
  /** Whether the rows of a setting share a plot, which can then hold all that share the lead. */
  overlaysRows?: boolean;
  /** The plots of one setting's rows. `unfiltered` are those that would be drawn with no filter, under any conditions. */
  plots(answers: RowChartData<Kind>[], input: ChartInput, unfiltered: RowChartData<Kind>[]): Plot[];
  remark(answers: RowChartData<Kind>[]): string;
}

const maxRowsOfASetting = 8;

export function fromChartData<Kind extends ChartDataKind>(definition: Definition<Kind>): KindOfChart {
  const { kind, name, title, ofPriors, sharesRange, overlaysRows, has = () => true } = definition;
  const canHave = (row: Row): boolean => !row.error && has(row);
  const candidates = (input: ChartInput): Row[][] =>
    (ofPriors ? groupsOf(settingsInView(input).flat(), (row) => row.prior) : settingsInView(input))
      .map((setting) => setting.filter(canHave).slice(0, ofPriors ? 1 : undefined))
      .filter((setting) => setting.length > 0);
  // Each costs a simulation, so there are about `maxPlots` in all, and a lead counts only once its row is finished.
  const someOfSetting = (rows: Row[], settings: number, { focus, winners, leading }: ChartInput): Row[] => {
    const comesFirst = (row: Row): boolean => row === focus || (row.finished && winners.has(row));
    const leads = (row: Row): boolean => row.finished && leading.has(row);
    const wanted = overlaysRows ? rows.filter((row) => comesFirst(row) || leads(row)).length : 0;
    const share = Math.floor(maxPlots / Math.min(maxPlots, settings));
    return someOf(rows, Math.min(maxRowsOfASetting, Math.max(share, wanted)), comesFirst, leads);
  };
  const chosen = (input: ChartInput): Row[][] =>
    chosenPlots(candidates(input), input).map((rows, _, { length }) => someOfSetting(rows, length, input));
  const unfilteredOf = (settings: Row[][], input: ChartInput): Map<string, Row[]> => {
    if (!sharesRange) return new Map();
    const whole = group(input.all.filter(canHave), settingKey);
    const usual = chosen({ ...input, rows: input.all });
    const rowsOfScale = (own: Row[][]): Row[] => {
      const alike = usual.filter(([row]) => scaleKey(row) === scaleKey(own[0][0]));
      const others = own.map(([row]) => someOfSetting(whole.get(settingKey(row))!, usual.length, input));
      return distinct([...alike, ...others].flat());
    };
    return rollup(settings, rowsOfScale, ([row]) => scaleKey(row));
  };
  return {
    name,
    plotsFigures: false,
    followsFocus: true,
    applies: (rows) => rows.some(has),
    needs(input) {
      const settings = chosen(input);
      return distinct([...settings, ...unfilteredOf(settings, input).values()].flat()).map((row) => ({ row, kind }));
    },
    draft(input) {
      const settings = chosen(input);
      const asked = new Map(settings.flat().map((row) => [row, input.chartDataOf(row, kind)]));
      const answersOf = (rows: Row[] = []): RowChartData<Kind>[] =>
        rows
          .map((row) => ({ row, chartData: input.chartDataOf(row, kind) }))
          .filter((answer): answer is RowChartData<Kind> => answer.chartData?.kind === kind);
      const answers = settings.map((rows) => answersOf(rows)).filter((own) => own.length > 0);
      const unfiltered = unfilteredOf(settings, input);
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
        plots: answers.flatMap((own) => definition.plots(own, input, answersOf(unfiltered.get(scaleKey(own[0].row))))),
        whyLeftOut: ofPriors ? undefined : whyLeftOut,
      };
    },
  };
}

export function replicatesIn(answers: { chartData: { replicates: number } }[]): string {
  const [fewest, most] = extent(answers.map(({ chartData }) => chartData.replicates));
  return `${fewest < most ? `${grouped(fewest)} to ` : ""}${counted(most, "replicate")}`;
}
