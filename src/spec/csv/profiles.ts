// What a file's columns seem to hold, from their headers' words and their first values.
import { perObject } from "../../engine/numerics/memoise";
import { shortened } from "../wording";
import type { Role } from "./columns";
import { columnOf, type CsvSample } from "./layout";
import { isPercentHeader, readNumbers } from "./numbers";
import { totalLabel } from "./summary-words";

/** A column that `columns` can name, as its first lines show it. */
export interface ColumnProfile {
  header: string;
  cells: string[];
  /** NaN where a cell is no number. */
  values: number[];
  /** "outcomes" are all 0 or 1, and "other" numbers are neither counts nor rates. */
  kind: "text" | "outcomes" | "counts" | "fractions" | "rates" | "other";
  distinct: number;
}

/** The likelier words come first. */
const vocabulary: Record<Role, string> = {
  arm: "arm variant variation version item keyword ad creative link host server group treatment campaign name",
  trials:
    "trials? n sent snt transmitted impressions? impr recipients delivered views visitors visits sessions users " +
    "attempts at.?bats ab packets requests probes tests patients samples? size total count",
  successes:
    "success(es)? clicks? clicked taps? conversions? converted hits h received recv rcvd? opens opened wins? won " +
    "purchases? orders sign.?ups? results? pass(es|ed)? ok reward outcome y",
  failures:
    "failures? fail(s|ed)? lost loss(es)? drop(s|ped)? errors? timeouts? bounce[sd] miss(es|ed) defects? deaths",
  rate: "success ctr click conversion open win batting rate probability p",
  failureRate: "failure fail loss lost error drop bounce defect",
};

const patterns = Object.fromEntries(
  Object.entries(vocabulary).map(([role, words]) => [
    role,
    words.split(" ").map((word) => new RegExp(`\\b${word}\\b`)),
  ]),
);

/** Lower for a header that is likelier to have the role, and Infinity for one with none of its words. */
export function rankFor(role: Role, { header }: { header: string }): number {
  const words = header
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_.]/gu, " ")
    .toLowerCase()
    .trim();
  const index = patterns[role].findIndex((pattern) => pattern.test(words));
  return index < 0 ? Infinity : index + words.length / 1000;
}

export const profilesOf = perObject((sample: CsvSample): ColumnProfile[] => {
  const arms = sample.lines.filter((cells) => !cells.some((cell) => totalLabel.test(cell)));
  const lines = arms.length > 0 ? arms : sample.lines;
  return sample.header.cells.slice(0, 200).flatMap((header, index) => {
    let isAmbiguous = false;
    columnOf(sample, header, () => void (isAmbiguous = true));
    if (!header || isAmbiguous) return [];
    const cells = lines.map((line) => line[index] ?? "");
    const [numbers] = readNumbers([{ header, bounds: {}, counts: !/%$/.test(cells[0]), outcomes: true, cells }], ",");
    const values = numbers.map(({ value }) => value);
    return [
      { header, cells, values, kind: kindOf(header, cells, values), distinct: new Set(cells.filter(Boolean)).size },
    ];
  });
});

/** True of nearly all, as a footer or a slip should not decide. */
function mostly<T>(items: T[], test: (item: T, index: number) => boolean): boolean {
  return items.filter(test).length > 0.8 * items.length;
}

function kindOf(header: string, cells: string[], values: number[]): ColumnProfile["kind"] {
  const numbers = values.filter((value) => !Number.isNaN(value));
  if (numbers.length <= cells.filter(Boolean).length / 2) return "text";
  const isPercent = cells.some((cell) => cell.endsWith("%")) || isPercentHeader(header);
  if (!isPercent && numbers.every((value) => value === 0 || value === 1)) return "outcomes";
  const isIndex =
    numbers.length > 3 && numbers.every((value, index) => value === numbers[0] + index) && numbers[0] <= 1;
  const isKnownCount = (["successes", "failures", "trials"] as const).some(
    (role) => rankFor(role, { header }) < Infinity,
  );
  if (numbers.some((value) => value < 0) || (isIndex && !isKnownCount) || /(^|[\W_])id$/i.test(header)) return "other";
  if (!isPercent && mostly(numbers, Number.isInteger)) return "counts";
  return mostly(numbers, (value) => value <= 1) ? "rates" : isPercent ? "other" : "fractions";
}

export const holdsCounts = ({ kind }: ColumnProfile): boolean => ["outcomes", "counts", "fractions"].includes(kind);

/** Whether a column could hold the trials behind these counts or rates. */
export function mayBeTrialsOf(outcome: ColumnProfile, trials: ColumnProfile): boolean {
  if (trials === outcome || trials.kind !== "counts") return false;
  return mostly(outcome.values, (value, line) => !(value > trials.values[line]));
}

/** The columns whose names recur, so that lines could be summed by them, with the likeliest first. */
export function armCandidates(all: ColumnProfile[]): ColumnProfile[] {
  const order = (column: ColumnProfile): number =>
    Math.min(
      rankFor("arm", column),
      column.kind !== "text" || column.distinct < 2 ? 200 : holdsNames(column) ? 100 : 150,
    );
  return all
    .filter(
      ({ kind, distinct, cells }) =>
        kind !== "rates" && kind !== "fractions" && distinct < cells.filter(Boolean).length,
    )
    .sort((a, b) => order(a) - order(b));
}

/** Text with words in it, and not dates or times. */
export function holdsNames({ kind, cells }: ColumnProfile): boolean {
  return kind === "text" && cells.some((cell) => /\p{L}{2}|^\p{L}/u.test(cell));
}

/** Its first values, to know it by. */
export function valuesIn({ cells }: ColumnProfile): string {
  return shortened([...cells.slice(0, 5), ...(cells.length > 5 ? ["…"] : [])].join(" · "));
}
