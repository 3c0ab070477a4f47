// A filter's comparisons: what a key means, and which rows pass.
import { figureByKey, figures } from "../../figures/catalogue";
import type { Row } from "../../run/rows";
import { distinct } from "../lists";
import type { Notation } from "../notation";
import * as fields from "../tables/fields";
import type { TableField } from "../tables/fields";

export type RowTest<Item = Row> = (row: Item) => boolean;

/** A key as the reader wrote it, the fields that it may mean, and all the rows. */
export interface Compared<Item = Row> {
  key: string;
  meanings: TableField<Item>[];
  rows: Item[];
}

/** For each sign, whether a value passes when it is below the limit, equal to it, and above it. Longer signs come first. */
const relations: Record<string, [below: boolean, equal: boolean, above: boolean]> = {
  "<=": [true, true, false],
  ">=": [false, true, true],
  "!=": [true, false, true],
  "<>": [true, false, true],
  "==": [false, true, false],
  "≤": [true, true, false],
  "≥": [false, true, true],
  "≠": [true, false, true],
  "<": [true, false, false],
  ">": [false, false, true],
  "=": [false, true, false],
};
export const signs = Object.keys(relations);

export const isOrdering = (sign: string): boolean => relations[sign][0] !== relations[sign][2];

/** The sign that says the same with its two sides swapped. */
export const reversed = (sign: string): string =>
  signs.find((other) => String(relations[other]) === String(relations[sign].toReversed()))!;

export const keysWithSpaces = figures
  .flatMap(({ title, asSuccesses }) => [title, asSuccesses?.title ?? ""])
  .concat(fields.conditions.map(({ title }) => title))
  .filter((title) => title.includes(" "));

const numberIn = (written: string): number => Number(written.replace(/,|%$/g, "") || NaN);
export const isNumber = (written: string): boolean => !Number.isNaN(numberIn(written));

/** A number in the terms of a field's values. Shares are shown as percentages. */
const limitFor = ({ unit }: Pick<TableField, "unit">, written: string): number =>
  numberIn(written) / (unit === "share" || written.endsWith("%") ? 100 : 1);

/** Only equality takes several values. A string in place of a test says what is wrong. */
export function comparisonTest<Item>(compared: Compared<Item>, sign: string, values: string[]): RowTest<Item> | string {
  const { key, meanings } = compared;
  const needsNumber = `After "${key}${sign}" the filter needs a number.`;
  if (isOrdering(sign)) return isNumber(values[0]) ? orderTest(meanings, sign, values[0]) : needsNumber;

  const tests: RowTest<Item>[] = [];
  for (const written of values) {
    if (!isNumber(written) && holdsOnlyNumbers(compared) && !occurs(compared, written)) return needsNumber;
    // "100,200" may be one number or two, and the rows say which.
    const parts = isNumber(written) ? written.split(/,(?!0)/) : [written];
    const isList = parts.length > 1 && !occurs(compared, written) && parts.some((part) => occurs(compared, part));
    if (isList && !parts.every((part) => occurs(compared, part))) {
      return `No row has ${key} = ${written}. For a list, put a space after each comma.`;
    }
    tests.push(...(isList ? parts : [written]).map((value) => equalityTest(meanings, value)));
  }
  const [, passesIfEqual] = relations[sign];
  return (row) => tests.some((test) => test(row)) === passesIfEqual;
}

function holdsOnlyNumbers<Item>({ meanings, rows }: Compared<Item>): boolean {
  const has = (type: string): boolean => rows.some((row) => meanings.some(({ value }) => typeof value(row) === type));
  return meanings[0].kind !== "name" && !has("string") && has("number");
}

/** Whether some row has this value for the key. */
export function occurs<Item>({ meanings, rows }: Compared<Item>, written: string): boolean {
  return rows.some(equalityTest(meanings, written));
}

/** It goes by the value and not by what is shown: a rate of 0.10004 is not at most 0.1. */
function orderTest<Item>(meanings: TableField<Item>[], sign: string, written: string): RowTest<Item> {
  return (row) => {
    const field = meanings[0].unit ? meanings[0] : meanings.find((each) => each.value(row) !== null);
    const value = field?.value(row);
    return typeof value === "number" && relations[sign][1 + Math.sign(value - limitFor(field!, written))];
  };
}

/** A row may match by any meaning: where a parameter has a figure's name, the table shows both. */
function equalityTest<Item>(meanings: TableField<Item>[], written: string): RowTest<Item> {
  const [name, number] = [folded(written), numberIn(written)];
  return (row) =>
    meanings.some((field) => {
      const value = field.value(row);
      if (typeof value !== "number") return value !== null && folded(value) === name;
      const shown = field.text(row);
      return value === limitFor(field, written) || shown === written || numberIn(shown) === number;
    });
}

export function unknownKey(key: string, rows: Row[], notation: Notation, chosen: TableField[]): string {
  const shown = fields.filled([...fields.conditions, ...fields.tabledFields(notation), ...chosen], rows);
  const known = distinct(["n", "rate", ...ownKeys(rows), "strategy", "prior", ...shown.map((field) => field.key)]);
  return `The filter has no key "${key}". It knows ${known.join(", ")}.`;
}

export const folded = (text: string): string => text.toLowerCase().replace(/[\s'_]/g, "");

/** The fields that a key may mean, the likeliest first. Letter case counts only where it tells keys apart, as in n and N. */
export function meaningsOf(key: string, rows: Row[], notation: Notation, chosen: TableField[]): TableField[] {
  const own = ownKeys(rows);
  const named: [name: string, field: TableField][] = [
    // A rate stays a rate while the table shows regrets.
    ["rate", fields.figureField(figureByKey.rate, { ...notation, quantity: notation.measure })],
    ["horizon", fields.horizon],
    // A strategy goes by its series, by its entry of `strategies` and by its type. A prior goes by its type too.
    ...["strategy", fields.series.title].flatMap((name) =>
      (["series", "family", "strategy"] as const).map((part): [string, TableField] => [
        name,
        fields.plainField(fields.series, (row) => row[part]),
      ]),
    ),
    ...["prior", fields.prior.title].map((name): [string, TableField] => [name, recordField("type", "priorKeys")]),
    ...[...chosen, ...fields.allFields(notation).filter((field) => field.key !== "rate")].flatMap((field) =>
      distinct([field.key, field.title]).map((name): [string, TableField] => [name, field]),
    ),
    ...own.flatMap((name): [string, TableField][] => [
      [name, fields.parameter(name)],
      [name, recordField(name, "written")],
      [name, recordField(name, "priorKeys")],
      [`parameters.${name}`, fields.parameter(name)],
      [`prior.${name}`, recordField(name, "priorKeys")],
      [`priorKeys.${name}`, recordField(name, "priorKeys")],
    ]),
  ];
  const exact = named.filter(([name]) => name === key);
  return (exact.length > 0 ? exact : named.filter(([name]) => folded(name) === folded(key))).map(([, field]) => field);
}

/** The keys of the strategies' parameters and of the priors. */
function ownKeys(rows: Row[]): string[] {
  const keys = new Set<string>();
  for (const row of rows) {
    for (const record of [row.parameters, row.written, row.priorKeys]) for (const key in record) keys.add(key);
  }
  return [...keys];
}

function recordField(key: string, part: "written" | "priorKeys"): TableField {
  return fields.plainField(fields.parameter(key), (row) => (Object.hasOwn(row[part], key) ? row[part][key] : null));
}
