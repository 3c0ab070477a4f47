// The filter's language: names as the table shows them, comparisons such as `n >= 500`, and other words.
import type { Row } from "../../run/rows";
import { distinct } from "../lists";
import type { Notation } from "../notation";
import { conditions, horizon, margin, parameter, tabledFields, type TableField } from "../tables/fields";
import {
  type Compared,
  comparisonTest,
  isNumber,
  isOrdering,
  keysWithSpaces,
  meaningsOf,
  occurs,
  reversed,
  type RowTest,
  signs,
  unknownKey,
} from "./comparisons";

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
/** Letter case, spaces and accents do not count, so that "cafe" finds "Café". */
export const squeezed = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\s+|(?<=[a-z])\p{M}+/gu, "")
    .normalize();

const decimal = String.raw`[-±]?(?:\d+(?:,\d{3})*\.?\d*|\.\d+)(?:e[-+]?\d+)?%?`;
/** A number, or an interval as a cell writes it. */
const number = String.raw`${decimal}(?:(?:–| to )${decimal})?(?=[\s,)]|$)`;
/** A word takes in any brackets that follow it, so that "beta(1, 2)" is one word. */
const word = String.raw`[^\s(),]+(?:\([^)]*\)?)?`;
const sign = `(?:${signs.join("|")})`;

/** Spaces do not count within a name, but it starts and ends with a word. */
const namePattern = (name: string): string =>
  String.raw`${[...name.replace(/\s+/g, "")].map(escaped).join("\\s*")}(?![^\s,])`;

/** What a filter can say of the lines of one table, whether they are rows or arms. */
interface Vocabulary<Item> {
  /** Whole names, and the titles of columns, either of which may hold spaces. */
  names: string[];
  titles: string[];
  meaningsOf(key: string): TableField<Item>[];
  unknownKey(key: string): string;
  /** Given a pattern that finds a whole name. */
  nameTest(pattern: RegExp): RowTest<Item>;
  wordTest(word: string): RowTest<Item> | string;
}

/** Each pattern reads one piece of a query, from where the last one stopped. */
function grammarOf(query: string, allNames: string[], titles: string[]): Record<"term" | "nextValue", RegExp> {
  // These are the whole names that would not be read as one word, such as "m-run (m = 3)".
  const whole = squeezed(query);
  const names = allNames
    .filter((name) => /[\s(),<>=≤≥≠]/.test(name) && name.trim() !== "" && whole.includes(squeezed(name)))
    .sort((one, other) => other.length - one.length);
  const name = names.map(namePattern).join("|") || "(?!)";
  const key = String.raw`(?:${titles.map(escaped).join("|")}|[\p{L}_][\p{L}\p{N}_.]*)`;
  const value = `${name}|${number}|${word}`;
  const comparison = String.raw`(?:(?<before>${decimal})\s*(?<signBefore>${sign})\s*(?=${key}))?(?<key>${key})`;
  const after = String.raw`(?:\s*(?<sign>${sign})\s*(?<value>${value})?)`;
  const unfinished = String.raw`${decimal}\s*${sign}\s*$`;
  return {
    term: new RegExp(
      `(?<name>${name})|(?<unfinished>${unfinished})|(?=${decimal}\\s*${sign}|${key}\\s*${sign})${comparison}${after}?|${number}|${word}`,
      "giu",
    ),
    nextValue: new RegExp(String.raw`,(?<space>\s*)(?!(?:${key}|${decimal})\s*${sign})(?<value>${value})`, "iuy"),
  };
}

interface Filtered<Item> {
  rows: Item[];
  problems: string[];
  /** The keys of the figures that are compared. */
  figures: string[];
}

/** Keeps the rows that meet every term of the query. `chosen` are the columns that were asked for. */
export function filterRows(rows: Row[], query: string, notation: Notation, chosen: TableField[] = []): Filtered<Row> {
  return filterBy(rows, query, () => ({
    names: distinct(rows.flatMap((row) => [row.series, row.family, row.prior])),
    titles: [...chosen.map(({ title }) => title), ...keysWithSpaces],
    meaningsOf: (key) => meaningsOf(key, rows, notation, chosen),
    unknownKey: (key) => unknownKey(key, rows, notation, chosen),
    nameTest: (pattern) => (row) => pattern.test(row.series) || pattern.test(row.prior),
    wordTest: (word) => wordTest(word, rows, notation, chosen),
  }));
}

/** The same for any table. Its vocabulary is made only if there is a query. */
export function filterBy<Item>(rows: Item[], query: string, vocabularyOf: () => Vocabulary<Item>): Filtered<Item> {
  if (query.trim() === "") return { rows, problems: [], figures: [] };
  const vocabulary = vocabularyOf();
  const { term, nextValue } = grammarOf(query, vocabulary.names, vocabulary.titles);
  // A string in place of a test says what is wrong with its term.
  const tests: (RowTest<Item> | string)[] = [];
  const figures: string[] = [];

  /** The values of `n=100, 200`. After a space, a word that no row has for the key starts a new term. */
  const listFrom = (first: string, compared: Compared<Item>): string[] => {
    const values = [first];
    for (;;) {
      nextValue.lastIndex = term.lastIndex;
      const { space, value } = nextValue.exec(query)?.groups ?? {};
      const areNumbers = isNumber(first) && isNumber(value ?? "");
      if (value === undefined || (space && !areNumbers && !occurs(compared, value))) return values;
      values.push(value);
      term.lastIndex = nextValue.lastIndex;
    }
  };

  for (let found; (found = term.exec(query));) {
    const { name, unfinished, before, signBefore, key, sign, value = "" } = found.groups!;
    if (name) tests.push(vocabulary.nameTest(new RegExp(`(?<!\\S)${namePattern(name)}`, "iu")));
    else if (!key && !unfinished) tests.push(vocabulary.wordTest(found[0]));
    // A comparison is left out until its value is typed, so that the table does not empty meanwhile.
    const hasValue = !/^-?\.?$/.test(value);
    if (!before && !hasValue) continue;
    const compared = { key, rows, meanings: vocabulary.meaningsOf(key) };
    if (compared.meanings.length === 0) {
      tests.push(vocabulary.unknownKey(key));
      continue;
    }
    if (compared.meanings[0].unit) figures.push(compared.meanings[0].key);
    if (before) tests.push(comparisonTest(compared, reversed(signBefore), [before]));
    if (hasValue) tests.push(comparisonTest(compared, sign, isOrdering(sign) ? [value] : listFrom(value, compared)));
  }
  const problems = tests.filter((test) => typeof test === "string");
  const passes = (row: Item): boolean => tests.every((test) => typeof test !== "string" && test(row));
  return { rows: rows.filter(passes), problems: distinct(problems), figures };
}

/** A word is looked for within a row's names. A number is looked for among its cells too. */
function wordTest(text: string, rows: Row[], notation: Notation, chosen: TableField[]): RowTest | string {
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
  if (new RegExp(sign).test(text) && !rows.some(inNames)) {
    return `The filter cannot read "${text}". A comparison looks like n>=500 or 10<m<20.`;
  }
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
