// Tells totals and footers from arms. When in doubt, a line is an arm.
import { group, range, rollup } from "d3-array";
import type { DataLines } from "./data-lines";
import { isNumber } from "./numbers";
import { Summary } from "./summary";
import { type Statistic, statistics, sumStatistic, totalLabel } from "./summary-words";

/** Lines are given by their places in `DataLines`. */
type Places = number[];

const longestFooter = 12;
/** Among fewer lines, chance too often makes one the sum or mean of the rest. */
const fewestOthers = 3;

/** `summed` says whether the lines have the names of arms, which repeat. */
export function footersOf(lines: DataLines, summed: boolean): Set<number> {
  const footers = new Set<number>();
  const remaining = (): Places => range(lines.numbers.length).filter((place) => !footers.has(place));
  const isArm = armsByName(lines, summed);
  const labelled = [...lines.labels.keys()].filter((place) => !(summed && isArm(place) && !lines.cells.trials));

  for (const place of [...remarks(lines, isArm), ...certainTotals(lines, labelled)]) footers.add(place);
  for (const place of subtotals(lines, labelled, footers)) footers.add(place);
  if (labelled.some((place) => !footers.has(place))) {
    const summary = new Summary(
      lines,
      remaining().filter((place) => !lines.labels.has(place)),
    );
    for (const place of labelled) if (summary.agreesWithLabel(place)) footers.add(place);
  }
  for (const place of summariesAtEnd(lines, remaining(), isArm)) footers.add(place);
  for (const place of summariesAtEnd(lines, remaining().reverse(), isArm)) footers.add(place);
  return footers;
}

/** Whether a line's name shows it to be an arm: one of a series such as link-1 and link-2, or in a log, a name that recurs. */
function armsByName({ names }: DataLines, summed: boolean): (place: number) => boolean {
  const formOf = (name: string): string => name.replace(/\d+/g, "0").replace(/(?<=^|[\s_-])[a-z](?=$|\t)/gi, "a");
  const uses = rollup(names, ({ length }) => length, String);
  const forms = rollup(uses.keys(), ({ length }) => length, formOf);
  return (place) => !!names[place] && (forms.get(formOf(names[place]))! > 1 || (summed && uses.get(names[place])! > 1));
}

/** Text below the table, such as "Source: …" or "(6 rows)". */
function remarks({ numbers, cells, uneven, misfits }: DataLines, isArm: (place: number) => boolean): Places {
  const isRemark = (place: number): boolean => {
    const hasNumber = Object.values(cells).map((column) => column[place].readings.length > 0);
    return (
      uneven.has(place) && !isArm(place) && (misfits.has(place) ? hasNumber.includes(false) : !hasNumber.includes(true))
    );
  };
  let first = numbers.length;
  while (first > 1 && isRemark(first - 1)) first--;
  return range(first, numbers.length);
}

/** Those labelled Total, unless that is one value of a column such as a budget's type: on every line, or after names. */
function certainTotals({ numbers, names, labels }: DataLines, labelled: Places): Places {
  const totals = labelled.filter((place) => totalLabel.test(labels.get(place)!));
  if (totals.length === 0 || totals.length === numbers.length) return [];
  const uses = rollup(
    names.flatMap((name) => name.split("\t")),
    ({ length }) => length,
    String,
  );
  const hasOwnName = (place: number): boolean => {
    const cells = names[place].split("\t");
    return cells
      .slice(0, cells.indexOf(labels.get(place)!))
      .some((cell) => /\p{L}/u.test(cell) && uses.get(cell) === 1);
  };
  return [...group(totals, (place) => labels.get(place)).values()]
    .filter((places) => places.length === 1 || !places.every(hasOwnName))
    .flat();
}

/** Lines such as "East Total" that sum the lines above them, back to the last total. */
function subtotals(lines: DataLines, labelled: Places, totals: Set<number>): Places {
  const candidates = new Set(labelled.filter((place) => sumStatistic.words.test(lines.labels.get(place)!)));
  const found: Places = [];
  let start = 0;
  for (const place of [...new Set([...candidates, ...totals])].sort((a, b) => a - b)) {
    if (totals.has(place)) start = place + 1;
    // An arm such as "Total Gym" belongs to its group, but a label on most lines must not cost a sum for each.
    else if (candidates.size > lines.numbers.length / 2 || candidates.size * (place - start) > 1e7) continue;
    else if (new Summary(lines, range(start, place)).isTotalledBy(place)) {
      found.push(place);
      start = place + 1;
    }
  }
  return found;
}

/** The longest run at the end of these lines in which each is a summary of the lines before the run. */
function summariesAtEnd(lines: DataLines, places: Places, isArm: (place: number) => boolean): Places {
  // A table that numbers its lines numbers its total too.
  const mayBeFooter = (place: number): boolean =>
    lines.labels.has(place) || !isArm(place) || isNumber(lines.names[place]);
  const tail = places.slice(Math.max(fewestOthers, places.length - longestFooter));
  for (
    let run = tail.slice(tail.findLastIndex((place) => !mayBeFooter(place)) + 1);
    run.length > 0;
    run = run.slice(1)
  ) {
    const summary = new Summary(lines, places.slice(0, -run.length));
    const unlabelled = run.filter((place) => !summary.agreesWithLabel(place));
    const found = new Set<Statistic>();
    const allMatch = unlabelled.every((place) => {
      const possible =
        isArm(place) || summary.couldMatchByChance(place) ? [sumStatistic] : statistics.filter(({ common }) => common);
      const statistic = possible.find(
        (statistic) => !found.has(statistic) && summary.holdsToTwoDigits(place, statistic),
      );
      return statistic && found.add(statistic);
    });
    if (!allMatch) continue;
    // A least or greatest value repeats an arm's. Without a label it counts only amid summaries that do not.
    const repeats = unlabelled.filter((place) => summary.isRepeatedBy(place)).length;
    if (repeats === 0 || run.length - repeats >= 2) return run;
  }
  return [];
}
