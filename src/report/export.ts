import type { ChartData, ChartDataKind, NoChartData } from "../engine/rows/chart-data/kinds";
import type { Results, Row } from "../run/rows";
import { allCharts, chartInView, mainCharts, type NamedChart } from "./charts/catalogue";
import { chartDataNeeded, describeChart } from "./charts/describe";
import { plainText } from "./escape";
import type { ExportFormat, FileFormat, SvgToPdf } from "./formats";
import { distinct } from "./lists";
import { applyView, isFiltered, type ResultView, type ViewedResult } from "./view/view";
import { csvReport } from "./writers/csv";
import { htmlReport } from "./writers/html";
import { jsonReport } from "./writers/json";
import { latexReport } from "./writers/latex";
import { markdownReport } from "./writers/markdown";
import type { Pieces } from "./writers/pieces";
import { svgReport, type DescribedChart } from "./writers/svg";
import { terminalReport } from "./writers/terminal";

export { type ExportFormat, exportFormats } from "./formats";

interface WriterOptions {
  /** The chart for SVG or HTML: a `name` from the spec's `charts`, or a kind. */
  chart?: string;
  /** The terminal's width, in characters. */
  width?: number;
  /** What the panel shows. */
  view?: ResultView;
  /** Computes what some charts need of a row. */
  chartData(experiment: number, row: number, kind: ChartDataKind): Promise<ChartData | NoChartData>;
}

type Writer = (
  experiments: ViewedResult[],
  results: Results,
  options: WriterOptions,
) => string | Promise<string> | Pieces;

const writers: Record<ExportFormat, Writer> = {
  table:
    (experiments, _, { width }) =>
    () =>
      terminalReport(experiments, width || 120),
  json: (experiments, results) => () => jsonReport(experiments, results),
  csv:
    (experiments, { version }) =>
    () =>
      csvReport(experiments, version),
  markdown: (experiments, { version }) => markdownReport(experiments, version),
  latex: (experiments, { version }) => latexReport(experiments, version),
  svg: async (experiments, { version }, options) => {
    const charts = await described(experiments, options, 1);
    if (charts.every(({ description }) => description.plots.length === 0)) {
      const reasons = distinct(charts.flatMap(({ description }) => description.remarks));
      throw new Error(plainText(["There is nothing to draw.", ...reasons].join(" ")));
    }
    return `${svgReport(charts, version)}\n`;
  },
  html: async (experiments, { version }, options) =>
    htmlReport(experiments, version, await described(experiments, options, Infinity)),
};

type FileOptions = WriterOptions & { svgToPdf: SvgToPdf; onWarning(text: string): void };

async function textPieces(results: Results, format: ExportFormat, options: WriterOptions): Promise<Pieces> {
  const experiments = results.experiments.map((result) => applyView(result, options.view));
  if (experiments.some((viewed) => isFiltered(viewed) && viewed.rows.length === 0)) {
    throw new Error("No row matches the filter.");
  }
  const text = await writers[format](experiments, results, options);
  return typeof text === "string" ? () => [text] : text;
}

const joined = (pieces: Pieces): string => [...pieces()].join("");

/** The text of a file. It rejects with a message fit for users. */
export async function exportResults(results: Results, format: ExportFormat, options: WriterOptions): Promise<string> {
  return joined(await textPieces(results, format, options));
}

/** The same in pieces, or a PDF, which is made from the SVG. */
export async function exportInPieces(
  results: Results,
  format: FileFormat,
  options: FileOptions,
): Promise<Pieces | Uint8Array> {
  if (format !== "pdf") return textPieces(results, format, options);
  const { bytes, warning } = await options.svgToPdf(await exportResults(results, "svg", options));
  if (warning) options.onWarning(warning);
  return bytes;
}

export async function exportFile(...request: Parameters<typeof exportInPieces>): Promise<string | Uint8Array> {
  const contents = await exportInPieces(...request);
  return typeof contents === "function" ? joined(contents) : contents;
}

/** The chart that is wanted by name. Otherwise at most `count` for each experiment: the view's, then the main ones. */
async function described(
  experiments: ViewedResult[],
  { chart: wanted, chartData }: WriterOptions,
  count: number,
): Promise<DescribedChart[]> {
  const chartsOf = ({ result, view }: ViewedResult): NamedChart[] => {
    if (wanted !== undefined) return allCharts(result).filter(({ name }) => name === wanted);
    const first = chartInView(allCharts(result), view);
    return [first, ...mainCharts(result).filter(({ name }) => name !== first.name)].slice(0, count);
  };
  const found: DescribedChart[] = [];
  for (const [index, viewed] of experiments.entries()) {
    for (const chart of chartsOf(viewed)) {
      const answers = new Map<Row, ChartData | NoChartData>();
      for (const { row, kind } of chartDataNeeded(chart, viewed)) {
        answers.set(row, await chartData(index, viewed.result.rows.indexOf(row), kind));
      }
      found.push({ viewed, chart, description: describeChart(chart, viewed, (row) => answers.get(row)) });
    }
  }
  if (wanted !== undefined && found.length === 0) {
    const names = distinct(experiments.flatMap(({ result }) => allCharts(result)).map(({ name }) => `"${name}"`));
    throw new Error(plainText(`There is no chart named "${wanted}". Choose one of ${names.join(", ")}.`));
  }
  return found;
}
