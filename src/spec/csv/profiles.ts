// What a file's columns seem to hold, from their headers' words and a sample of their cells.
import { pairs, rollups } from "d3-array";
import { perObject } from "../../engine/numerics/memoise";
import { limits } from "../limits";
import { shortened } from "../wording";
import { headerName, isRateRole, type Role } from "./columns";
import { unreadable } from "./complaints";
import { columnOf, type CsvLayout, likeliestLayout } from "./layout";
import { isMissing, isNumber, isPercentHeader, readNumbers, truthOf } from "./numbers";
import { totalLabel } from "./summary-words";
import { eachLineBelow } from "./table";
import { isIdHeader, isMeasureHeader, isStatusHeader, isTimeHeader, suggests } from "./vocabulary";

/** A column that `columns` can name. */
export interface ColumnProfile {
  header: string;
  cells: string[];
  /** A value is NaN where its cell is no number. */
  values: number[];
  /** "flags" are all 0 or 1. "codes" are statuses of HTTP. "other" numbers are such as sizes, ids and line numbers. */
  kind: "text" | "times" | "flags" | "counts" | "fractions" | "rates" | "codes" | "other";
  /** These are the column's different cells but the missing ones, with the commonest first. */
  distinct: string[];
}

const mostColumns = 200;
const [blockLines, mostBlocks] = [50, 40];

/** Profiles the columns of the table that a file seems to hold. */
export const profilesOf = perObject((bytes: Uint8Array): ColumnProfile[] => {
  const layout = likeliestLayout(bytes);
  if (!layout) return [];
  const sample = sampleOf(bytes, layout);
  const isTotal = (cells: string[]): boolean => totalLabel.test(cells.find(Boolean) ?? "");
  const lines = sample.every(isTotal) ? sample : sample.filter((cells) => !isTotal(cells));
  return layout.header.cells.slice(0, mostColumns).flatMap((header, index) => {
    let isAmbiguous = false;
    columnOf(layout, header, () => void (isAmbiguous = true));
    if (!header || isAmbiguous) return [];
    const cells = lines.map((line) => line[index] ?? "");
    const [numbers] = readNumbers([{ header, bounds: {}, counts: !/%$/.test(cells[0]), outcomes: true, cells }], ",");
    const values = numbers.map(({ value }) => value);
    const uses = rollups(
      cells.filter((cell) => !isMissing(cell)),
      ({ length }) => length,
      String,
    );
    const distinct = uses.sort((a, b) => b[1] - a[1]).map(([cell]) => cell);
    return [{ header, cells, values, distinct, kind: kindOf(header, cells, values) }];
  });
});

/** Takes blocks of lines from all over the file, as the top of a sorted log shows one arm, or one outcome. */
function sampleOf(bytes: Uint8Array, layout: CsvLayout): string[][] {
  let blocks: string[][][] = [];
  let [count, stride] = [0, blockLines];
  const ignore = (): undefined => undefined;
  eachLineBelow(layout, bytes, limits.logLines, ignore, ({ cells, comment }) => {
    if (comment) return;
    if (count === stride * mostBlocks) [blocks, stride] = [blocks.filter((_, index) => index % 2 === 0), 2 * stride];
    if (count % stride === 0) blocks.push([]);
    if (count++ % stride < blockLines) blocks.at(-1)!.push(cells);
  });
  return count > 0 ? blocks.flat() : layout.topLines;
}

export function profileOf(all: ColumnProfile[], header: unknown): ColumnProfile | undefined {
  if (typeof header !== "string") return;
  return (
    all.find((column) => column.header === header) ??
    all.find((column) => headerName(column.header) === headerName(header))
  );
}

/** Whether the test holds of nearly all the items, as a footer or a slip should not decide. */
export function mostly<T>(items: T[], test: (item: T, index: number) => boolean): boolean {
  return items.filter(test).length > 0.8 * items.length;
}

const isDateOrTime = (cell: string): boolean => /^\d+[-/.:]\d+[-/.:\d\sTZ+APM]*$/i.test(cell);
const isHttpStatus = (value: number): boolean =>
  value === 0 || (Number.isInteger(value) && value >= 100 && value < 600);

function kindOf(header: string, cells: string[], values: number[]): ColumnProfile["kind"] {
  const filled = cells.filter((cell) => !isMissing(cell));
  const numbers = values.filter((value) => !Number.isNaN(value));
  const isPercent = cells.some((cell) => cell.endsWith("%")) || isPercentHeader(header);
  const areFlags = !isPercent && numbers.every((value) => value === 0 || value === 1);
  if (areFlags && mostly(filled, (cell) => truthOf(cell) !== undefined)) return "flags";
  if (areFlags || numbers.length <= filled.length / 2) {
    return isTimeHeader(header) || mostly(filled, isDateOrTime) ? "times" : "text";
  }
  const areChances = mostly(numbers, (value) => value <= 1);
  if (isMeasureHeader(header) && !(areChances && /rate|ctr|%/i.test(header))) return "other";
  const areEpochTimes = numbers.every((value) => value > 1e9 && Math.abs(value / numbers[0] - 1) < 0.1);
  if (!isPercent && (isTimeHeader(header) || areEpochTimes)) return "times";
  const isKnownCount = (["successes", "failures", "trials"] as const).some((role) => suggests(role, header));
  if (isStatusHeader(header) && !isKnownCount) return numbers.every(isHttpStatus) ? "codes" : "other";
  const areLineNumbers =
    numbers.length > (isKnownCount ? 5 : 3) && mostly(pairs(numbers), ([above, value]) => value === above + 1);
  if (areLineNumbers || isIdHeader(header) || numbers.some((value) => value < 0)) return "other";
  if (!isPercent && mostly(numbers, Number.isInteger)) return "counts";
  return areChances ? "rates" : isPercent ? "other" : "fractions";
}

/** Whether a header or a number has a character that could not be decoded, so that no guess can be trusted. */
export function isMisdecoded({ header, distinct }: ColumnProfile): boolean {
  const isBrokenNumber = (cell: string): boolean =>
    cell.includes(unreadable) && isNumber(cell.replaceAll(unreadable, ""));
  return header.includes(unreadable) || distinct.some(isBrokenNumber);
}

export const holdsCounts = ({ kind }: ColumnProfile): boolean => ["flags", "counts", "fractions"].includes(kind);

/** Whether its cells are the kind of number that this role takes. */
export const holdsNumbersFor = (role: Role, column: ColumnProfile): boolean =>
  isRateRole(role) ? column.kind === "rates" : holdsCounts(column);

/** Lists a column's first values, by which a user can know it. */
export function valuesIn({ cells }: ColumnProfile): string {
  const values = [...new Set(cells.filter(Boolean))];
  return shortened([...values.slice(0, 5), ...(values.length > 5 ? ["…"] : [])].join(" · "));
}
