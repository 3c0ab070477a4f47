// What there is to say about rows besides their figures.
import { group } from "d3-array";
import type { Row, PrintedCheck } from "../run/rows";
import { groupsOf, inWords } from "./lists";
import { formatCount, formatNumber, formatRate } from "./numbers";
import { rowName, seriesIn, settingName } from "./rates";

export interface Finding {
  /** Plain text. */
  text: string;
  /** The first row that it is about. */
  row?: Row;
}

export interface Section {
  topic: "errors" | "printed" | "data" | "notes";
  title: string;
  findings: Finding[];
}

const maxFindings = 200;

/** Only the sections that have something to say. */
export function sectionsOf(rows: Row[]): Section[] {
  return [errors(rows), printed(rows), data(rows), notes(rows)]
    .filter((section) => section !== undefined)
    .map((section) => {
      const extra = section.findings.length - maxFindings;
      if (extra <= 0) return section;
      const more = { text: `And ${formatNumber(extra)} more, which the JSON export lists.` };
      return { ...section, findings: [...section.findings.slice(0, maxFindings), more] };
    });
}

function errors(rows: Row[]): Section | undefined {
  const failed = rows.filter((row) => row.error);
  if (failed.length === 0) return undefined;
  const findings = remarks(rows, (row) => (row.error ? [row.error] : []));
  return { topic: "errors", title: `${formatCount(failed.length, "row")} failed`, findings };
}

function notes(rows: Row[]): Section | undefined {
  const findings = remarks(rows, (row) => row.notes);
  return findings.length > 0 ? { topic: "notes", title: "Notes", findings } : undefined;
}

/** Each remark once, after the rows that it is about. */
function remarks(rows: Row[], remarksOn: (row: Row) => string[]): Finding[] {
  const all = rows.flatMap((row) => remarksOn(row).map((text) => ({ text, row })));
  const bySeries = group(rows, (row) => row.series);
  const whose = (some: Row[]): string => {
    if (some.length === rows.length) return "";
    if (some.length === 1) return `${rowName(some[0])}: `;
    const series = seriesIn(some);
    const whole = series.reduce((count, name) => count + bySeries.get(name)!.length, 0) === some.length;
    return `${inWords(series)}${whole ? "" : ` (${formatCount(some.length, "row")})`}: `;
  };
  return groupsOf(all, ({ text }) => text).map((same) => ({
    text: whose(same.map(({ row }) => row)) + same[0].text,
    row: same[0].row,
  }));
}

function printed(rows: Row[]): Section | undefined {
  const checks = rows.filter((row) => row.finished).flatMap((row) => row.verdicts.map((verdict) => ({ row, verdict })));
  if (checks.length === 0) return undefined;
  const wrong = checks.filter(({ verdict }) => verdict.agrees === false);
  const unchecked = checks.filter(({ verdict }) => verdict.agrees === null);
  const title = [
    `Printed figures: ${formatNumber(checks.length - wrong.length - unchecked.length)} agree with ours`,
    wrong.length > 0 && `${formatNumber(wrong.length)} ${wrong.length === 1 ? "disagrees" : "disagree"}`,
    unchecked.length > 0 && `${formatNumber(unchecked.length)} could not be checked`,
  ]
    .filter(Boolean)
    .join(", ")
    .replace(" 1 agree ", " 1 agrees ");
  const findings = [...wrong, ...unchecked].map(({ row, verdict }) => ({
    text: `${verdict.figure === "berryBound" || verdict.figure === "c_n" ? settingName(row) : rowName(row)}: ${againstPrinted(verdict, row)}`,
    row,
  }));
  return { topic: "printed", title, findings };
}

export function againstPrinted({ figure, printed, ours, tolerance }: PrintedCheck, row: Row): string {
  const claim = `${figure} is printed as ${printed}`;
  if (ours === null && figure === "simulated" && !row.error)
    return `${claim}; to judge it, simulate at least 2 replicates.`;
  if (ours === null) return `${claim}; we have no such figure.`;
  const allowance = formatNumber(Number(tolerance.toPrecision(2)));
  const whose = figure === "simulated" && ours === row.exact ? "the exact rate" : "ours";
  return `${claim}; ${whose} is ${ours > 0 && ours < 1 ? formatRate(ours) : formatNumber(ours)} (tolerance ${allowance}).`;
}

function data(rows: Row[]): Section | undefined {
  const read = rows.filter((row) => row.details.dataLines);
  const findings = groupsOf(read, (row) => row.prior).map(([row]) => {
    const { dataLines, dataFailureRate, fittedA, fittedB } = row.details;
    const lines = `${formatCount(dataLines!, "line")} with a mean failure rate of ${formatRate(dataFailureRate!)}`;
    const fit =
      fittedA && fittedB
        ? `fitted a beta with a = ${formatNumber(fittedA)} and b = ${formatNumber(fittedB)} to their success rates`
        : "took the rates as they stand";
    return { text: `${row.prior}: read ${lines}, and ${fit}.`, row };
  });
  return findings.length > 0 ? { topic: "data", title: "Data", findings } : undefined;
}
