// A table with all its cells worked out, for the formats that write it whole.
import stringWidth from "string-width";
import { plainText } from "../escape";
import { filterNotice, tableRequest, type ViewedResult } from "../view/view";
import { type Column, type ColumnHead, columnGroups } from "./columns";
import { type Cell, cellAt, layoutOf, type Table, tableOf } from "./table";

/** The width is in characters, of its title or its widest cell. */
type Sized = ColumnHead & { width: number };

export interface Measured extends Sized {
  /** Whether any of its cells has each mark. */
  leads: boolean;
  disputed: boolean;
}

/** All that a writer needs of a cell. */
export type WrittenCell = Omit<Cell, "row">;

export interface SheetColumn<Each = WrittenCell> extends Measured {
  cells: Each[];
}

export type Sheet<Each = WrittenCell> = SheetColumn<Each>[];

export function sheetOf(table: Table): Sheet<Cell> {
  return table.columns.map((column) => {
    const cells = [...cellsOf(table, column)];
    return { ...measured(column, cells), cells };
  });
}

/** Measures the columns without keeping their cells, for a writer that goes line by line. */
export function measuredColumns(table: Table): (Column & Measured)[] {
  return table.columns.map((column) => measured(column, cellsOf(table, column)));
}

function* cellsOf(table: Table, column: Column): Generator<Cell> {
  for (const line of table.lines) yield cellAt(table, line, column);
}

export function measured<Head extends ColumnHead>(column: Head, cells: Iterable<WrittenCell>): Head & Measured {
  let [width, leads, disputed] = [widthOf(column.title), false, false];
  for (const cell of cells) {
    width = Math.max(width, widthOf(cell.text));
    leads ||= cell.leads;
    disputed ||= cell.disputes.length > 0;
  }
  return { ...column, width, leads, disputed };
}

/** These lines alone, at the same widths. */
export function sliceOf(sheet: Sheet, start: number, end?: number): Sheet {
  return sheet.map((column) => {
    const cells = column.cells.slice(start, end);
    return { ...measured(column, cells), width: column.width, cells };
  });
}

export function linesOf<Each>(sheet: Sheet<Each>): Each[][] {
  return sheet[0].cells.map((_, line) => sheet.map((column) => column.cells[line]));
}

export function widthOf(text: string): number {
  // Measuring is slow, and nearly every cell is a number.
  return /^[ -~–…]*$/.test(text) ? text.length : stringWidth(plainText(text));
}

export function spanOf(columns: Sized[], gap: number): number {
  return columns.reduce((sum, column) => sum + gap + column.width, -gap);
}

/** Widens the first column under a series whose name is wider than its columns. */
export function roomForSeries<Each extends Measured>(sheet: Each[], gap: number): Each[] {
  return columnGroups(sheet).flatMap((group) => {
    const [first, ...rest] = group;
    const lacking = Math.max(0, widthOf(first.series ?? "") - spanOf(group, gap));
    return [{ ...first, width: first.width + lacking }, ...rest];
  });
}

/** Parts no wider than `maxWidth` where that can be done. A strategy's columns stay together if they fit. */
export function splitSheet<Each extends Sized>(sheet: Each[], maxWidth: number, gap: number): Each[][] {
  const names = sheet.filter((column) => column.names);
  const fits = (columns: Each[]): boolean => spanOf([...names, ...columns], gap) <= maxWidth;
  const units = columnGroups(sheet.filter((column) => !column.names)).flatMap((group) =>
    group[0].series !== undefined && fits(group) ? [group] : group.map((column) => [column]),
  );
  const parts: Each[][] = [[]];
  for (const unit of units) {
    const last = parts.at(-1)!;
    if (last.length === 0 || fits([...last, ...unit])) last.push(...unit);
    else parts.push([...unit]);
  }
  return parts.map((part) => [...names, ...part]);
}

/** The tables of a document. If strategies have to be parted, and no columns are chosen, their rates come first. */
export function pagedTable<Part extends Sheet>(
  viewed: ViewedResult,
  split: (sheet: Sheet) => Part[],
): { caption: string; sheets: Part[] } {
  const table = tableOf(viewed);
  const sheets = split(sheetOf(table));
  const hasSeries = (sheet: Sheet): boolean => sheet.some(({ series }) => series !== undefined);
  const parted = sheets.filter(hasSeries).length > 1 && !tableRequest(viewed).columns;
  // The full tables have the marks for printed figures, so these do not repeat them.
  const rates = (): Part[] => {
    const sheet = sheetOf({ ...tableOf(viewed, "brief"), disputes: new Map() });
    return split(sheet.filter(({ request }) => !request)).filter(hasSeries);
  };
  return {
    caption: `${table.caption} ${filterNotice(viewed)}`.trim(),
    sheets: [...(parted && layoutOf(viewed) === "paper" ? rates() : []), ...sheets],
  };
}

/** A way to split sheets for a page of `maxWidth` characters, with a `gap` between columns. */
export function splitAt(maxWidth: number, gap: number): (sheet: Sheet) => Sheet[] {
  return (sheet) => splitSheet(roomForSeries(sheet, gap), maxWidth, gap);
}

const leadKey = "the best rate, and any too close to tell from it";
export const disputeKey = "a figure that was printed otherwise";

/** What the marks in a sheet mean, given how the format writes them. */
export function keyTo(sheet: Measured[], marks: { leads: string; dispute: string }): string {
  return [
    sheet.some(({ leads }) => leads) && `${marks.leads} marks ${leadKey}.`,
    sheet.some(({ disputed }) => disputed) && `${marks.dispute} marks ${disputeKey}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
