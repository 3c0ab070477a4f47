// The arms that a table gives: one for each line, or with `arm`, one for each name.
import { fsum, range } from "d3-array";
import { counted, grouped } from "../../text/numbers";
import { type DataQuery, hasTests, hasTrials, isLog } from "./columns";
import { type Complain, unreadable } from "./complaints";
import { type DataLines, dataLinesOf } from "./data-lines";
import type { DataTable } from "./data-table";
import { comparable } from "./line-tests";
import { distinctArmNames } from "./names";
import { noteOn } from "./notes";
import {
  areAllTotalled,
  askWhetherTotal,
  hasSingleTrials,
  summariesAmongArms,
  summariesAmongLines,
  unnamedTotalAmong,
} from "./summaries";
import { meanStatistic, statisticsNamed, sumStatistic } from "./summary-words";
import { type ArmTally, tallyArms } from "./tallies";

export interface MeasuredArms {
  /** The names are all different. */
  names: string[];
  rates: number[];
  trials?: number[];
  /** Among rates with no trials, this is the first line that never failed. */
  perfectLine?: number;
  /** The notes say what was left out or assumed. */
  notes: string[];
}

/** Gives the totals in words, as in "6 arms, 205 successes in 240 trials". */
export function describeArms({ rates, trials }: MeasuredArms): string {
  if (!trials) return `${counted(rates.length, "arm")}, with rates alone`;
  const count = Number(fsum(rates, (rate, arm) => rate * trials[arm]).toFixed(2));
  const successes = count === 1 ? "1 success" : `${grouped(count)} successes`;
  return `${counted(rates.length, "arm")}, ${successes} in ${counted(fsum(trials), "trial")}`;
}

/** `query` has its columns in full. What this returns is sound only if there was no complaint. */
export function armsIn(table: DataTable, query: DataQuery, complain: Complain): MeasuredArms | undefined {
  const { columns, totals } = query;
  const header = table.layout.header.number;
  if (columns.arm && !hasTrials(columns)) {
    return complain(header, "rates can be summed by `arm` only with their `trials`: add that to `columns`.");
  }
  if (columns.weight && !isLog(columns) && !hasTests(columns)) {
    return complain(
      header,
      "`weight` is for lines with one outcome each: give it `arm` and an outcome, and no `trials`.",
    );
  }
  const lines = dataLinesOf(table, query, complain);
  if (!lines) return;
  const summaryLines = totals === false ? new Set<number>() : summariesAmongLines(lines, query);
  const tallied = tallyArms(lines, summaryLines, query, complain);
  if (!tallied) return;

  const mayHaveTotals = totals !== false && !hasSingleTrials(lines, query);
  const summaryArms = mayHaveTotals && columns.arm ? summariesAmongArms(tallied.arms) : new Set<ArmTally>();
  let arms = tallied.arms.filter((arm) => !summaryArms.has(arm));
  const doubtful = mayHaveTotals && unnamedTotalAmong(arms, lines);
  if (doubtful && !areAllTotalled(lines, summaryLines)) {
    if (!totals) return askWhetherTotal(doubtful, summaryLines.size + summaryArms.size > 0, complain);
    summaryArms.add(doubtful);
    arms = arms.filter((arm) => arm !== doubtful);
  }
  if (arms.length === 0) {
    const advice = summaryLines.size > 0 ? ' If the lines named as totals are arms, write "totals": false.' : "";
    return complain(header, `no line below this header is an arm with any trials.${advice}`);
  }

  const notes = [
    ...noteOnLeftOut(lines, summaryLines, summaryArms, query),
    ...lines.notes,
    ...tallied.notes,
    ...(mayHaveTotals ? noteOnLikeSummaries(arms, lines) : []),
    ...noteOnNamesakes(arms, query),
    ...noteOn(
      arms.filter(({ name }) => name.includes(unreadable)),
      (lines) => `could not read some letters of the name, as the file is not saved as “CSV UTF-8”, on ${lines}`,
    ),
  ];
  const names = distinctArmNames(arms, lines.nameColumns);
  const rates = arms.map(({ successes, trials }) => successes / (trials || 1));
  if (hasTrials(columns)) return { names, rates, trials: arms.map(({ trials }) => trials), notes };
  return { names, rates, perfectLine: arms[rates.indexOf(1)]?.line, notes };
}

/** A summary was found either among the lines, at one of these `places`, or among the `arms` that they make. */
function noteOnLeftOut(lines: DataLines, places: Set<number>, arms: Set<ArmTally>, { columns }: DataQuery): string[] {
  const { numbers, names, totalLabels, remarks } = lines;
  const armAt = (place: number): string | number => (columns.arm ? names[place] : place);
  const keys = new Set([...arms].map(({ place }) => armAt(place)));
  const ofArms = keys.size > 0 ? range(names.length).filter((place) => keys.has(armAt(place))) : [];
  const nameAt = (place: number): string => names[place] || (totalLabels.get(numbers[place]) ?? "");
  const leftOut = [
    ...[...places, ...ofArms].map((place) => ({ line: numbers[place], name: nameAt(place) })),
    ...remarks.map(({ number, cells }) => ({ line: number, name: cells.find(Boolean)! })),
  ];
  return noteOn(leftOut, (lines) => `left out ${lines} of totals or footers`);
}

/** Notes a first or last arm that is named like a total or a mean, or is nameless among named ones. */
function noteOnLikeSummaries(arms: ArmTally[], { names }: DataLines): string[] {
  const isAmongNamed = names.filter(Boolean).length > names.length / 2;
  const doubtful = [...new Set([arms[0], arms.at(-1)!])].filter(({ name }) =>
    name ? statisticsNamed(name).some((claim) => claim === sumStatistic || claim === meanStatistic) : isAmongNamed,
  );
  return noteOn(doubtful, (lines) => `kept ${lines} whose name suggests a summary, as the values are not one`);
}

function noteOnNamesakes(arms: ArmTally[], { columns }: DataQuery): string[] {
  const seen = new Set<string>();
  const repeats = arms.filter(
    ({ name }) => name && seen.size === seen.add(comparable(name).replace(/[\s\p{Cf}]|[.,;]$/gu, "")).size,
  );
  return noteOn(repeats, (lines) =>
    columns.arm
      ? `kept arms apart whose names differ only in spacing, letter case, width or a closing stop, first on ${lines}`
      : `each line is an arm, though a name comes again on ${lines}, as only “arm” in “columns” sums lines`,
  );
}
