// Finds a file's separator and header. In CSV it looks only at the top, so that it is quick however long the file is.
import { greatest } from "d3-array";
import { perObject } from "../../engine/numerics/memoise";
import { limits, pastLimit } from "../limits";
import { folded, oneOf, quoted } from "../wording";
import { headerName } from "./columns";
import type { Complain } from "./complaints";
import { isJsonDocument, isJsonLines, keysOfLines, splitJsonLines } from "./json-lines";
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
import { isBlank, isNumber, isValue } from "./numbers";

export interface CsvLayout {
  separator: Separator | "json";
  header: CsvLine;
  /** The first lines below the header. */
  topLines: string[][];
}

interface Top {
  fault?: string;
  lines: Map<Separator, CsvLine[]>;
  likeliest?: CsvLayout;
}

const topBytes = 2 ** 19;
const mostTopLines = 1000;
const linesAboveHeader = 100;
const topOf = perObject(readTop);

/** The table that a file seems to hold, whatever its headers are called. */
export function likeliestLayout(bytes: Uint8Array): CsvLayout | undefined {
  return topOf(bytes).likeliest;
}

/** The layout whose header is wanted. `wanted` is given its cells as `headerName` leaves them. */
export function layoutOf(bytes: Uint8Array, wanted: (names: string[]) => boolean): CsvLayout | undefined {
  const { lines, likeliest } = topOf(bytes);
  const isWanted = ({ cells }: CsvLine): boolean => wanted(cells.map(headerName));
  // Any sentence splits at its spaces, so there a header counts only if a table stands below it.
  const isDelimited = delimiters.some((separator) => separator === likeliest?.separator);
  if (likeliest && !isDelimited && isWanted(likeliest.header)) return likeliest;
  const layouts = delimiters.flatMap((separator) => {
    const all = lines.get(separator) ?? [];
    const header = headerAmong(all, isWanted);
    return header ? [{ separator, header, topLines: cellsBelow(all, all.indexOf(header)) }] : [];
  });
  return greatest(layouts, ({ header }) => widthOf(header.cells));
}

/** These are mostly a title or the like, but a file that was sorted whole has arms there. */
export function linesAbove(bytes: Uint8Array, { separator, header }: CsvLayout): CsvLine[] {
  return separator === "json"
    ? []
    : topOf(bytes)
        .lines.get(separator)!
        .filter(({ number }) => number < header.number);
}

/** Says what a file has in place of the header that is wanted. */
export function complainOfHeader(
  bytes: Uint8Array,
  advice: string,
  complain: Complain,
  more?: Parameters<Complain>[2],
): undefined {
  const { fault, lines, likeliest } = topOf(bytes);
  if (fault) return complain(undefined, fault);
  const firstLines = delimiters.flatMap((separator) => lines.get(separator)?.slice(0, 5) ?? []);
  const header = likeliest?.header ?? greatest(firstLines, ({ cells }) => widthOf(cells));
  if (!header) return complain(undefined, `the file is empty. ${advice}`);
  const found = oneOf(header.cells.filter(Boolean), "and");
  const what = likeliest
    ? `the ${likeliest.separator === "json" ? "keys" : "headers"} are ${found}.`
    : header.cells.some(isNumber)
      ? "there is no header above these numbers. Add a line that names the columns."
      : widthOf(header.cells) > 1
        ? `this line has ${found}, but no table stands below it.`
        : `this line has only ${found}, with no numbers below it. Separate columns by commas, semicolons, tabs or spaces.`;
  return complain(header.number, `${what} ${advice}`, likeliest && more);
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
  return cells.reduce((width, cell) => width + (cell ? 1 : 0), 0);
}

function readTop(bytes: Uint8Array): Top {
  let text = csvText(bytes.subarray(0, topBytes));
  const lines: Top["lines"] = new Map();
  if (text.includes("\0")) return { lines, fault: "this is not text that can be read. Save it as “CSV UTF-8”." };
  if (isJsonDocument(text)) {
    return { lines, fault: "this is one JSON document. Write JSON Lines, with one object on each line, or CSV." };
  }
  if (isJsonLines(text)) {
    const header = { number: 1, cells: keysOfLines(csvText(bytes)), comment: false };
    if (header.cells.length === 0) return { lines, fault: "no line is one whole JSON object, as in JSON Lines." };
    const topLines: string[][] = [];
    splitJsonLines(text.split("\n", mostTopLines).join("\n"), header.cells, (_, cells) => topLines.push(cells));
    return { lines, likeliest: { separator: "json", header, topLines } };
  }
  if (bytes.length > topBytes) {
    if (!text.includes("\n")) return { lines, fault: pastLimit(limits.lineLength, "its first line") };
    text = text.slice(0, text.lastIndexOf("\n"));
  }
  for (const separator of separators) {
    const found: CsvLine[] = [];
    splitLines(text, separator, (line) => found.push(line) < mostTopLines);
    lines.set(separator, found);
  }
  const ofValues = bestOf(separators.flatMap((separator) => tablesOfValues(lines.get(separator)!, separator)));
  const ofWords = bestOf(delimiters.flatMap((separator) => tableOfWords(lines.get(separator)!, separator) ?? []));
  const lengthOf = (layout?: CsvLayout): number => layout?.topLines.length ?? 0;
  return { lines, likeliest: lengthOf(ofWords) > 2 * lengthOf(ofValues) ? ofWords : ofValues };
}

/** Prose has many words, so a header is judged first by the lines that fit below it. */
function bestOf(layouts: CsvLayout[]): CsvLayout | undefined {
  const most = Math.max(...layouts.map(({ topLines }) => topLines.length));
  const fitting = layouts.filter(({ topLines }) => topLines.length > most / 2);
  const delimited = fitting.filter(({ separator, header }) => !isSpaced(separator) && widthOf(header.cells) > 1);
  return greatest(delimited.length > 0 ? delimited : fitting, ({ header }) => widthOf(header.cells));
}

const cellsBelow = (lines: CsvLine[], index: number): string[][] =>
  lines.slice(index + 1).flatMap(({ cells, comment }) => (comment ? [] : [cells]));

/** A header's only numbers are years, or percentiles such as 50% above other figures. */
function mayBeHeader({ number, cells }: CsvLine, next: string[] = []): boolean {
  const isHeading = (cell: string, index: number): boolean =>
    !isNumber(cell) || /^(19|20)\d\d$/.test(cell) || (cell.endsWith("%") && next[index]?.endsWith("%") === false);
  // A line of units has dashes for the columns that have none.
  return number <= linesAboveHeader && cells.every(isHeading) && !cells.includes("-");
}

/** Each line of words that has lines of values below it, as wide as itself. */
function tablesOfValues(lines: CsvLine[], separator: Separator): CsvLayout[] {
  const hasValues = lines.map(({ cells, comment }) => !comment && cells.some(isValue));
  return lines.slice(0, linesAboveHeader).flatMap((line, index) => {
    const next = lines.findIndex(({ comment }, place) => place > index && !comment);
    if (!hasValues[next] || !mayBeHeader(line, lines[next].cells)) return [];
    const below = isSpaced(separator)
      ? lines.filter((_, place) => place > index && hasValues[place]).map(({ cells }) => cells)
      : cellsBelow(lines, index);
    if (isRecord(line.cells, below)) return [];
    const header = { ...line, cells: headerCells(line, below, separator) };
    const width = header.cells.length;
    const topLines = isSpaced(separator)
      ? below.map((cells) => withNameJoined(cells, width)).filter(({ length }) => length === width)
      : linesThatFit(header, below);
    return topLines.length > 0 ? [{ separator, header, topLines }] : [];
  });
}

/** A log may have no number at its top, or none at all. Its header is the first of its widest lines. */
function tableOfWords(lines: CsvLine[], separator: Separator): CsvLayout | undefined {
  const headers = lines.filter((line, index) => !line.comment && mayBeHeader(line, lines[index + 1]?.cells));
  const header = greatest(headers, ({ cells }) => widthOf(cells));
  if (!header || widthOf(header.cells) < 2) return;
  const below = cellsBelow(lines, lines.indexOf(header));
  const topLines = linesThatFit(header, below);
  return topLines.length > 0 && !isRecord(header.cells, below) ? { separator, header, topLines } : undefined;
}

function linesThatFit(header: CsvLine, lines: string[][]): string[][] {
  const width = widthOf(header.cells);
  return lines.filter((cells) => cells.length >= width && widthOf(cells.slice(header.cells.length)) === 0);
}

/** Whether a line is one of those below it, as its cells come again in their columns. A header only comes again whole. */
function isRecord(cells: string[], below: string[][]): boolean {
  const others = below.filter(
    (line) => line.length === cells.length && line.some((cell, index) => cell !== cells[index]),
  );
  return cells.some((cell, index) => !isBlank(cell) && !isNumber(cell) && others.some((line) => line[index] === cell));
}

/**
 * A header loses the mark of a comment, and gains an empty cell above the names of rows, for which R and pandas print
 * none.
 */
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
    if (String(line.cells) === String(header?.cells)) break;
    if (isWanted(line)) header = line;
    else if (header && line.cells.some((cell) => /^[.,]?\d/.test(cell))) break;
  }
  return header;
}
