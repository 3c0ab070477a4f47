import Papa from "papaparse";
import type { Span } from "../experiment";
import { limits, pastLimit } from "../limits";
import type { Reading } from "../reading";
import { folded, oneOf, quoted, shortened } from "../wording";

export interface CsvLine {
  /** From 1, as an editor counts. */
  number: number;
  cells: string[];
}

export interface CsvTable {
  header: CsvLine;
  lines: CsvLine[];
  separator: string;
}

/** Reports a fault of a CSV file at the place in the spec that names the file. */
export type Complain = (line: number | undefined, message: string) => undefined;

export interface WantedHeader {
  /** Is given the cells as `headerName` leaves them. */
  matches(names: string[]): boolean;
  /** What to tell a user whose file has no such line. */
  advice: string;
}

// The first wins a tie, so that the 0,5 of a file with one column stays whole.
const separators = [";", "\t", "|", ","];
const linesAboveHeader = 100;

export function complaintsAbout(name: string, span: Span, reading: Reading): Complain {
  let count = 0;
  const most = 5;
  return (line, message) => {
    if (++count > most + 1) return;
    const place = line === undefined || count > most ? "" : `, line ${line}`;
    return reading.report(
      span,
      `${shortened(name, 200)}${place}: ${count > most ? "more lines have problems." : message}`,
    );
  };
}

/** "Failure rate (%)" and "failure_rate" are both "failurerate". */
export function headerName(cell: string): string {
  return folded(cell).replace(/^#|[([]?(in)?(%|percent|pct)[)\]]?:?$|:$/g, "");
}

/** The lines below the header that hold anything. Titles above it are passed over. */
export function readTable(bytes: Uint8Array, wanted: WantedHeader, complain: Complain): CsvTable | undefined {
  const text = withoutEmptyEnd(new TextDecoder().decode(bytes).replace(/\r\r?\n|\r/g, "\n"));
  if (text.includes("\0")) return complain(undefined, "this is not UTF-8 text. Save it as “CSV UTF-8”.");
  const overlong = text.split("\n", limits.tableLines.most).findIndex(({ length }) => length > limits.lineLength.most);
  if (overlong >= 0) return complain(overlong + 1, pastLimit(limits.lineLength, "this"));
  const tops = separators.map((separator) => {
    const { lines } = split(text, separator, linesAboveHeader);
    return { separator, lines, header: headerAmong(lines, wanted) };
  });
  const [{ separator, header }] = tops.toSorted((a, b) => widthOf(b.header) - widthOf(a.header));
  if (!header) {
    const [widest] = tops.flatMap(({ lines }) => lines.slice(0, 5)).sort((a, b) => widthOf(b) - widthOf(a));
    if (!widest) return complain(undefined, `the file is empty. ${wanted.advice}`);
    const found = oneOf(widest.cells.filter(Boolean), "and");
    return complain(widest.number, `no header has the columns needed; this line has ${found}. ${wanted.advice}`);
  }
  const { lines: all, badQuote, cutShort } = split(text, separator, limits.tableLines.most + 1);
  if (badQuote) return complain(badQuote, 'a quoted cell does not end with its `"`. Double any `"` inside one.');
  if (cutShort) return complain(cutShort, pastLimit(limits.tableLines, "this"));
  const width = header.cells.length;
  const lines = all.filter(({ number, cells }) => number > header.number && !/^#\s/.test(cells[0]));
  if (lines.length === 0) return complain(header.number, "there is nothing below this header.");
  const tooWide = lines.find(({ cells }) => cells.slice(width).some(Boolean));
  if (tooWide) {
    const message = `there are more cells than the header's ${width}. Put double quotes around any cell that holds the separator.`;
    return complain(tooWide.number, message);
  }
  return { header, lines, separator };
}

/** A spreadsheet may export a million empty rows, which should not count towards the limit. */
function withoutEmptyEnd(text: string): string {
  const filler = new Set([...separators, " ", "\n"]);
  let end = text.length;
  while (end > 0 && filler.has(text[end - 1])) end--;
  const lineEnd = text.indexOf("\n", end);
  return lineEnd < 0 ? text : text.slice(0, lineEnd);
}

/** A title such as "Rate, by link" can pass for a header, so the last one before the numbers start is taken. */
function headerAmong(lines: CsvLine[], wanted: WantedHeader): CsvLine | undefined {
  let header: CsvLine | undefined;
  for (const line of lines) {
    if (wanted.matches(line.cells.map(headerName))) header = line;
    else if (header && line.cells.some((cell) => /^[.,]?\d/.test(cell))) break;
  }
  return header;
}

/** Where a column is, or -1. Two columns of that name are a problem, but "lost %" yields to "lost". */
export function columnOf({ header }: CsvTable, name: string, complain: Complain): number {
  const alike =
    [folded, headerName]
      .map((plain) => header.cells.flatMap((cell, index) => (cell && plain(cell) === plain(name) ? index : [])))
      .find(({ length }) => length > 0) ?? [];
  if (alike.length > 1) {
    complain(header.number, `${alike.length} columns could be ${quoted(name)}. Rename or remove all but one.`);
  }
  return alike[0] ?? -1;
}

function widthOf(line: CsvLine | undefined): number {
  return line?.cells.filter(Boolean).length ?? 0;
}

/** The lines that hold anything, up to the line `most`. `cutShort` is that line, if the text reaches it. */
function split(
  text: string,
  delimiter: string,
  most: number,
): { lines: CsvLine[]; badQuote?: number; cutShort?: number } {
  const result: ReturnType<typeof split> = { lines: [] };
  let number = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole text at once, however little of it is wanted.
    fastMode: false,
    step({ data, errors }, parser) {
      if (errors.length > 0) result.badQuote ??= number;
      const cells = data.map((cell) => cell.trim());
      if (cells.some(Boolean)) result.lines.push({ number, cells });
      if (number >= most) {
        result.cutShort = number;
        parser.abort();
      }
      number += data.reduce((breaks, cell) => breaks + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 1);
    },
  });
  return result;
}
