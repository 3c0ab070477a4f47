// What is kept of a `data` prior's file. It is held by column, as a log may have millions of lines.
import { limits } from "../limits";
import { quoted } from "../wording";
import { type Columns, isLog, isRateRole, type NumberRole } from "./columns";
import type { Complain } from "./complaints";
import { columnOf, type CsvLayout, widthOf } from "./layout";
import type { CsvLine } from "./lines";
import { isNumber, isPercentHeader, type NumberCell, type NumberColumn, readNumbers } from "./numbers";
import { summaryLabel, totalLabel } from "./summary-words";
import { eachLineBelow, misfitOf } from "./table";

/** Each array has an entry for each line, and each map is keyed by a line's place in them. */
export interface DataLines {
  /** In the file, from 1. */
  numbers: number[];
  /** The cell under `arm`, or without one, a line's words, with tabs between cells. */
  names: string[];
  cells: Partial<Record<NumberRole, NumberCell[]>>;
  /** The cell that may mark a line as a summary, such as "Total" or "Max". */
  labels: Map<number, string>;
  /** Why a line cannot be read, apart from its numbers. */
  misfits: Map<number, string>;
  /** The lines that fill more or fewer cells than the header, with their text. Only the last few are kept. */
  uneven: Map<number, string>;
}

type UsedColumn = NumberColumn & { role: NumberRole; index: number };

const mostRemarks = 100;

export function readDataLines(
  bytes: Uint8Array,
  layout: CsvLayout,
  columns: Columns,
  complain: Complain,
): DataLines | undefined {
  const used = usedColumns(layout, columns, complain);
  if (!used) return;
  const armIndex = columns.arm === undefined ? -1 : columnOf(layout, columns.arm, complain);
  const isUsed = layout.header.cells.map((_, index) => used.some((column) => column.index === index));
  const width = widthOf(layout.header.cells);
  const lines: DataLines = {
    numbers: [],
    names: [],
    cells: {},
    labels: new Map(),
    misfits: new Map(),
    uneven: new Map(),
  };
  const shared = new Map<string, string>();
  const share = (cell: string): string => shared.get(cell) ?? (shared.set(cell, cell), cell);
  const comments: CsvLine[] = [];

  const limit = armIndex < 0 ? limits.tableLines : limits.logLines;
  const complete = eachLineBelow(layout, bytes, limit, complain, (line) => {
    const { number, cells } = line;
    const misfit = misfitOf(line, layout) ?? splitRate(line, layout, used);
    if (line.comment) return void (misfit || comments.push(line));
    const place = lines.numbers.push(number) - 1;
    const isName = (cell: string, index: number): boolean => !isUsed[index] && !!cell && !(index && isNumber(cell));
    lines.names.push(armIndex < 0 ? cells.filter(isName).join("\t") : share(cells[armIndex] ?? ""));
    for (const column of used) column.cells.push(cells[column.index] && share(cells[column.index]));
    const label = labelAmong(cells, isUsed);
    if (label) lines.labels.set(place, share(label));
    if (misfit) lines.misfits.set(place, share(misfit));
    if (widthOf(cells) !== width) lines.uneven.set(place, cells.find(Boolean)!);
    lines.uneven.delete(place - mostRemarks);
  });
  if (!complete) return;
  complainOfComments(comments, used, layout, complain);
  readNumbers(used, layout.separator).forEach((cells, position) => (lines.cells[used[position].role] = cells));
  return lines;
}

function usedColumns(layout: CsvLayout, columns: Columns, complain: Complain): UsedColumn[] | undefined {
  const outcomes = isLog(columns);
  const used = Object.entries(columns).flatMap(([role, name]): UsedColumn[] => {
    if (role === "arm" || typeof name === "number") return [];
    const index = columnOf(layout, name, complain);
    const counts = !isRateRole(role);
    const bounds = counts && !outcomes ? { whole: role === "trials", min: 0 } : { min: 0, max: 1 };
    return [
      { role: role as NumberRole, index, header: layout.header.cells[index], bounds, counts, outcomes, cells: [] },
    ];
  });
  const misnamed = used.find(({ counts, header }) => counts && isPercentHeader(header));
  if (!misnamed) return used;
  const message = `${quoted(misnamed.header)} holds no counts. Name it as \`rate\` or \`failureRate\` in \`columns\`.`;
  return complain(layout.header.number, message);
}

/** A percentage after the first cell is some other figure, and no quartile's label. */
function labelAmong(cells: string[], isUsed: boolean[]): string | undefined {
  let label: string | undefined;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (!summaryLabel.test(cell) || (cell.endsWith("%") && (index > 0 || isUsed[index]))) continue;
    if (totalLabel.test(cell)) return cell;
    label ??= cell;
  }
  return label;
}

/** The 05 of an unquoted 0,05 can spill into a column that is empty, and leave only a spare comma to show it. */
function splitRate({ cells }: CsvLine, { header, separator }: CsvLayout, used: UsedColumn[]): string | undefined {
  if (separator !== "," || cells.length <= header.cells.length) return;
  if (!used.some(({ counts, index }) => !counts && /^\d+,\d+%?$/.test(`${cells[index]},${cells[index + 1]}`))) return;
  return "a decimal comma seems to split its rate in two. Write a point, or quote it.";
}

/** "# 7" may be an arm's name as well as an arm that was taken out, and either guess could change the result. */
function complainOfComments(
  comments: CsvLine[],
  used: UsedColumn[],
  { separator }: CsvLayout,
  complain: Complain,
): void {
  const columns = used.map((column) => ({ ...column, cells: comments.map(({ cells }) => cells[column.index]) }));
  const numbers = readNumbers(columns, separator);
  comments.forEach(({ number, cells: [name] }, place) => {
    if (totalLabel.test(name) || numbers.some((cells) => cells[place].problem)) return;
    const fix = "To keep it, put its name in double quotes; to drop it, remove the line.";
    complain(number, `${quoted(name)} may be an arm, or one that is commented out. ${fix}`);
  });
}
