// Cuts a sheet into tables that fit a page of the plain article class. Widths here are in points.
import { type ColumnHead, columnGroups } from "../tables/columns";
import { linesOf, type Sheet, type SheetColumn, sliceOf, spanOf, splitSheet } from "../tables/sheet";
import { latexWidth } from "./latex-text";

export const pageWidth = 345;
/** Twice \tabcolsep. */
const gaps = { usual: 6, tight: 4 };
const pageLines = 42;
const usualTitleLines = 3;
/** Past these, a series' name over its columns, and text in a cell, go on more lines. */
const widest = { series: 90, text: 120 };
const bold = 1.15;

/** Its `width` is in points, and a name or a title that is wider has to be broken. */
export interface LatexColumn extends SheetColumn {
  /** Whether its table fits only with less room between columns. */
  tight?: boolean;
}

export const gapOf = ([{ tight }]: LatexColumn[]): number => (tight ? gaps.tight : gaps.usual);

export function titleWidth({ kind, title }: Pick<ColumnHead, "kind" | "title">): number {
  return latexWidth(kind === "symbol" ? title.replace("_", "") : title);
}

/** Side by side. One tight table is better than two. */
export function splitForLatex(sheet: Sheet): LatexColumn[][] {
  const measured = sheet.map((column) => {
    const cells = column.cells.reduce(
      (most, { text, leads }) => Math.max(most, latexWidth(text) * (leads ? bold : 1)),
      0,
    );
    return { ...column, width: Math.ceil(cells) };
  });
  const parts = inParts(withRoomFor(titleWidth, measured));
  if (parts.length === 1) return parts;
  const tight = tightened(measured);
  return spanOf(tight, gaps.tight) <= pageWidth ? [tight] : parts;
}

function withRoomFor(widthOfTitle: (column: ColumnHead) => number, sheet: Sheet): Sheet {
  return sheet.map((column) => {
    const width = Math.ceil(Math.max(column.width, widthOfTitle(column)));
    return {
      ...column,
      width: Math.min(width, column.kind === "name" ? widest.text : Math.max(column.width, widest.text)),
    };
  });
}

/** Widens the first column under each series until its name has the room that it `wants`. */
function withRoomForSeries(sheet: Sheet, gap: number, wants: (name: string) => number): Sheet {
  return columnGroups(sheet).flatMap(([first, ...rest]) => {
    const wanted = Math.ceil(Math.min(wants(first.series ?? ""), widest.series));
    return [{ ...first, width: first.width + Math.max(0, wanted - spanOf([first, ...rest], gap)) }, ...rest];
  });
}

/** Titles, and the names of series, take two or three lines. */
function tightened(sheet: Sheet): LatexColumn[] {
  const broken = (text: string): number => Math.max(latexWidth(text) / 2, ...text.split(/ |(?<=-)/).map(latexWidth));
  const narrow = withRoomFor((column) => Math.min(titleWidth(column), broken(column.title)), sheet);
  return withRoomForSeries(narrow, gaps.tight, broken).map((column) => ({ ...column, tight: true }));
}

function inParts(measured: Sheet): Sheet[] {
  const gap = gaps.usual;
  const figures = measured.filter(({ names }) => !names);
  const roomForFigures = Math.max(widest.text, ...figures.map(({ width }) => width));
  const names = squeezed(
    measured.filter(({ names }) => names),
    pageWidth - 2 * gap - roomForFigures,
  );
  const room = pageWidth - 2 * gap - spanOf(names, gap);
  const underSeries = withRoomForSeries(figures, gap, (name) => Math.min(latexWidth(name), room));
  return splitSheet([...names, ...underSeries], pageWidth - gap, gap);
}

/** The widest give way first. */
function squeezed(columns: SheetColumn[], room: number): SheetColumn[] {
  for (let most = room; ; most--) {
    const narrower = columns.map((column) =>
      column.kind === "name" ? { ...column, width: Math.min(column.width, most) } : column,
    );
    if (spanOf(narrower, gaps.usual) <= room) return narrower;
  }
}

/** The lines that a text takes if it is `overflow` times as wide as its column. Broken text does not fill its lines. */
const linesFor = (overflow: number): number => (overflow > 1 ? Math.ceil(1.25 * overflow) : 1);

/** Cuts a long sheet into pages, each with the next of its lines. */
export function pagesOf(sheet: LatexColumn[]): LatexColumn[][] {
  const titleLines = Math.max(...sheet.map((column) => linesFor(titleWidth(column) / column.width)));
  const room = pageLines - Math.max(0, titleLines - usualTitleLines);
  const starts = [0];
  let used = 0;
  linesOf(sheet).forEach((cells, line) => {
    const height = linesFor(Math.max(...cells.map(({ text }, place) => latexWidth(text) / sheet[place].width)));
    if (used > 0 && used + height > room) {
      starts.push(line);
      used = 0;
    }
    used += height;
  });
  return starts.map((start, page) => sliceOf(sheet, start, starts[page + 1]));
}
