import type { ChartData, ChartDataKind, NoChartData } from "../engine/chart-data/kinds";
import type { ExperimentResult, Results, Row } from "../run/rows";
import { allCharts, describeChart, kindsOfChart, mainCharts, type NamedChart } from "./charts/catalogue";
import { plainText } from "./escape";
import type { ExportFormat } from "./formats";
import { distinct } from "./lists";
import { csvReport } from "./writers/csv";
import { htmlReport } from "./writers/html";
import { latexReport } from "./writers/latex";
import { markdownReport } from "./writers/markdown";
import { type Charted, svgReport } from "./writers/svg";
import { terminalReport } from "./writers/terminal";

export { type ExportFormat, exportFormats } from "./formats";

export interface ExportOptions {
  /** The chart for SVG or HTML: a `name` from the spec's `charts`, or a kind. */
  chart?: string;
  /** Of the terminal, in characters. */
  width?: number;
  /** Computes a closer look at one row, for the charts that need it. */
  chartData(experiment: number, row: number, kind: ChartDataKind): Promise<ChartData | NoChartData>;
}

type Writer = (results: Results, options: ExportOptions) => string | Promise<string>;

const writers: Record<ExportFormat, Writer> = {
  table: (results, { width }) => terminalReport(results, width || 120),
  json: (results) => `${JSON.stringify(results, null, 2)}\n`,
  csv: csvReport,
  markdown: markdownReport,
  latex: latexReport,
  svg: async (results, options) => {
    const charts = await charted(results, options, (result) => mainCharts(result).slice(0, 1));
    if (charts.every(({ figure }) => figure.plots.length === 0)) {
      const reasons = distinct(charts.flatMap(({ figure }) => figure.remarks));
      throw new Error(plainText(["There is nothing to draw.", ...reasons].join(" ")));
    }
    return `${svgReport(charts, results.version)}\n`;
  },
  html: async (results, options) => htmlReport(results, await charted(results, options, mainCharts)),
};

/** The text of a file. It rejects with a message fit for users. */
export async function exportResults(results: Results, format: ExportFormat, options: ExportOptions): Promise<string> {
  return writers[format](results, options);
}

async function charted(
  { experiments }: Results,
  { chart: wanted, chartData }: ExportOptions,
  byDefault: (result: ExperimentResult) => NamedChart[],
): Promise<Charted[]> {
  const found: Charted[] = [];
  for (const [index, result] of experiments.entries()) {
    const charts = wanted === undefined ? byDefault(result) : allCharts(result).filter(({ name }) => name === wanted);
    for (const chart of charts) {
      const chartDataSets = new Map<Row, ChartData | NoChartData>();
      for (const { row, kind } of kindsOfChart[chart.kind].needs?.(result.rows, undefined) ?? []) {
        chartDataSets.set(row, await chartData(index, result.rows.indexOf(row), kind));
      }
      found.push({
        result,
        chart,
        figure: describeChart(chart, result.rows, { chartDataOf: (row) => chartDataSets.get(row) }),
      });
    }
  }
  if (wanted !== undefined && found.length === 0) {
    const names = distinct(experiments.flatMap(allCharts).map(({ name }) => `"${name}"`));
    throw new Error(plainText(`There is no chart named "${wanted}". Choose one of ${names.join(", ")}.`));
  }
  return found;
}
