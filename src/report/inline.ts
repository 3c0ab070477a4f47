// Results small enough to sit between the lines of a spec, or in a hover.
import type { PriorSketch } from "../engine/insight";
import type { ExperimentResult, Row } from "../run/rows";
import { describeChart, kindsOfChart, mainCharts } from "./charts/catalogue";
import type { Plot } from "./charts/description";
import { priorPlot } from "./charts/prior";
import { thinned } from "./charts/selection";
import { leadingRows } from "./contest";
import { drawFigure, drawPlot, svgDocument } from "./drawing/svg";
import { themes } from "./drawing/theme";
import { escapeMarkdown, shorten } from "./escape";
import { distinct, evenlySpaced } from "./lists";
import { formatCount, formatNumber } from "./numbers";
import { bySetting, longestSettings, ranked, rateOf, settingName } from "./rates";
import * as fields from "./tables/fields";
import { sheetOf } from "./tables/sheet";
import { type Column, filled, type Line, naming, tableOf } from "./tables/table";
import { markdownTable } from "./writers/markdown";

const maxLines = 6;
const maxSeriesAcross = 5;
const maxLabel = 36;
const maxInlinePoints = 40;
/** The editor gives a table's cells no padding. */
const padding = "&emsp;";

/** Markdown: a few settings with a rate for each strategy, or the best strategies of one setting. */
export function inlineTable({ rows }: Pick<ExperimentResult, "rows">): string {
  if (rows.length === 0) return "";
  const settings = bySetting(rows);
  const series = distinct(rows.map((row) => row.series));
  const across = settings.length > 1 && series.length <= maxSeriesAcross;
  const { columns, lines, remark } = across ? overSettings(rows, settings) : overStrategies(rows);
  const sheet = sheetOf({ columns, lines, leaders: leadingRows(lines.flat()), caption: "" }).map((column) => ({
    ...column,
    cells: column.cells.map((cell) => ({ ...cell, text: shorten(cell.text, maxLabel) })),
  }));
  const headers = columns.map((column) => shorten(column.series ?? column.title, maxLabel));
  return `${markdownTable(sheet, headers, padding)}\n\n${escapeMarkdown(remark)}`;
}

interface Digest {
  columns: Column[];
  lines: Line[];
  remark: string;
}

function overSettings(rows: Row[], settings: Line[]): Digest {
  const longest = longestSettings(rows);
  const lines = evenlySpaced(settings.length > maxLines && longest.length > 1 ? longest : settings, maxLines);
  const { columns } = tableOf(lines.flat(), "brief");
  const some = `, for ${lines.length} of ${formatCount(settings.length, "setting")}`;
  return { columns, lines, remark: `Failure rates${lines.length < settings.length ? some : ""}.` };
}

function overStrategies(rows: Row[]): Digest {
  const { exact, simulated, interval } = fields.figureFields("rate");
  const [setting] = longestSettings(rows);
  const shown = [...ranked(setting), ...setting.filter((row) => rateOf(row) === null)].slice(0, maxLines);
  const figures = filled([exact, simulated, interval, fields.gap, fields.parameters], shown);
  const some = `: the best ${shown.length} of ${formatNumber(setting.length)}`;
  return {
    columns: [...naming([fields.series]), ...(figures.length > 0 ? figures : [simulated])],
    lines: shown.map((row) => [row]),
    remark: `Failure rates for ${settingName(setting[0])}${shown.length < setting.length ? some : ""}.`,
  };
}

/** SVG with a clear background: the first plot of the main chart. Undefined if there is nothing to draw. */
export function inlineChart(result: ExperimentResult, theme: "light" | "dark"): string | undefined {
  const chart =
    mainCharts(result).find(({ kind }) => kindsOfChart[kind].plotsFigures) ?? mainCharts({ ...result, charts: [] })[0];
  const { title, plots } = describeChart(chart, result.rows);
  if (plots.length === 0) return undefined;
  const small = { ...themes[theme], fontSize: 11 };
  const figure = { title: "", remarks: [], plots: [lighter(plots[0])] };
  const ranks = plots[0].y.categories?.length;
  const size = { width: 480, height: ranks ? 110 + 15 * ranks : 230 + 6 * plots[0].marks.length };
  return svgDocument(drawFigure(figure, small, size), small, { title });
}

function lighter(plot: Plot): Plot {
  return {
    ...plot,
    marks: plot.marks.map((mark) => ({ ...mark, points: thinned(mark.points, maxInlinePoints) })),
  };
}

export function priorSketchSvg(sketch: PriorSketch, theme: "light" | "dark"): string {
  const plot = priorPlot(sketch, "");
  const drawing = drawPlot(plot, themes[theme], 300, 130);
  return svgDocument(drawing, themes[theme], { title: "The prior" });
}
