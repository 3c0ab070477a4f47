// The lines below a file's header.
import { type Limit, limits, pastLimit } from "../limits";
import type { Complain } from "./complaints";
import { splitJsonLines } from "./json-lines";
import type { CsvLayout } from "./layout";
import { type CsvLine, csvText, eachTextLine, isSpaced, splitLines, withNameJoined } from "./lines";

/** Visits each line and keeps none, so that a long file needs little memory. Returns whether all could be read. */
export function eachLineBelow(
  { separator, header }: CsvLayout,
  bytes: Uint8Array,
  lineLimit: Limit,
  complain: Complain,
  visit: (line: CsvLine) => void,
): true | undefined {
  const text = csvText(bytes);
  if (!isWithinLimits(text, lineLimit, complain)) return;
  if (separator === "json") {
    const broken = splitJsonLines(text, header.cells, (number, cells) => visit({ number, cells, comment: false }));
    return !broken || complain(broken, "this is not one whole JSON object, as each line of JSON Lines must be.");
  }
  const headers = header.cells.map((cell) => cell.toLowerCase());
  let isEmpty = true;
  const badQuote = splitLines(text, separator, (line) => {
    // Files that were joined end to end repeat their header.
    if (line.number <= header.number || headers.every((cell, index) => cell === line.cells[index]?.toLowerCase()))
      return;
    if (isSpaced(separator)) line.cells = withNameJoined(line.cells, header.cells.length);
    isEmpty &&= line.comment;
    visit(line);
  });
  if (badQuote) return complain(badQuote, 'a quoted cell does not end with its `"`. Double any `"` inside one.');
  return isEmpty ? complain(header.number, "there is nothing below this header.") : true;
}

function isWithinLimits(text: string, lineLimit: Limit, complain: Complain): true | undefined {
  const number = eachTextLine(
    text,
    (line, number) => line.length <= limits.lineLength.most && number <= lineLimit.most,
  );
  return !number || complain(number, pastLimit(number > lineLimit.most ? lineLimit : limits.lineLength, "this"));
}

/** Why a line's cells cannot be matched with the headers, if they cannot. */
export function misfitOf({ cells }: CsvLine, { header, separator }: CsvLayout): string | undefined {
  const width = header.cells.length;
  if (cells.length > width && cells.slice(width).some(Boolean)) {
    return `there are more cells than the header's ${width}. Put double quotes around any cell that holds the separator.`;
  }
  if (cells.length < width && isSpaced(separator)) {
    return `there are fewer cells than the header's ${width}. Where spaces separate columns, no cell can be empty.`;
  }
}
