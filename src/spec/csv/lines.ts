// Splits text into lines of cells.
import Papa from "papaparse";
import { decodeText } from "../../text/decode";
import { isNumber, isValue } from "./numbers";

export interface CsvLine {
  /** Lines are numbered from 1, as an editor counts them. */
  number: number;
  cells: string[];
  /** Whether the line starts with `#` and a space, outside quotes. */
  comment: boolean;
}

/** The first delimiter wins a tie, so that the 0,5 of a file with one column stays whole. */
export const delimiters = [";", "\t", "|", ","] as const;

/** What a cell is where spaces separate: two or more in a row, as in aligned columns, or any. */
const spacedCells = {
  gaps: /"([^"]*)"|\S+(?: \S+)*/g,
  spaces: /"([^"]*)"|(?:^\s*# +)?\S+/g,
};

export type Separator = (typeof delimiters)[number] | keyof typeof spacedCells;
export const separators = [...delimiters, ...Object.keys(spacedCells)] as Separator[];

export function isSpaced(separator: string): separator is keyof typeof spacedCells {
  return separator in spacedCells;
}

/** A spreadsheet may export a million empty rows at the end, which should not count towards a limit. */
export function csvText(bytes: Uint8Array): string {
  const text = decodeText(bytes).replace(/\r\r?\n|\r/g, "\n");
  const filler = new Set([...delimiters, " ", "\n"]);
  let end = text.length;
  while (end > 0 && filler.has(text[end - 1])) end--;
  const lineEnd = text.indexOf("\n", end);
  return lineEnd < 0 ? text : text.slice(0, lineEnd);
}

/** Visits each line until `visit` returns false, and returns the number of that line. */
export function eachTextLine(text: string, visit: (line: string, number: number) => boolean): number | undefined {
  for (let number = 1, start = 0; start < text.length; number++) {
    const lineEnd = text.indexOf("\n", start);
    const end = lineEnd < 0 ? text.length : lineEnd;
    if (!visit(text.slice(start, end), number)) return number;
    start = end + 1;
  }
}

/** A rule such as `-----+---` is as good as nothing. */
const holdsAnything = (cell: string): boolean => cell !== "" && !/^[-=+:]{3,}$/.test(cell);

/** Visits the lines that hold anything, until `visit` returns false. Returns the first line with an unclosed quote. */
export function splitLines(text: string, separator: Separator, visit: (line: CsvLine) => unknown): number | undefined {
  const take = (number: number, firstCharacter: string, cells: string[]): boolean =>
    !cells.some(holdsAnything) ||
    visit({ number, cells, comment: firstCharacter !== '"' && /^#\s/.test(cells[0]) }) !== false;

  if (isSpaced(separator)) {
    const cellsOf = (line: string): string[] =>
      Array.from(line.matchAll(spacedCells[separator]), ([cell, inQuotes]) => (inQuotes ?? cell).trim());
    return void eachTextLine(text, (line, number) => take(number, line[0], cellsOf(line)));
  }

  let [number, start] = [1, 0];
  let badQuote: number | undefined;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    // The fast mode splits the whole text at once, however little of it is wanted.
    fastMode: false,
    step({ data, errors, meta }, parser) {
      if (errors.length > 0 || hasStrayQuote(data, separator)) badQuote ??= number;
      const cells = data.map((cell) => cell.trim());
      if (!take(number, text[start], cells)) parser.abort();
      number += data.reduce((breaks, cell) => breaks + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 1);
      start = meta.cursor;
    },
  });
  return badQuote;
}

/** A quote that is meant as text, such as a ditto mark, runs on to the next, and makes one cell of whole lines' figures. */
function hasStrayQuote(cells: string[], separator: string): boolean {
  return cells.some((cell, index) => {
    if (!cell.includes("\n")) return false;
    const lines = cell.split("\n");
    const [first, last] = [lines[0].split(separator), lines.at(-1)!.split(separator)];
    const areWhole = first.length === cells.length - index && last.length === index + 1;
    return areWhole && [...first.slice(1), ...last.slice(0, -1)].some((piece) => isValue(piece.trim()));
  });
}

/** Where spaces separate, a name such as New York makes a cell too many. This joins its words again. */
export function withNameJoined(cells: string[], width: number): string[] {
  const surplus = cells.length - width;
  const first = surplus > 0 ? cells.findIndex((cell) => !isNumber(cell)) : -1;
  const words = cells.slice(first, first + surplus + 1);
  if (first < 0 || words.length <= surplus || words.some(isNumber)) return cells;
  return cells.toSpliced(first, words.length, words.join(" "));
}
