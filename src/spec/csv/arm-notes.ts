// What a result says of the lines that were not taken for arms, and of arms that may not be.
import { range } from "d3-array";
import type { DataQuery } from "./columns";
import type { DataLines } from "./data-lines";
import { comparable } from "./line-tests";
import { noteOn } from "./notes";
import { statisticsNamed } from "./summaries";
import { meanStatistic, sumStatistic } from "./summary-words";
import type { ArmTally } from "./tallies";

/** A summary was found either among the lines, at one of these `places`, or among the `arms` that they make. */
export function noteOnLeftOut(
  lines: DataLines,
  places: Set<number>,
  arms: Set<ArmTally>,
  { columns }: DataQuery,
): string[] {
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

/** For a first or last arm that is named like a total or a mean, or is nameless among named ones. */
export function noteOnLikeSummaries(arms: ArmTally[], { names }: DataLines): string[] {
  const isAmongNamed = names.filter(Boolean).length > names.length / 2;
  const doubtful = [...new Set([arms[0], arms.at(-1)!])].filter(({ name }) =>
    name ? statisticsNamed(name).some((claim) => claim === sumStatistic || claim === meanStatistic) : isAmongNamed,
  );
  return noteOn(doubtful, (lines) => `kept ${lines} whose name suggests a summary, as the values are not one`);
}

export function noteOnNamesakes(arms: ArmTally[], { columns }: DataQuery): string[] {
  const seen = new Set<string>();
  const repeats = arms.filter(({ name }) => name && seen.size === seen.add(comparable(name)).size);
  return noteOn(repeats, (lines) =>
    columns.arm
      ? `kept arms apart whose names differ only in letter case or width, first on ${lines}`
      : `each line is an arm, though a name comes again on ${lines}, as only “arm” in “columns” sums lines`,
  );
}
