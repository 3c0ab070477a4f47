// Tells summaries from arms. Only a name, or the lack of one, makes a line a summary.
import { fsum, mean, range, sum } from "d3-array";
import { memoise } from "../../engine/numerics/memoise";
import { quoted } from "../wording";
import { type DataQuery, hasTests, isLog } from "./columns";
import type { Complain } from "./complaints";
import type { DataLines } from "./data-lines";
import { exactCell, type NumberCell } from "./numbers";
import { meanStatistic, type Statistic, statisticsNamed, sumStatistic, totalLabel } from "./summary-words";
import type { ArmTally } from "./tallies";

/** These are the lines of a file, or its arms once their lines are summed. */
type NamedCells = Pick<DataLines, "names" | "cells">;

/** After so many arms with the names of statistics, a block starts afresh, which keeps the work in step with the file. */
const mostMisses = 12;

/** Whether each line is one trial at most. Sums of such lines can match a statistic only by chance. */
export function hasSingleTrials(lines: DataLines, query: DataQuery): boolean {
  return !query.columns.weight && hasSingleOutcomes(lines, query);
}

/** Whether each line has one outcome at most, however many trials its weight gives it. */
function hasSingleOutcomes({ cells }: DataLines, { columns }: DataQuery): boolean {
  if (!columns.arm) return false;
  if (typeof columns.trials === "number") return columns.trials === 1;
  return (
    isLog(columns) || hasTests(columns) || !Object.values(cells).some((column) => column.some(({ value }) => value > 1))
  );
}

export function summariesAmongLines(lines: DataLines, query: DataQuery): Set<number> {
  const { names, cells } = lines;
  const columns = Object.values(cells).filter((column) => column !== cells.weight);
  const totals = labelledTotals(lines);
  const isSingle = hasSingleOutcomes(lines, query);
  const isTrial = (place: number): boolean =>
    isSingle && columns.every((column) => !column[place].value || column[place].value === 1);
  const found = summariesAmong(lines, totals, (place) => !isTrial(place));
  // An arm called Media must not lose the one day on which it matches the mean.
  const armNames = new Set(
    query.columns.arm && found.size > 0 ? names.filter((name, place) => name && !found.has(place)) : [],
  );
  return new Set([...totals, ...[...found].filter((place) => !armNames.has(names[place]))]);
}

export function summariesAmongArms(arms: ArmTally[]): Set<ArmTally> {
  const column = (key: "successes" | "trials"): NumberCell[] => arms.map((arm) => exactCell(arm[key]));
  const records = {
    names: arms.map(({ name }) => name),
    cells: { successes: column("successes"), trials: column("trials") },
  };
  return new Set([...summariesAmong(records, new Set(), () => true)].map((place) => arms[place]));
}

/** Whether a line that was left out sums all the others, which shows that none of those is a total. */
export function areAllTotalled(lines: DataLines, summaries: Set<number>): boolean {
  const holds = statisticsOf(
    lines,
    range(lines.numbers.length).filter((place) => !summaries.has(place)),
  );
  return [...summaries].some((place) => holds(place, sumStatistic));
}

/** The places of the lines that are totals whatever their values. */
function labelledTotals({ numbers, names, cells, totalLabels }: DataLines): Set<number> {
  const isTotal = (place: number): boolean => {
    const label = totalLabels.get(numbers[place]);
    if (!label) return false;
    if (names[place]) return totalLabel.test(names[place]);
    // In a file of numbers alone, the label stands in place of one of them.
    return /[:：]/.test(label) || Object.values(cells).some((column) => column[place].text === label);
  };
  return new Set(totalLabels.size > 0 ? range(numbers.length).filter(isTotal) : []);
}

/**
 * Finds the records named for a statistic, or nameless among named ones, that hold such a statistic of the others.
 * A sum or a named mean may also be that of the block just above or below it, as a subtotal is.
 */
function summariesAmong(
  records: NamedCells,
  totals: Set<number>,
  mayBeSummary: (place: number) => boolean,
): Set<number> {
  const { names } = records;
  const places = range(names.length);
  const areNamed = sum(names, (name) => Number(name !== "")) >= names.length / 2;
  const claimsOf = memoise((name: string) =>
    name ? statisticsNamed(name) : areNamed ? [sumStatistic, meanStatistic] : [],
  );
  const suspects = new Set(
    places.filter((place) => !totals.has(place) && mayBeSummary(place) && claimsOf(names[place]).length > 0),
  );
  if (suspects.size === 0) return new Set();

  const plain = statisticsOf(
    records,
    places.filter((place) => !totals.has(place) && !suspects.has(place)),
  );
  const found = new Set([...suspects].filter((place) => claimsOf(names[place]).some((claim) => plain(place, claim))));
  const closes = (place: number, block: number[]): boolean =>
    claimsOf(names[place]).some(
      (claim) =>
        (claim === sumStatistic || (claim === meanStatistic && names[place])) &&
        statisticsOf(records, block)(place, claim),
    );
  for (const order of [places, places.toReversed()]) {
    let block: number[] = [];
    let [misses, isClosed] = [0, false];
    for (const place of order) {
      if (suspects.has(place) && !found.has(place) && closes(place, block)) found.add(place);
      if (found.has(place) || totals.has(place)) {
        isClosed = true;
        continue;
      }
      if (isClosed || misses > mostMisses) [block, misses, isClosed] = [[], 0, false];
      if (suspects.has(place)) misses++;
      block.push(place);
    }
  }
  return found;
}

/** Returns whether a record holds a statistic of these others in every column, as far as it is written. */
function statisticsOf({ cells }: NamedCells, others: number[]): (place: number, statistic: Statistic) => boolean {
  const { rate, failureRate, successes, failures, trials } = cells;
  const used = successes || failures ? [trials, successes, failures] : [trials, rate, failureRate];
  const columns = used.filter((column) => column !== undefined);
  const figuresOf = (column: NumberCell[], statistic: Statistic): (number | undefined)[] => {
    const values = others.map((place) => column[place].value);
    const isTotalOfRates =
      (column === rate || column === failureRate) && [sumStatistic, meanStatistic].includes(statistic);
    if (!isTotalOfRates) return statistic.of(values);
    // The total of rates may be their mean, or the rate of all the trials together.
    const weights = others.map((place) => trials?.[place].value ?? 1);
    const pooled = sum(values, (value, index) => value * weights[index]) / sum(weights);
    return [...statistic.of(values), mean(values), pooled];
  };
  const figures = memoise((statistic: Statistic) => columns.map((column) => figuresOf(column, statistic)));
  return (place, statistic) =>
    others.length >= 2 &&
    columns.every((column, position) =>
      column[place].readings.some(({ value, rounding }) =>
        figures(statistic)[position].some(
          (figure) => Math.abs(figure! - value) <= rounding + 1e-12 * Math.abs(value) + 1e-15,
        ),
      ),
    );
}

/** A first or last line may be a total under a name that we do not know. It is asked about, never dropped unasked. */
export function unnamedTotalAmong(arms: ArmTally[], { cells }: DataLines): ArmTally | undefined {
  if (arms.length < 3) return;
  const rates = cells.successes || cells.failures ? undefined : (cells.rate ?? cells.failureRate);
  return [arms.at(-1)!, arms[0]].find((arm) => {
    const others = arms.filter((other) => other !== arm);
    if (others.some(({ successes, trials }) => successes === arm.successes && trials === arm.trials)) return false;
    const isSum = (key: "successes" | "trials"): boolean =>
      Math.abs(fsum(others, (other) => other[key]) - arm[key]) < 1e-6;
    if (arm.trials > 0) return isSum("trials") && (rates ? !!cells.trials : isSum("successes"));
    const { value, rounding } = rates![arm.place];
    const mean = fsum(others, ({ place }) => rates![place].value) / others.length;
    // Near 1, the digits that tell rates apart are those of what is left.
    const thirdDigit = 0.5 * 10 ** (Math.floor(Math.log10(Math.min(value, 1 - value))) - 2);
    const hasThreeDigits = value > 199 * rounding;
    return hasThreeDigits && Math.abs(mean - value) <= Math.max(rounding, thirdDigit) * (1 + 1e-9);
  });
}

/** Where there are other summaries, `"totals": false` would make arms of those too. */
export function askWhetherTotal(arm: ArmTally, hasOtherSummaries: boolean, complain: Complain): undefined {
  const what = `${arm.name ? quoted(arm.name) : "this line"} holds the ${arm.trials > 0 ? "sum" : "mean"} of the others.`;
  const keep = hasOtherSummaries ? "move it between them" : 'write "totals": false';
  const remedies = [
    { meaning: "Leave it out as a summary", keys: { totals: true } },
    ...(hasOtherSummaries ? [] : [{ meaning: "Keep it as an arm", keys: { totals: false } }]),
  ];
  const message = `${what} If it is a summary, write "totals": true to leave it out. If it is an arm, ${keep}.`;
  return complain(arm.line, message, { remedies, unfinished: true });
}
