// Finds a file's separator and header. It looks only at the top, so that it is quick however long the file is.
import { greatest } from "d3-array";
import { perObject } from "../../engine/numerics/memoise";
import { limits, pastLimit } from "../limits";
import { folded, oneOf, quoted } from "../wording";
import { headerName } from "./columns";
import type { Complain, Remedy } from "./complaints";
import {
  type CsvLine,
  csvText,
  delimiters,
  isSpaced,
  type Separator,
  separators,
  splitLines,
  withNameJoined,
} from "./lines";
import { isNumber, isOutcomeWord } from "./numbers";

export interface CsvLayout {
  separator: Separator;
  header: CsvLine;
}

/** A layout with the first lines below its header. */
export interface CsvSample extends CsvLayout {
  lines: string[][];
}

interface Top {
  fault?: string;
  lines: Map<Separator, CsvLine[]>;
  likeliest?: CsvSample;
}

const topBytes = 2 ** 19;
const topLines = 1000;
const linesAboveHeader = 100;
const topOf = perObject(readTop);

/** The table that a file seems to hold, whatever its headers are called. */
export function sampleOf(bytes: Uint8Array): CsvSample | undefined {
  return topOf(bytes).likeliest;
}

/** The layout whose header is wanted. `wanted` is given its cells as `headerName` leaves them. */
export function layoutOf(bytes: Uint8Array, wanted: (names: string[]) => boolean): CsvLayout | undefined {
  const { lines, likeliest } = topOf(bytes);
  const isWanted = ({ cells }: CsvLine): boolean => wanted(cells.map(headerName));
  // Any sentence splits at its spaces, so there a header counts only if a table stands below it.
  if (likeliest && isSpaced(likeliest.separator) && isWanted(likeliest.header)) return likeliest;
  const layouts = delimiters.flatMap((separator) => {
    const header = headerAmong(lines.get(separator) ?? [], isWanted);
    return header ? [{ separator, header }] : [];
  });
  return greatest(layouts, ({ header }) => widthOf(header.cells));
}

/** Says what a file has in place of the header that is wanted. */
export function complainOfHeader(bytes: Uint8Array, advice: string, complain: Complain, remedy?: Remedy): undefined {
  const { fault, lines, likeliest } = topOf(bytes);
  if (fault) return complain(undefined, fault);
  const firstLines = delimiters.flatMap((separator) => lines.get(separator)!.slice(0, 5));
  const header = likeliest?.header ?? greatest(firstLines, ({ cells }) => widthOf(cells));
  if (!header) return complain(undefined, `the file is empty. ${advice}`);
  const found = oneOf(header.cells.filter(Boolean), "and");
  const what = likeliest
    ? `the headers are ${found}.`
    : header.cells.some(isNumber)
      ? "there is no header above these numbers. Add a line that names the columns."
      : `no header stands above any numbers; this line has ${found}. Separate columns by commas, semicolons, tabs or spaces.`;
  return complain(header.number, `${what} ${advice}`, likeliest && remedy);
}

/** Where a column is, or -1. Two columns of that name are a problem, but "lost %" yields to "lost". */
export function columnOf({ header }: CsvLayout, name: string, complain?: Complain): number {
  const alike =
    [folded, headerName]
      .map((plain) => header.cells.flatMap((cell, index) => (cell && plain(cell) === plain(name) ? index : [])))
      .find(({ length }) => length > 0) ?? [];
  if (alike.length > 1) {
    complain?.(header.number, `${alike.length} columns could be ${quoted(name)}. Rename or remove all but one.`);
  }
  return alike[0] ?? -1;
}

export function widthOf(cells: string[]): number {
  return cells.filter(Boolean).length;
}

function readTop(bytes: Uint8Array): Top {
  let text = csvText(bytes.subarray(0, topBytes));
  const lines: Top["lines"] = new Map();
  if (text.includes("\0")) return { lines, fault: "this is not text that can be read. Save it as “CSV UTF-8”." };
  if (bytes.length > topBytes) {
    if (!text.includes("\n")) return { lines, fault: pastLimit(limits.lineLength, "its first line") };
    text = text.slice(0, text.lastIndexOf("\n"));
  }
  for (const separator of separators) {
    const found: CsvLine[] = [];
    splitLines(text, separator, (line) => found.push(line) < topLines);
    lines.set(separator, found);
  }
  const samples = separators.flatMap((separator) => samplesAmong(lines.get(separator)!, separator));
  // Prose has many words, so a header is judged first by the lines that fit below it.
  const most = Math.max(...samples.map((sample) => sample.lines.length));
  const fitting = samples.filter((sample) => sample.lines.length > most / 2);
  const delimited = fitting.filter(({ separator, header }) => !isSpaced(separator) && widthOf(header.cells) > 1);
  return {
    lines,
    likeliest: greatest(delimited.length > 0 ? delimited : fitting, ({ header }) => widthOf(header.cells)),
  };
}

const isValue = (cell: string): boolean => isNumber(cell) || isOutcomeWord(cell);

/** Each line of words that has lines of values below it, as wide as itself. */
function samplesAmong(lines: CsvLine[], separator: Separator): CsvSample[] {
  const hasValues = lines.map(({ cells, comment }) => !comment && cells.some(isValue));
  return lines.flatMap((line, index) => {
    if (line.number > linesAboveHeader || line.cells.some((cell) => isNumber(cell) && !/^(19|20)\d\d$/.test(cell)))
      return [];
    const next = lines.findIndex(({ comment }, place) => place > index && !comment);
    if (!hasValues[next] || (hasValues[index] && hasValues[index - 1])) return [];
    const below = lines.filter((_, place) => place > index && hasValues[place]).map(({ cells }) => cells);
    const header = { ...line, cells: headerCells(line, below, separator) };
    const width = header.cells.length;
    const fit = isSpaced(separator)
      ? below.map((cells) => withNameJoined(cells, width)).filter(({ length }) => length === width)
      : below.filter((cells) => cells.length >= widthOf(header.cells) && widthOf(cells.slice(width)) === 0);
    return fit.length > 0 ? [{ separator, header, lines: fit }] : [];
  });
}

/** Without the mark of a comment, and with an empty cell above the names of rows, for which R and pandas print none. */
function headerCells({ cells, comment }: CsvLine, below: string[][], separator: Separator): string[] {
  const names = comment ? cells.with(0, cells[0].slice(1).trim()) : cells;
  const isNumbered = below.slice(0, 2).every(([first], index) => Number(first) === Number(below[0][0]) + index);
  const hasRowNames =
    isSpaced(separator) && below.every((line) => line.length > names.length && (isNumbered || isNumber(line.at(-1)!)));
  return hasRowNames ? ["", ...names] : names;
}

/** A title such as "Rate, by link" can pass for a header, so the last one before the numbers start is taken. */
function headerAmong(lines: CsvLine[], isWanted: (line: CsvLine) => boolean): CsvLine | undefined {
  let header: CsvLine | undefined;
  for (const line of lines) {
    if (line.number > linesAboveHeader) break;
    if (isWanted(line)) header = line;
    else if (header && line.cells.some((cell) => /^[.,]?\d/.test(cell))) break;
  }
  return header;
}
