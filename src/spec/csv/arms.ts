// The arms that a table gives: one for each line, or with `arm`, one for each name.
import { fsum, range } from "d3-array";
import { counted, grouped } from "../../text/numbers";
import { noteOnLeftOut, noteOnLikeSummaries, noteOnNamesakes } from "./arm-notes";
import { type DataQuery, hasTests, hasTrials, isLog } from "./columns";
import type { Complain } from "./complaints";
import { type DataLines, dataLinesOf } from "./data-lines";
import type { DataTable } from "./data-table";
import { distinctArmNames } from "./names";
import { exactCell, type NumberCell } from "./numbers";
import { labelledTotals, statisticsOf, summariesAmong } from "./summaries";
import { sumStatistic } from "./summary-words";
import { type ArmTally, tallyArms } from "./tallies";
import { askWhetherTotal, unnamedTotalAmong } from "./unnamed-total";

export interface MeasuredArms {
  /** All different. */
  names: string[];
  rates: number[];
  trials?: number[];
  /** Among rates with no trials, the first line that never failed. */
  perfectLine?: number;
  /** What was left out or assumed. */
  notes: string[];
}

/** "6 arms, 205 successes in 240 trials". */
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
  ];
  const names = distinctArmNames(arms, lines.nameColumns);
  if (hasTrials(columns)) {
    return {
      names,
      rates: arms.map(({ successes, trials }) => successes / trials),
      trials: arms.map(({ trials }) => trials),
      notes,
    };
  }
  const perfectLine = arms.find(({ successes }) => successes === 1)?.line;
  return { names, rates: arms.map(({ successes }) => successes), perfectLine, notes };
}

/** Whether each line is one trial at most. Sums of such lines can match a statistic only by chance. */
function hasSingleTrials({ cells }: DataLines, { columns }: DataQuery): boolean {
  if (!columns.arm) return false;
  if (typeof columns.trials === "number") return columns.trials === 1;
  return (
    isLog(columns) || hasTests(columns) || !Object.values(cells).some((column) => column.some(({ value }) => value > 1))
  );
}

function summariesAmongLines(lines: DataLines, query: DataQuery): Set<number> {
  const { names, cells } = lines;
  const columns = Object.values(cells);
  const totals = labelledTotals(lines);
  const isSingle = hasSingleTrials(lines, query);
  const isTrial = (place: number): boolean =>
    isSingle && columns.every((column) => !column[place].value || column[place].value === 1);
  const found = summariesAmong(lines, totals, (place) => !isTrial(place));
  // An arm called Media must not lose the one day on which it matches the mean.
  const armNames = new Set(
    query.columns.arm && found.size > 0 ? names.filter((name, place) => name && !found.has(place)) : [],
  );
  return new Set([...totals, ...[...found].filter((place) => !armNames.has(names[place]))]);
}

function summariesAmongArms(arms: ArmTally[]): Set<ArmTally> {
  const column = (key: "successes" | "trials"): NumberCell[] => arms.map((arm) => exactCell(arm[key]));
  const records = {
    names: arms.map(({ name }) => name),
    cells: { successes: column("successes"), trials: column("trials") },
  };
  return new Set([...summariesAmong(records, new Set(), () => true)].map((place) => arms[place]));
}

/** Whether a line that was left out sums all the others, which shows that none of those is a total. */
function areAllTotalled(lines: DataLines, summaries: Set<number>): boolean {
  const holds = statisticsOf(
    lines,
    range(lines.numbers.length).filter((place) => !summaries.has(place)),
  );
  return [...summaries].some((place) => holds(place, sumStatistic));
}
