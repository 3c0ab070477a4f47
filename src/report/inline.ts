// Results small enough to sit between the lines of a spec, or in a hover.
import type { PriorSketch } from "../engine/chart-data/kinds";
import type { ExperimentResult, Row } from "../run/rows";
import { describeChart, kindsOfChart, mainCharts } from "./charts/catalogue";
import type { Plot } from "./charts/description";
import { priorPlot } from "./charts/prior";
import { thinned } from "./charts/selection";
import { leadingRows } from "./contest";
import { drawFigure, drawPlot, svgDocument } from "./drawing/svg";
import { themes } from "./drawing/theme";
import { escapeMarkdown, shorten } from "./escape";
import { evenlySpaced } from "./lists";
import { formatCount, formatNumber } from "./numbers";
import { bySetting, hasAnswer, longestSettings, ranked, rateOf, seriesIn, settingName } from "./rates";
import * as fields from "./tables/fields";
import { sheetOf } from "./tables/sheet";
import { filled, type Line, naming, type Table, tableOf, varies } from "./tables/table";
import { markdownTable } from "./writers/markdown";

const maxLines = 6;
const maxSeriesAcross = 4;
const maxLabel = 32;
const maxPoints = 40;
/** The editor gives a table's cells no padding. */
const padding = "&ensp;";

/** Markdown: a few settings with a rate for each strategy, or the best strategies of one setting. */
export function inlineTable({ rows }: Pick<ExperimentResult, "rows">): string {
  const settings = bySetting(rows);
  const started = settings.filter((setting) => setting.some(hasAnswer));
  if (started.length === 0) return "";
  const across = settings.length > 1 && seriesIn(rows).length <= maxSeriesAcross;
  const table = across ? overSettings(started, settings.length) : overStrategies(started.flat());
  const sheet = sheetOf(table).map((column) => ({
    ...column,
    cells: column.cells.map((cell) => ({ ...cell, text: shorten(cell.text, maxLabel).replaceAll(", ", ",\u00a0") })),
  }));
  const headers = sheet.map((column) =>
    shorten(column.series ?? column.title, maxLabel).replaceAll(" = ", "\u00a0=\u00a0"),
  );
  return `${markdownTable(sheet, headers, padding)}\n\n${escapeMarkdown(table.caption)}`;
}

function overSettings(settings: Line[], total: number): Table {
  const longest = longestSettings(settings.flat());
  const shown = evenlySpaced(settings.length > maxLines && longest.length > 1 ? longest : settings, maxLines).flat();
  const table = tableOf(shown, "brief");
  const same = table.columns.find((column) => column.names && !varies(column, shown));
  const shared = same ? ` for ${same.key === "n" ? "n = " : ""}${same.text(shown[0])}` : "";
  const some = `, in ${table.lines.length} of ${formatCount(total, "setting")}`;
  return {
    ...table,
    columns: table.columns.filter((column) => column !== same),
    caption: `Failure rates${shared}${table.lines.length < total ? some : ""}.`,
  };
}

function overStrategies(rows: Row[]): Table {
  const { exact, simulated } = fields.figureFields("rate");
  const [setting] = longestSettings(rows);
  const shown = [...ranked(setting), ...setting.filter((row) => rateOf(row) === null)].slice(0, maxLines);
  const figures = filled([exact, simulated, fields.gap], shown);
  const some = `: the best ${shown.length} of ${formatNumber(setting.length)}`;
  return {
    columns: [...naming([fields.series]), ...(figures.length > 0 ? figures : [simulated])],
    lines: shown.map((row) => [row]),
    leaders: leadingRows(setting),
    caption: `Failure rates for ${settingName(setting[0])}${shown.length < setting.length ? some : ""}.`,
  };
}

/** SVG with a clear background: the first plot of the main chart. Undefined if there is nothing to draw. */
export function inlineChart(result: ExperimentResult, theme: "light" | "dark"): string | undefined {
  const chart =
    mainCharts(result).find(({ kind }) => kindsOfChart[kind].plotsFigures) ?? mainCharts({ ...result, charts: [] })[0];
  const { title, plots } = describeChart(chart, result.rows);
  if (plots.length === 0) return undefined;
  const plot = lighter(plots[0]);
  const small = { ...themes[theme], fontSize: 11 };
  const plotsHeight = plot.y.categories ? 60 + 14 * plot.y.categories.length : 150;
  const drawing = drawFigure({ title: "", remarks: [], plots: [plot] }, small, { width: 420, plotsHeight });
  return svgDocument(drawing, small, { title });
}

function lighter(plot: Plot): Plot {
  if (!plot.y.categories) {
    return { ...plot, marks: plot.marks.map((mark) => ({ ...mark, points: thinned(mark.points, maxPoints) })) };
  }
  const categories = plot.y.categories.slice(0, maxLines);
  const foot = categories.length - 0.5;
  const marks = plot.marks
    .filter(({ points }) => points[0].y < foot)
    .map((mark) => ({ ...mark, points: mark.points.map((point) => ({ ...point, y: Math.min(point.y, foot) })) }));
  return { ...plot, y: { ...plot.y, categories }, marks };
}

export function priorSketchSvg(sketch: PriorSketch, name: string, theme: "light" | "dark"): string {
  return svgDocument(drawPlot(priorPlot(sketch, name), themes[theme], 230, 150), themes[theme], { title: "The prior" });
}
