// How our figures compare with those of a `published` file.
import { figureCalled } from "../../figures/catalogue";
import type { PrintedCheck, Row } from "../../run/rows";
import { grouped } from "../../text/numbers";
import { formatNumber, formatRate } from "../numbers";
import { rowName, settingName } from "../rates";

export interface CheckedFigure {
  row: Row;
  check: PrintedCheck;
}

/** In results, a row's checks against print go by the name `verdicts`. Here a verdict is only who wins. */
export const printedChecksOf = (row: Row): PrintedCheck[] => row.verdicts;

export function checkedFigures(rows: Row[]): CheckedFigure[] {
  return rows.filter((row) => row.finished).flatMap((row) => printedChecksOf(row).map((check) => ({ row, check })));
}

/** Whether the figure is the same for all rows of its setting, as a bound is. */
export function isOfSetting({ row, check }: CheckedFigure): boolean {
  if (Object.hasOwn(row.parameters, check.figure)) return false;
  return (figureCalled(check.figure)?.scope ?? "row") !== "row";
}

export function printedFindings(
  rows: Row[],
): { title: string; findings: (CheckedFigure & { text: string })[] } | undefined {
  const all = checkedFigures(rows);
  if (all.length === 0) return undefined;
  const [right, wrong, unchecked] = [true, false, null].map((agrees) =>
    all.filter(({ check }) => check.agrees === agrees),
  );
  const tally = ({ length }: CheckedFigure[], verb: string): string =>
    `${grouped(length)} ${verb}${length === 1 ? "s" : ""}`;
  const title = [
    `Printed figures: ${tally(right, "agree")} with ours`,
    wrong.length > 0 && tally(wrong, "disagree"),
    unchecked.length > 0 && `${grouped(unchecked.length)} could not be checked`,
  ];
  const findings = [...wrong, ...unchecked].map((each) => ({
    text: `${(isOfSetting(each) ? settingName : rowName)(each.row)}: ${againstPrinted(each)}`,
    ...each,
  }));
  return { title: title.filter(Boolean).join(", "), findings };
}

export function againstPrinted({ row, check }: CheckedFigure): string {
  const { figure, printed, ours, tolerance } = check;
  const claim = `${figure} is printed as ${asPrinted(check)}`;
  if (ours === null && figure === "simulated" && !row.error)
    return `${claim}; to judge it, simulate at least 2 replicates.`;
  if (ours === null) return `${claim}; we have no such figure.`;

  // As many digits as it takes to see that the distance is past the tolerance.
  const distance = Math.abs(printed - ours);
  const digits = [2, 3, 4, 5, 6].find((each) => distance.toPrecision(each) !== tolerance.toPrecision(each)) ?? 7;
  const [away, allowed] = [distance, tolerance].map((value) => Number(value.toPrecision(digits)));
  const places = Math.min(20, digits - 1 - Math.floor(Math.log10(away)));
  const usual = ours > 0 && ours < 1 ? formatRate(ours) : formatNumber(ours);
  const value = Number.isInteger(ours) || places <= (usual.split(".")[1]?.length ?? 0) ? usual : ours.toFixed(places);
  const whose = figure === "simulated" && ours === row.exact ? "the exact rate" : "ours";
  return `${claim}; ${whose} is ${value}, which is ${away} away (tolerance ${allowed}).`;
}

/** A figure as it was printed, with its trailing zeros. */
export function asPrinted(check: PrintedCheck): string {
  const places = printedPlaces(check);
  return places ? check.printed.toFixed(places) : String(check.printed);
}

export function printedPlaces({ rounding }: PrintedCheck): number | undefined {
  const places = rounding ? Math.round(-Math.log10(2 * rounding)) : 0;
  return places > 0 && places <= 15 ? places : undefined;
}
