// Results small enough to sit between the lines of a spec, or in a hover.
import type { PriorSketch } from "../engine/rows/chart-data/kinds";
import { figureByKey } from "../figures/catalogue";
import { rateOf } from "../figures/quantity";
import type { ExperimentResult, Row } from "../run/rows";
import { counted, grouped } from "../text/numbers";
import { kindsOfChart, mainCharts } from "./charts/catalogue";
import { coarser } from "./charts/cells";
import { describeChart } from "./charts/describe";
import type { Plot } from "./charts/description";
import { priorPlot } from "./charts/prior";
import { omitted, thinned } from "./charts/selection";
import { leadingRows, namedWinners } from "./contest";
import { drawChart, drawPlot, svgDocument } from "./drawing/svg";
import { themes } from "./drawing/theme";
import { escapeMarkdown, shorten } from "./escape";
import { notesOn } from "./findings/findings";
import { evenlySpaced } from "./lists";
import type { Notation } from "./notation";
import { bySetting, hasAnswer, longestSettings, ranked, seriesIn, settingName } from "./rates";
import { naming, type ColumnHead, type TableLine } from "./tables/columns";
import { figureField, filled, series, varies } from "./tables/fields";
import { layOut } from "./tables/layouts";
import { sheetOf } from "./tables/sheet";
import { whatFiguresAre, type Cell, type Table } from "./tables/table";
import { usualFields } from "./tables/wanted-fields";
import { applyView } from "./view/view";
import { sheetInMarkdown } from "./writers/markdown";

const maxLines = 6;
const maxSeriesAcross = 4;
export const maxLabel = 32;
const maxPoints = 40;
const maxCells = { x: 30, y: 15 };
const maxNotes = 2;
/** The editor gives a table's cells no padding. */
export const cellPadding = "&ensp;";

/**
 * Markdown: a few settings with a rate for each strategy, or the best strategies of one setting. Then the notes.
 * `codeLinkOf` gives the address that copies a row as code.
 */
export function inlineTable(result: ExperimentResult, codeLinkOf?: (row: Row) => string): string {
  const settings = bySetting(result.rows);
  const started = settings.filter((setting) => setting.some(hasAnswer));
  if (started.length === 0) return "";
  const { notation, contests } = applyView(result);
  const across = settings.length > 1 && seriesIn(result.rows).length <= maxSeriesAcross;
  const table = across ? overSettings(started, settings.length, notation) : overStrategies(started.flat(), notation);
  const sheet = sheetOf({ ...table, leaders: leadingRows(contests), disputes: new Map() }).map((column) => ({
    ...column,
    cells: column.cells.map((cell) => ({ ...cell, text: shorten(cell.text, maxLabel).replaceAll(", ", ",\u00a0") })),
  }));
  const headers = sheet.map((column) =>
    shorten(column.series ?? column.title, maxLabel).replaceAll(" = ", "\u00a0=\u00a0"),
  );
  const linked = (markdown: string, { row }: Cell, column: ColumnHead): string =>
    codeLinkOf && (across ? column.series === row.series : column.key === series.key)
      ? `[${markdown}](${codeLinkOf(row)} "Copy as Code")`
      : markdown;
  const caption = table.caption + (codeLinkOf ? ` Click a ${across ? "rate" : "strategy"} to copy it as code.` : "");
  return [sheetInMarkdown(sheet, headers, cellPadding, linked), escapeMarkdown(caption), ...notes(result.rows)].join(
    "\n\n",
  );
}

type SmallTable = Pick<Table, "caption" | "columns" | "lines">;

function overSettings(settings: TableLine[], total: number, notation: Notation): SmallTable {
  const longest = longestSettings(settings.flat());
  const lines = evenlySpaced(settings.length > maxLines && longest.length > 1 ? longest : settings, maxLines);
  const { columns } = layOut("brief", usualFields("brief", notation), lines.flat());
  const names = columns.filter((column) => column.names);
  // Even a single line keeps one name.
  const same = names.filter((column) => !varies(column, lines.flat())).slice(0, names.length - 1);
  const phrases = same.map(({ kind, key, text }) => (kind === "name" ? "" : `${key} = `) + text(lines[0][0]));
  const shared = same.length > 0 ? ` for ${phrases.join(", ")}` : "";
  const some = lines.length < total ? `, in ${lines.length} of ${counted(total, "setting")}` : "";
  const caption = `${whatFiguresAre(notation)}${shared}${some}.`;
  return { columns: columns.filter((column) => !same.includes(column)), lines, caption };
}

function overStrategies(rows: Row[], notation: Notation): SmallTable {
  const keys = ["exact", "simulated", "fitInterval", "aboveBound"] as const;
  const [setting] = longestSettings(rows);
  const shown = [...ranked(setting), ...setting.filter((row) => rateOf(row) === null)].slice(0, maxLines);
  const figures = filled(
    keys.map((key) => figureField(figureByKey[key], notation)),
    shown,
  );
  const some = shown.length < setting.length ? `: the best ${shown.length} of ${grouped(setting.length)}` : "";
  return {
    columns: [...naming([series]), ...(figures.length > 0 ? figures : [figureField(figureByKey.simulated, notation)])],
    lines: shown.map((row) => [row]),
    caption: `${whatFiguresAre(notation)} for ${settingName(setting[0])}${some}.`,
  };
}

function notes(rows: Row[]): string[] {
  const all = notesOn(rows).map(({ text }) => `**Note:** ${escapeMarkdown(shorten(text, 400))}`);
  const more = all.length > maxNotes ? [`The panel has ${counted(all.length - maxNotes, "more note")}.`] : [];
  return [...all.slice(0, maxNotes), ...more];
}

/** SVG with a clear background: the first plot of the main chart. Undefined if there is nothing to draw. */
export function inlineChart(result: ExperimentResult, theme: "light" | "dark"): string | undefined {
  const chart =
    mainCharts(result).find(({ kind }) => kindsOfChart[kind].plotsFigures) ?? mainCharts({ ...result, charts: [] })[0];
  const viewed = applyView(result);
  const { title, plots } = describeChart(chart, viewed);
  if (plots.length === 0) return undefined;
  const plot = lighter(plots[0], new Set(namedWinners(viewed.contests)));
  const small = { ...themes[theme], fontSize: 11 };
  const remarks = plot.colour ? omitted(plot.marks[0].points.length, plots[0].marks[0].points.length, "cells") : [];
  // The editor would scroll a taller picture.
  const mapHeight = 170 - 24 * remarks.length;
  const plotsHeight = plot.colour ? mapHeight : plot.y.categories ? 60 + 14 * plot.y.categories.length : 150;
  const drawing = drawChart({ title: "", remarks, plots: [plot] }, small, { width: 420, plotsHeight });
  return svgDocument(drawing, small, { title });
}

function lighter(plot: Plot, winners: Set<Row>): Plot {
  if (plot.colour) return { ...coarser(plot, maxCells, winners), title: plot.title.replace("\n", ", ") };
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
