// Cuts a sheet into tables that fit a page of the plain article class. Widths here are in points.
import { columnGroups } from "../tables/columns";
import { linesOf, type Sheet, type SheetColumn, spanOf, splitSheet } from "../tables/sheet";
import { latexWidth } from "./latex-text";

export const pageWidth = 345;
/** Twice \tabcolsep. */
export const gap = 6;
const pageLines = 42;
/** Past these, a series' name over its columns, and text in a cell, go on more lines. */
const widest = { series: 90, text: 120 };
const bold = 1.15;

/** Side by side. Each column's `width` is then in points, and a name that is wider has to be broken. */
export function splitForLatex(sheet: Sheet): Sheet[] {
  const measured = sheet.map((column) => {
    const cells = column.cells.reduce(
      (most, { text, leads }) => Math.max(most, latexWidth(text) * (leads ? bold : 1)),
      0,
    );
    const width = Math.ceil(Math.max(cells, latexWidth(column.title)));
    return { ...column, width: column.kind === "name" ? Math.min(width, widest.text) : width };
  });
  const figures = measured.filter(({ names }) => !names);
  const roomForFigures = Math.max(widest.text, ...figures.map(({ width }) => width));
  const names = squeezed(
    measured.filter(({ names }) => names),
    pageWidth - 2 * gap - roomForFigures,
  );
  const room = pageWidth - 2 * gap - spanOf(names, gap);
  const underSeries = columnGroups(figures).flatMap(([first, ...rest]) => {
    const wanted = Math.min(Math.ceil(latexWidth(first.series ?? "")), widest.series, room);
    return [{ ...first, width: first.width + Math.max(0, wanted - spanOf([first, ...rest], gap)) }, ...rest];
  });
  return splitSheet([...names, ...underSeries], pageWidth - gap, gap);
}

/** The widest give way first. */
function squeezed(columns: SheetColumn[], room: number): SheetColumn[] {
  for (let most = room; ; most--) {
    const narrower = columns.map((column) =>
      column.kind === "name" ? { ...column, width: Math.min(column.width, most) } : column,
    );
    if (spanOf(narrower, gap) <= room) return narrower;
  }
}

/** One below another. */
export function pagesOf(sheet: Sheet): Sheet[] {
  const starts = [0];
  let used = 0;
  linesOf(sheet).forEach((cells, line) => {
    const overflow = Math.max(...cells.map(({ text }, place) => latexWidth(text) / sheet[place].width));
    // Broken text does not fill its lines.
    const height = overflow > 1 ? Math.ceil(1.25 * overflow) : 1;
    if (used > 0 && used + height > pageLines) {
      starts.push(line);
      used = 0;
    }
    used += height;
  });
  return starts.map((start, page) =>
    sheet.map((column) => ({ ...column, cells: column.cells.slice(start, starts[page + 1]) })),
  );
}
