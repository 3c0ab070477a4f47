import { once } from "../../engine/numerics/memoise";
import { type Bounds, describeBounds, fits } from "../shapes/scalars";
import { quoted } from "../wording";

export interface WrittenNumber {
  value: number;
  /** The rounding is half the last digit that was written. */
  rounding: number;
}

/** What a cell holds. Its value is NaN if that is no number. */
export interface NumberCell extends WrittenNumber {
  /** A cell is undefined where its line ends before the column. */
  text?: string;
  /** These are all the numbers that the cell could be, within the column's bounds or not. */
  readings: WrittenNumber[];
  /** Says why the column cannot take the cell. */
  problem?: () => string;
}

export interface NumberColumn {
  header: string;
  bounds: Bounds;
  /** Whether the column's numbers are whole unless shown not to be, so that 1,200 is no fraction. */
  counts?: boolean;
  /** Whether each cell is the outcome of one trial, and so may be a word such as yes. */
  outcomes?: boolean;
  /** A cell is undefined where its line ends before the column. */
  cells: (string | undefined)[];
}

/** The patterns of a number with a decimal point, and with a decimal comma. Thousands may be marked off. */
const patterns = [
  ["\\.", ","],
  [",", "."],
].map(
  ([decimal, group]) =>
    new RegExp(
      `^([-+]?)([1-9]\\d{0,2}(?:[${group}\\s'’]\\d{3})+|\\d*)(?:${decimal}(\\d*))?(?:e([-+]?\\d{1,3}))?\\s?(%?)$`,
      "i",
    ),
);

interface Candidate extends WrittenNumber {
  decimalMark: "." | ",";
}

export function isPercentHeader(cell: string): boolean {
  return /%|percent(?!ile)|pct(?![a-z])/i.test(cell);
}

/** Spreadsheets write true and false in their own language, and databases as t and f. 1,000 may be a thousand. */
export function truthOf(cell: string): boolean | undefined {
  if (/^(true|t|yes|y|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i.test(cell)) return true;
  if (/^(false|f|no|n|falsch|faux|falso|onwaar)$/i.test(cell)) return false;
  const value = /^[01]/.test(cell) && !/^1[.,]000$/.test(cell) ? Number(cell.replace(",", ".")) : NaN;
  return value === 0 || value === 1 ? value === 1 : undefined;
}

export const isBlank = (cell: string): boolean => /^[-–—]*$/.test(cell);

/** How exports write a figure that does not exist. */
export const isMissing = (cell: string): boolean => isBlank(cell) || /^(#?n\/?a|nan|null|none)$/i.test(cell);

export function exactCell(value: number): NumberCell {
  return { text: String(value), value, rounding: 0, readings: [{ value, rounding: 0 }] };
}

export function isNumber(cell: string): boolean {
  return /[\d０-９]/.test(cell) && candidatesIn(cell).length > 0;
}

/** Whether a cell is a number, or an outcome such as yes. */
export const isValue = (cell = ""): boolean => isNumber(cell) || truthOf(cell) !== undefined;

export const endsBefore = (header: string): string =>
  `this line ends before the column ${quoted(header)}. If it is a note, remove it.`;

/** Drops the marks in '5 or ="5" by which a spreadsheet keeps a number as text, and makes wide digits plain. */
function plain(cell: string): string {
  return cell
    .replace(/^'|^="|"$/g, "")
    .replace("−", "-")
    .replace(/[％-９]+/g, (fullWidth) => fullWidth.normalize("NFKC"));
}

function candidatesIn(cell: string, inPercent = false): Candidate[] {
  const text = plain(cell);
  return patterns.flatMap((pattern, index) => {
    const [, sign, whole, decimals = "", exponent = "0", percent] = pattern.exec(text) ?? [];
    if (!whole && !decimals) return [];
    // Moving the exponent gives 7% the very bits of 0.07, which dividing would not.
    const power = Number(exponent) - decimals.length - (percent || inPercent ? 2 : 0);
    const value = Number(`${sign}${whole.replace(/\D/g, "")}${decimals}e${power}`) + 0;
    const rounding = power < 0 ? 0.5 / 10 ** -power : 0.5 * 10 ** power;
    return { value, rounding, decimalMark: index === 0 ? "." : "," };
  });
}

/** Each distinct cell of a column, with the numbers that it could be, and those of them that the column allows. */
function distinctCells(column: NumberColumn): { text?: string; all: Candidate[]; allowed: Candidate[] }[] {
  const inPercent = isPercentHeader(column.header);
  const cells = [...new Set(column.cells)].map((text) => {
    const truth = column.outcomes ? truthOf(text ?? "") : undefined;
    const all = candidatesIn(truth === undefined ? (text ?? "") : String(Number(truth)), inPercent);
    const isPercentage = column.counts && text?.endsWith("%");
    return { text, all, allowed: isPercentage ? [] : all.filter(({ value }) => fits(value, column.bounds)) };
  });
  if (!column.counts) return cells;
  const isWhole = ({ value }: Candidate): boolean => Number.isInteger(value);
  const marksOfFractions = new Set(cells.map(({ allowed }) => !allowed.some(isWhole) && allowed[0]?.decimalMark));
  for (const cell of cells.filter(({ allowed }) => allowed.some(isWhole))) {
    cell.allowed = cell.allowed.filter((number) => isWhole(number) || marksOfFractions.has(number.decimalMark));
  }
  return cells;
}

/**
 * The cells of some columns, from the first line to the last. Cells that read alike are one object.
 * A cell such as 1.250 can be read two ways. Its column's bounds settle that, or else the other cells, or the separator.
 */
export function readNumbers(columns: NumberColumn[], separator: string): NumberCell[][] {
  const distinct = columns.map(distinctCells);
  const marks = new Set(distinct.flat().flatMap(({ allowed }) => (allowed.length === 1 ? allowed[0].decimalMark : [])));
  if (marks.size === 0 && impliesPoint(separator)) marks.add(".");
  const [settled] = marks.size === 1 ? marks : [];
  return columns.map((column, position) => {
    const byText = new Map<string | undefined, NumberCell>();
    for (const { text, all, allowed } of distinct[position]) {
      const twoWays = allowed.length === 2 && allowed[0].value !== allowed[1].value;
      const number = twoWays ? allowed.find(({ decimalMark }) => decimalMark === settled) : allowed[0];
      const { value, rounding } = number ?? all[0] ?? { value: NaN, rounding: 0 };
      const problem = number ? undefined : () => describeBadCell(text, column, allowed);
      byText.set(text, { text, value, rounding, readings: all, problem });
    }
    return column.cells.map((text) => byText.get(text)!);
  });
}

/**
 * Reads cells of a column one at a time, whatever its header, and gives NaN for one that is no number.
 * Where a cell can be read two ways, the first cell that cannot settles it, or else the separator.
 */
export function numbersAsWritten(
  cells: (string | undefined)[],
  header: string,
  separator: string,
  complain: (cell: string, problem: string) => void,
): (cell: string) => number {
  const mark = once(() => {
    const plainCell = cells.find((cell = "") => /[.,]/.test(cell) && candidatesIn(cell).length === 1);
    return plainCell ? candidatesIn(plainCell)[0].decimalMark : impliesPoint(separator) ? "." : "";
  });
  let hasComplained = false;
  return (cell) => {
    if (/^\d+$/.test(cell)) return Number(cell);
    const all = candidatesIn(cell);
    if (all.length < 2 || all[0].value === all[1].value) return all[0]?.value ?? NaN;
    if (!mark() && !hasComplained) complain(cell, describeBadCell(cell, { header, bounds: {}, cells }, all));
    hasComplained = !mark();
    return all.find(({ decimalMark }) => decimalMark === mark())?.value ?? NaN;
  };
}

const impliesPoint = (separator: string): boolean => separator === "," || separator === "json";

function describeBadCell(cell: string | undefined, column: NumberColumn, allowed: WrittenNumber[]): string {
  const { bounds, counts } = column;
  const header = quoted(column.header);
  if (cell === undefined) return endsBefore(column.header);
  if (!cell) return `the cell under ${header} is empty. Fill it in, with 0 if it means none, or remove the line.`;
  if (allowed.length > 1) {
    return `${quoted(cell)} under ${header} could be ${allowed[0].value} or ${allowed[1].value}. Write it without a thousands mark, or with another number of decimals.`;
  }
  const mayBePercent = !counts && bounds.max === 1 && fits(Number(cell.replace(",", ".")), { min: 1, max: 100 });
  const fix = mayBePercent
    ? "For percentages, put % after each number or at the end of the header."
    : "Fix it, or remove the line.";
  return `${quoted(cell)} under ${header} is not ${describeBounds(bounds)}. ${fix}`;
}
