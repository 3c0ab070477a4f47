import { counted } from "../../text/numbers";
import { shortened } from "../wording";
import type { DataLines } from "./data-lines";
import { meanStatistic, sumStatistic } from "./summary-words";

/** What a result says of the lines that were left out, and of any at an end that was kept despite its label. */
export function notesOn(lines: DataLines, footers: Set<number>, untried: number[], oneLineEach: boolean): string[] {
  const isDoubtful = (label: string): boolean => meanStatistic.words.test(label) || sumStatistic.words.test(label);
  const edges = oneLineEach ? [...new Set([0, lines.numbers.length - 1])] : [];
  const doubtful = edges.filter((place) => !footers.has(place) && isDoubtful(lines.labels.get(place) ?? ""));
  const note = (places: number[], sentence: (lines: string) => string): string[] =>
    places.length > 0 ? [`${sentence(counted(places.length, "line"))} (${listOf(places, lines)}).`] : [];
  return [
    ...note(
      [...footers].sort((a, b) => a - b),
      (lines) => `left out ${lines} of totals or footers`,
    ),
    ...note(untried, (lines) => `left out ${lines} with no trials`),
    ...note(doubtful, (lines) => `kept ${lines} whose label suggests a summary, as the values are not one`),
  ];
}

/** "line 8, `Total`; line 9". */
function listOf(places: number[], { numbers, names, labels, uneven }: DataLines): string {
  const shown = places.slice(0, 3).map((place) => {
    const name = labels.get(place) ?? (names[place] || uneven.get(place));
    return `line ${numbers[place]}${name && !/^[\d.,]+$/.test(name) ? `, “${shortened(name).replace(/\s/g, " ")}”` : ""}`;
  });
  return [...shown, ...(places.length > shown.length ? ["…"] : [])].join("; ");
}
