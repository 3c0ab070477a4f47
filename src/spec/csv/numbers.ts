import { type Bounds, describeBounds, fits } from "../shapes/scalars";
import { quoted } from "../wording";
import type { Complain, CsvTable } from "./table";

export interface WrittenNumber {
  value: number;
  /** Half its last written digit. */
  rounding: number;
}

export interface NumberColumn {
  index: number;
  bounds: Bounds;
}

/** The patterns of a number with a decimal point, and with a decimal comma. Thousands may be marked off. */
const [withPoint, withComma] = [
  ["\\.", ","],
  [",", "."],
].map(
  ([decimal, group]) =>
    new RegExp(
      `^([-+]?)([1-9]\\d{0,2}(?:[${group}\\s'’]\\d{3})+|\\d*)(?:${decimal}(\\d*))?(?:e([-+]?\\d{1,3}))?\\s?(%?)$`,
      "i",
    ),
);

export function isPercentHeader(cell: string): boolean {
  return /%|percent(?!ile)|pct(?![a-z])/i.test(cell);
}

/** Without the '5 or ="5" by which a spreadsheet keeps a number as text, and in plain characters. */
function undressed(cell: string): string {
  return cell
    .replace(/^'|^="|"$/g, "")
    .replace("−", "-")
    .replace(/[％-９]+/g, (fullWidth) => fullWidth.normalize("NFKC"));
}

function parse(cell: string, pattern: RegExp, inPercent: boolean): WrittenNumber | undefined {
  const match = pattern.exec(cell) ?? pattern.exec(undressed(cell));
  if (!match) return;
  const [, sign, whole, decimals = "", exponent = "0", percent] = match;
  if (!whole && !decimals) return;
  // Moving the exponent gives 7% the very bits of 0.07, which dividing would not.
  const power = Number(exponent) - decimals.length - (percent || inPercent ? 2 : 0);
  const value = Number(`${sign}${whole.replace(/\D/g, "")}${decimals}e${power}`) + 0;
  return { value, rounding: power < 0 ? 0.5 / 10 ** -power : 0.5 * 10 ** power };
}

/**
 * The numbers of some columns, each from the first line to the last; undefined if any cell has a problem.
 * A cell such as 1.250 can be read two ways. Its column's bounds settle that, or else the other cells, or the separator.
 */
export function readNumbers(
  table: CsvTable,
  columns: NumberColumn[],
  complain: Complain,
): WrittenNumber[][] | undefined {
  const patternsSeen = new Set<RegExp>();
  const readings = columns.map(({ index, bounds }) => {
    const inPercent = isPercentHeader(table.header.cells[index]);
    const readAs = (cell: string, pattern: RegExp): WrittenNumber | undefined => {
      const number = parse(cell, pattern, inPercent);
      return number && fits(number.value, bounds) ? number : undefined;
    };
    return table.lines.map(({ cells }) => {
      const cell = cells[index] ?? "";
      const point = readAs(cell, withPoint);
      const comma = /[.,]/.test(cell) ? readAs(cell, withComma) : point;
      if (!point !== !comma) patternsSeen.add(point ? withPoint : withComma);
      return { point, comma };
    });
  });
  if (patternsSeen.size === 0 && table.separator === ",") patternsSeen.add(withPoint);
  const [settled] = patternsSeen.size === 1 ? patternsSeen : [];
  let sound = true;
  const numbers = readings.map((column, position) =>
    column.map(({ point, comma }, line) => {
      const twoWays = point && comma && point.value !== comma.value;
      const number = !twoWays ? (point ?? comma) : settled && (settled === withPoint ? point : comma);
      if (number) return number;
      sound = false;
      const { index, bounds } = columns[position];
      const [header, cell] = [quoted(table.header.cells[index]), table.lines[line].cells[index]];
      const cause = twoWays
        ? `${quoted(cell)} under ${header} could be ${point.value} or ${comma.value}. Write it without a thousands mark, or with another number of decimals.`
        : describeBadCell(cell, header, bounds);
      return complain(table.lines[line].number, cause);
    }),
  );
  return sound ? (numbers as WrittenNumber[][]) : undefined;
}

function describeBadCell(cell: string | undefined, header: string, bounds: Bounds): string {
  if (cell === undefined) return `this line ends before the column ${header}. If it is a note, remove it.`;
  if (!cell) return `the cell under ${header} is empty. Fill it in, or remove the line.`;
  const mayBePercent = bounds.max === 1 && fits(Number(cell.replace(",", ".")), { min: 1, max: 100 });
  const mend = mayBePercent
    ? " For percentages, put % after each number or at the end of the header."
    : " Mend it, or remove the line.";
  return `${quoted(cell)} under ${header} is not ${describeBounds(bounds)}.${mend}`;
}
