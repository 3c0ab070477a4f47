// The lines that a prior asks for, with their names and their numbers.
import { memoise } from "../../engine/numerics/memoise";
import { counted } from "../../text/numbers";
import { advice, quoted } from "../wording";
import { type DataQuery, headersOf, isLog, isRateRole, isTest, type NumberRole } from "./columns";
import { type Complain, unreadable, wrongEncoding } from "./complaints";
import { cellsUnder, type DataTable, onlyLines } from "./data-table";
import { columnOf } from "./layout";
import { comparable, hasBounds, type LineTest, passes, valuesNamedBy } from "./line-tests";
import type { CsvLine } from "./lines";
import { bestNames, columnsOfNames, type NameColumn } from "./names";
import { inQuotes, noteOn } from "./notes";
import {
  endsBefore,
  exactCell,
  isBlank,
  isNumber,
  isPercentHeader,
  isValue,
  type NumberCell,
  type NumberColumn,
  numbersAsWritten,
  readNumbers,
} from "./numbers";
import { totalLabel } from "./summary-words";

/** Each array has an entry for each line. A line's place is its index in them. */
export interface DataLines extends Pick<DataTable, "numbers" | "totalLabels" | "misfits"> {
  /** A line with no name has an empty text here. */
  names: string[];
  /** Without `arm`, the names were chosen from these columns. */
  nameColumns: NameColumn[];
  cells: Partial<Record<NumberRole, NumberCell[]>>;
  /** The text below the table, which is not among these lines. */
  remarks: CsvLine[];
  notes: string[];
}

type UsedColumn = Omit<NumberColumn, "cells"> & { role: NumberRole; index: number };

const [zero, one] = [exactCell(0), exactCell(1)];

/** `query` has its columns in full. */
export function dataLinesOf(whole: DataTable, query: DataQuery, complain: Complain): DataLines | undefined {
  const { layout, totalLabels } = whole;
  const { columns, where } = query;
  for (const header of headersOf(query)) columnOf(layout, header, complain);
  const used = usedColumns(whole, query, complain);
  if (!used) return;
  const remarks = remarksBelow(whole, used, columns.arm);
  let table = remarks.length > 0 ? onlyLines(whole, (place) => whole.numbers[place] < remarks[0].number) : whole;
  const misfits = new Map([...table.misfits, ...splitRates(table, used)]);
  const notes: string[] = [];
  const apply = (subject: string, test: LineTest): boolean[] | undefined =>
    linesPassing(table, subject, test, { misfits, notes }, complain);

  if (where) {
    const { numbers } = table;
    const passing = apply("the test in `where`", where);
    if (!passing) return;
    // The cells of a line that does not fit may be under the wrong headers, so it stays, to be reported.
    table = onlyLines(table, (place) => passing[place] || misfits.has(numbers[place]));
    const dropped = numbers.length - table.numbers.length;
    if (dropped > 0) notes.push(`left out ${counted(dropped, "line")} by “where”.`);
  }
  const cells: DataLines["cells"] = {};
  const written = used.map((column) => ({ ...column, cells: table.columns.get(column.index)! }));
  readNumbers(written, layout.separator).forEach((column, position) => (cells[used[position].role] = column));
  for (const [role, source] of Object.entries(columns)) {
    if (!isTest(source)) continue;
    const passing = apply(`the test in \`${role}\`${where ? ", of those that `where` keeps" : ""}`, source);
    if (!passing) return;
    cells[role as NumberRole] = passing.map((passed) => (passed ? one : zero));
  }
  complainOfComments(table, used, complain);
  notes.push(...noteOnLinesOutside(table, used), ...noteOnBareRates(table.numbers, cells, used));

  const nameColumns = columns.arm ? [] : nameColumnsOf(table, used, query);
  if (columns.arm && !isDecoded(table, columns.arm, complain)) return;
  const names = columns.arm
    ? cellsUnder(table, columns.arm).map(memoise((cell: string | undefined) => nameIn(cell).normalize()))
    : (bestNames(nameColumns)?.names ?? table.numbers.map(() => ""));
  return { numbers: table.numbers, names, nameColumns, cells, totalLabels, misfits, remarks, notes };
}

// The pattern spares a long log the slower check.
const isWordy = (cell = ""): boolean => !/^[\d.]+$/.test(cell) && !isBlank(cell) && !isNumber(cell);

const nameIn = (cell = ""): string => (isBlank(cell) ? "" : cell);

function nameColumnsOf(table: DataTable, used: UsedColumn[], { where = {} }: DataQuery): NameColumn[] {
  const { layout, columns } = table;
  // A column in which `where` picks one value, such as "Total", names no line.
  const picked = Object.keys(where).flatMap((header) =>
    typeof where[header] === "string" ? columnOf(layout, header) : [],
  );
  return columnsOfNames(layout)
    .filter((index) => !picked.includes(index) && used.every((column) => column.index !== index))
    .map((index) => ({ header: layout.header.cells[index], names: columns.get(index)!.map(nameIn) }));
}

function usedColumns({ layout }: DataTable, { columns }: DataQuery, complain: Complain): UsedColumn[] | undefined {
  const used = Object.entries(columns).flatMap(([role, name]): UsedColumn[] => {
    if (role === "arm" || typeof name !== "string") return [];
    const index = columnOf(layout, name);
    const counts = !isRateRole(role);
    const outcomes = isLog(columns) && role !== "weight";
    const bounds = counts && !outcomes ? { whole: role === "trials" || role === "weight", min: 0 } : { min: 0, max: 1 };
    return [{ role: role as NumberRole, index, header: layout.header.cells[index], bounds, counts, outcomes }];
  });
  const misnamed = used.find(({ counts, header }) => counts && isPercentHeader(header));
  if (!misnamed) return used;
  const message = `${quoted(misnamed.header)} holds no counts. Name it as \`rate\` or \`failureRate\` in \`columns\`.`;
  return complain(layout.header.number, message);
}

/**
 * Whether each line passes. It adds the lines that are too short to tell to `misfits`, and any likely slip to
 * `notes`.
 */
function linesPassing(
  table: DataTable,
  subject: string,
  test: LineTest,
  { misfits, notes }: Pick<DataLines, "misfits" | "notes">,
  complain: Complain,
): boolean[] | undefined {
  const passing = table.numbers.map(() => true);
  let slip = "";
  for (const [header, part] of Object.entries(test)) {
    if (!isDecoded(table, header, complain)) return;
    const cells = cellsUnder(table, header);
    const numberIn = numbersAsWritten(cells, header, table.layout.separator, (cell, problem) =>
      complain(table.numbers[cells.indexOf(cell)], problem),
    );
    const holds = memoise((text: string) => passes({ text, number: () => numberIn(text) }, part));
    const tooShort = endsBefore(header);
    cells.forEach((cell, place) => {
      if (cell === undefined) misfits.set(table.numbers[place], tooShort);
      passing[place] &&= holds(cell ?? "");
    });
    const wordy = hasBounds(part) ? cells.filter(isWordy) : [];
    if (wordy.length > 0) {
      const which = `${counted(wordy.length, "cell")} under ${inQuotes(header)}, such as ${inQuotes(wordy[0]!)},`;
      notes.push(`took ${which} as no number, and so as outside the test's bounds.`);
    }
    const words = valuesNamedBy(part).filter((value): value is string => typeof value === "string" && value !== "");
    const values = words.length > 0 ? [...new Set(cells)].filter((cell): cell is string => !!cell) : [];
    const present = new Set(values.map(comparable));
    for (const word of words.filter((word) => !present.has(comparable(word)))) {
      notes.push(`no line in use has ${inQuotes(word)} under ${inQuotes(header)}.`);
      slip ||= ` None has ${quoted(word)} under ${quoted(header)}${values.length > 0 ? `: ${advice(word, values)}` : "."}`;
    }
  }
  return passing.includes(true) ? passing : complain(undefined, `no line passes ${subject}.${slip}`);
}

/** Texts that could not be decoded may look alike, which would merge arms, or fail a test that they should pass. */
function isDecoded(table: DataTable, header: string, complain: Complain): true | undefined {
  const place = cellsUnder(table, header).findIndex((cell) => cell?.includes(unreadable));
  return place < 0 || complain(table.numbers[place], wrongEncoding);
}

/** Text below the table, such as "Source: …" or "(6 rows)". */
function remarksBelow(table: DataTable, used: UsedColumn[], arm: string | undefined): CsvLine[] {
  const { layout, numbers, unevenEnd, misfits } = table;
  const armIndex = arm === undefined ? -1 : columnOf(layout, arm);
  const isRemark = ({ number, cells }: CsvLine): boolean => {
    const values = used.filter(({ index }) => isValue(cells[index])).length;
    if (number === numbers[0] || (values > 0 && (values === used.length || !misfits.has(number)))) return false;
    const name = cells[armIndex];
    if (name && numbers[table.columns.get(armIndex)!.indexOf(name)] < number) return false;
    return cells.length !== layout.header.cells.length || /\p{L}.*[\s:.)]/u.test(cells.find(Boolean)!.slice(0, 200));
  };
  if (layout.separator === "json") return [];
  return unevenEnd.slice(unevenEnd.findLastIndex((line) => !isRemark(line)) + 1);
}

/** The 05 of an unquoted 0,05 can spill into a column that is empty, and leave only a spare comma to show it. */
function splitRates({ layout, overlong }: DataTable, used: UsedColumn[]): [number, string][] {
  const isSplit = (cells: string[]): boolean =>
    used.some(({ counts, index }) => !counts && /^\d+,\d+%?$/.test(`${cells[index]},${cells[index + 1]}`));
  return [...(layout.separator === "," ? overlong : [])]
    .filter(([, cells]) => isSplit(cells))
    .map(([number]) => [number, "a decimal comma seems to split its rate in two. Write a point, or quote it."]);
}

/** "# 7" may be an arm's name as well as an arm that was taken out, and either guess could change the result. */
function complainOfComments({ comments, layout }: DataTable, used: UsedColumn[], complain: Complain): void {
  const columns = used.map((column) => ({ ...column, cells: comments.map(({ cells }) => cells[column.index]) }));
  const numbers = readNumbers(columns, layout.separator);
  comments.forEach(({ number, cells }, place) => {
    const isShort = used.length === 0 && cells.length < layout.header.cells.length;
    if (isShort || totalLabel.test(cells[0]) || numbers.some((column) => column[place].problem)) return;
    const fix = "To keep it, put its name in double quotes; to drop it, remove the line.";
    complain(number, `${quoted(cells[0])} may be an arm, or one that is commented out. ${fix}`);
  });
}

/** A line above the header or commented out is never an arm, but one that has an arm's figures is not lost in silence. */
function noteOnLinesOutside({ aboveHeader, comments, layout }: DataTable, used: UsedColumn[]): string[] {
  const hasFigures = ({ cells }: CsvLine): boolean =>
    cells.length === layout.header.cells.length &&
    (used.length > 0 ? used.some(({ index }) => isValue(cells[index])) : cells.every(Boolean));
  const lines = [...aboveHeader, ...comments].filter(hasFigures);
  return noteOn(
    lines.map(({ number, cells }) => ({ line: number, name: cells.find(Boolean)! })),
    (lines) => `left out ${lines} with figures, above the header or commented out`,
  );
}

/** Among 0.5% and 1.2%, a bare 0.8 is read as 80%, though its sign may only have been forgotten. */
function noteOnBareRates(numbers: number[], cells: DataLines["cells"], used: UsedColumn[]): string[] {
  return used.flatMap(({ role, header, counts }) => {
    const column = cells[role]!;
    if (counts || isPercentHeader(header) || !column.some(({ text }) => text?.endsWith("%"))) return [];
    const bare = column.flatMap(({ text = "", value }, place) =>
      value > 0 && !/[%％]/.test(text) ? { line: numbers[place], name: text } : [],
    );
    return noteOn(bare, (lines) => `took the rate as a fraction of 1 on ${lines} with no % among percentages`);
  });
}
