// The filter's language: names as the table shows them, comparisons such as `n >= 500`, and other words.
import type { Row } from "../../run/rows";
import { distinct } from "../lists";
import type { Notation } from "../notation";
import { conditions, horizon, margin, parameter, tabledFields, type TableField } from "../tables/fields";
import { comparisonTest, keysWithSpaces, meaningsOf, type RowTest, signs, unknownKey } from "./comparisons";

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const squeezed = (text: string): string => text.toLowerCase().replace(/\s+/g, "");

const decimal = String.raw`[-±]?(?:\d+(?:,\d{3})*\.?\d*|\.\d+)(?:e[-+]?\d+)?%?`;
/** A number, or an interval as a cell writes it. */
const number = String.raw`${decimal}(?:(?:–| to )${decimal})?(?=[\s,)]|$)`;
/** A word takes in any brackets that follow it, so that "beta(1, 2)" is one word. */
const word = String.raw`[^\s(),]+(?:\([^)]*\)?)?`;

function termPattern(chosen: TableField[]): RegExp {
  const titles = [...chosen.map(({ title }) => title), ...keysWithSpaces];
  const key = `${titles.map(escaped).join("|")}|[\\p{L}_][\\p{L}\\p{N}_.]*`;
  return new RegExp(`(${key})\\s*(${signs.join("|")})\\s*(${number}|${word})?|${number}|${word}`, "giu");
}

interface Filtered {
  rows: Row[];
  problems: string[];
  /** The keys of the figures that are compared. */
  figures: string[];
}

/** Keeps the rows that meet every term of the query. `chosen` are the columns that were asked for. */
export function filterRows(rows: Row[], query: string, notation: Notation, chosen: TableField[] = []): Filtered {
  if (query.trim() === "") return { rows, problems: [], figures: [] };
  const { tests, rest } = takeNames(rows, query);
  const problems: string[] = [];
  const figures: string[] = [];
  for (const [text, name, sign, value] of rest.matchAll(termPattern(chosen))) {
    // A comparison is left out until its value is typed, so that the table does not empty meanwhile.
    if (name && /^-?\.?$/.test(value ?? "")) continue;
    const meanings = name ? meaningsOf(name, rows, notation, chosen) : [];
    if (meanings[0]?.unit) figures.push(meanings[0].key);
    const test = !name
      ? wordTest(text, notation, chosen)
      : meanings.length > 0
        ? comparisonTest(name, sign, value, meanings)
        : unknownKey(name, rows, notation, chosen);
    if (typeof test === "string") problems.push(test);
    else tests.push(test);
  }
  return { rows: problems.length > 0 ? [] : rows.filter((row) => tests.every((test) => test(row))), problems, figures };
}

/** Takes out each whole name of a strategy or a prior that would not be read as one word, such as "m-run (m = 3)". */
function takeNames(rows: Row[], query: string): { tests: RowTest[]; rest: string } {
  const whole = squeezed(query);
  const names = distinct(rows.flatMap((row) => [row.series, row.family, row.prior]))
    .filter((name) => /[\s(),<>=]/.test(name) && name.trim() !== "" && whole.includes(squeezed(name)))
    .sort((one, other) => other.length - one.length);
  const tests: RowTest[] = [];
  let rest = query;
  for (const name of names) {
    // Spaces do not count within it, but it starts and ends with a word.
    const letters = [...name.replace(/\s+/g, "")].map(escaped).join("\\s*");
    const pattern = new RegExp(`(?<!\\S)${letters}(?![^\\s,])`, "iu");
    if (!pattern.test(rest)) continue;
    rest = rest.replace(pattern, " ");
    tests.push((row) => pattern.test(row.series) || pattern.test(row.prior));
  }
  return { tests, rest };
}

/** A word is looked for within a row's names. A number is looked for among its cells too. */
function wordTest(text: string, notation: Notation, chosen: TableField[]): RowTest {
  const wanted = squeezed(text);
  const inNames = (row: Row): boolean =>
    [
      row.series,
      row.prior,
      row.strategy,
      `${row.horizon}`,
      row.error && "failed",
      ...Object.values(row.parameters),
    ].some((name) => typeof name === "string" && squeezed(name).includes(wanted));
  if (!/^[-±]?\.?\d/.test(text)) return inNames;
  const shown = [horizon, ...conditions, margin(notation), ...tabledFields(notation), ...chosen];
  // A decimal may be only half typed.
  const matches = (cell: string): boolean => (text.includes(".") ? cell.startsWith(text) : cell === text);
  return (row) =>
    inNames(row) ||
    [...shown, ...Object.keys(row.parameters).map(parameter)].some(
      (field) => field.value(row) !== null && matches(field.text(row)),
    );
}
