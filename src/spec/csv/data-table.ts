// What is kept of a `data` prior's file. It is held by column, as a log may have millions of lines.
import { limits } from "../limits";
import { type DataQuery, headersOf } from "./columns";
import type { Complain } from "./complaints";
import { columnOf, type CsvLayout, linesAbove, widthOf } from "./layout";
import type { CsvLine } from "./lines";
import { columnsOfNames } from "./names";
import { totalLabel } from "./summary-words";
import { eachLineBelow, misfitOf } from "./table";

/** A cell is undefined where its line ends before the column. */
export type Cells = (string | undefined)[];

/** Each array has an entry for each line. Maps of lines are keyed by their numbers. */
export interface DataTable {
  layout: CsvLayout;
  /** These are the lines' numbers in the file, from 1. */
  numbers: number[];
  /** The columns are keyed by their place in the header. */
  columns: Map<number, Cells>;
  /** A line's first cell that reads "Total" or the like, in any column. */
  totalLabels: Map<number, string>;
  /** Why a line's cells cannot be matched with the headers. */
  misfits: Map<number, string>;
  /** The lines with more cells than the header, whose spare ones are empty. */
  overlong: Map<number, string[]>;
  /** The last lines, as far up as each fills more or fewer cells than the header. */
  unevenEnd: CsvLine[];
  comments: CsvLine[];
  aboveHeader: CsvLine[];
}

const mostRemarks = 100;

/** Reads the file once, for all that any of these queries needs. */
export function readTable(
  bytes: Uint8Array,
  layout: CsvLayout,
  queries: DataQuery[],
  complain: Complain,
): DataTable | undefined {
  const indices = queries.flatMap(headersOf).map((header) => columnOf(layout, header));
  if (queries.some(({ columns }) => !columns.arm)) indices.push(...columnsOfNames(layout));
  const kept = [...new Set(indices)].map((index) => ({ index, cells: [] as Cells, share: sharing() }));
  const table: DataTable = {
    layout,
    numbers: [],
    columns: new Map(kept.map(({ index, cells }) => [index, cells])),
    totalLabels: new Map(),
    misfits: new Map(),
    overlong: new Map(),
    unevenEnd: [],
    comments: [],
    aboveHeader: linesAbove(bytes, layout),
  };
  const width = widthOf(layout.header.cells);
  const share = sharing();
  const limit = queries.some(({ columns, where }) => columns.arm ?? where) ? limits.logLines : limits.tableLines;
  const complete = eachLineBelow(layout, bytes, limit, complain, (line) => {
    const { number, cells } = line;
    const misfit = misfitOf(line, layout);
    if (line.comment) return void (misfit || table.comments.push(line));
    table.numbers.push(number);
    for (const column of kept) column.cells.push(cells[column.index] && column.share(cells[column.index]));
    const label = cells.find((cell) => totalLabel.test(cell));
    if (label) table.totalLabels.set(number, share(label));
    if (misfit) table.misfits.set(number, share(misfit));
    else if (cells.length > layout.header.cells.length && table.overlong.size < limits.tableLines.most) {
      table.overlong.set(number, cells);
    }
    if (widthOf(cells) === width) table.unevenEnd.length = 0;
    else if (table.unevenEnd.push(line) > mostRemarks) table.unevenEnd.shift();
  });
  return complete && table;
}

/** Equal cells become one string. A column whose cells all differ, such as one of times, soon stops being remembered. */
function sharing(): (cell: string) => string {
  const known = new Map<string, string>();
  return (cell) => known.get(cell) ?? (known.size < limits.dataArms.most && known.set(cell, cell), cell);
}

export function cellsUnder({ layout, columns }: DataTable, header: string): Cells {
  return columns.get(columnOf(layout, header))!;
}

export function onlyLines(table: DataTable, isKept: (place: number) => boolean): DataTable {
  const only = <T>(items: T[]): T[] => items.filter((_, place) => isKept(place));
  const columns = new Map([...table.columns].map(([index, cells]) => [index, only(cells)]));
  return { ...table, numbers: only(table.numbers), columns };
}
