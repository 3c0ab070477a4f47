// What the lines of a file are called, where `columns` has no `arm`.
import { least } from "d3-array";
import { headerName } from "./columns";
import type { CsvLayout } from "./layout";
import { isBlank, isNumber } from "./numbers";
import { isIdHeader, rankFor } from "./vocabulary";

export interface NameColumn {
  header: string;
  /** A line with no name has an empty text here. */
  names: string[];
}

const holdsNumbers = (cells: (string | undefined)[]): boolean =>
  cells.filter((cell) => cell && isNumber(cell)).length > cells.filter((cell) => cell && !isBlank(cell)).length / 2;

/**
 * The columns that could hold names. Numbers could only come first or be headed as names, for others are
 * measurements.
 */
export function columnsOfNames({ header, topLines }: CsvLayout): number[] {
  const mayHoldNames = (cell: string, index: number): boolean =>
    index === 0 || isIdHeader(cell) || headerName(cell) === "arm" || !holdsNumbers(topLines.map((line) => line[index]));
  return header.cells.flatMap((cell, index) => (mayHoldNames(cell, index) ? index : []));
}

/** The column headed "arm", or else the one that best tells lines apart, with text before numbers. */
export function bestNames(columns: NameColumn[]): NameColumn | undefined {
  const scored = columns
    .filter(({ names }) => names.some(Boolean))
    .map((column) => ({
      column,
      isArm: Number(headerName(column.header) === "arm"),
      distinct: new Set(column.names).size,
      isText: Number(!holdsNumbers(column.names.slice(0, 100))),
      rank: Math.min(100, rankFor("arm", column.header)),
    }));
  return least(scored, (a, b) => b.isArm - a.isArm || b.distinct - a.distinct || b.isText - a.isText || a.rank - b.rank)
    ?.column;
}

/**
 * Arms keep their own names if those all differ. Otherwise each takes all its line's words, and if need be its
 * number.
 */
export function distinctArmNames(arms: { name: string; line: number; place: number }[], all: NameColumn[]): string[] {
  const areDistinct = (names: string[]): boolean => names.every(Boolean) && new Set(names).size === names.length;
  const own = arms.map(({ name }) => name);
  if (areDistinct(own)) return own;
  const words = arms.map(({ place }) => all.flatMap(({ names }) => names[place] || []).join(" "));
  return areDistinct(words) ? words : arms.map(({ line }, arm) => `${words[arm]} line ${line}`.trim());
}
