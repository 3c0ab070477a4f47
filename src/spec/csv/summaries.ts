// Tells summaries from arms. Only a name, or the lack of one, makes a line a summary.
import { mean, range, sum } from "d3-array";
import { memoise } from "../../engine/numerics/memoise";
import type { DataLines } from "./data-lines";
import type { NumberCell } from "./numbers";
import { meanStatistic, type Statistic, statistics, sumStatistic, totalLabel } from "./summary-words";

/** The lines of a file, or its arms once their lines are summed. */
export type NamedCells = Pick<DataLines, "names" | "cells">;

/** After so many arms with the names of statistics, a block starts afresh, which keeps the work in step with the file. */
const mostMisses = 12;

/** The statistics that a name may stand for. */
export function statisticsNamed(name: string): Statistic[] {
  return statistics.filter(({ words }) => words.test(name));
}

/** The places of the lines that are totals whatever their values. */
export function labelledTotals({ numbers, names, cells, totalLabels }: DataLines): Set<number> {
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
 * Of these places, those named for a statistic, or nameless among named ones, that hold such a statistic of the others.
 * A sum or a named mean may also be that of the block just above or below it, as a subtotal is.
 */
export function summariesAmong(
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
export function statisticsOf(
  { cells }: NamedCells,
  others: number[],
): (place: number, statistic: Statistic) => boolean {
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
    return [
      ...statistic.of(values),
      mean(values),
      sum(values, (value, index) => value * weights[index]) / sum(weights),
    ];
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
