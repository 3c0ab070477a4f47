// A filter's comparisons: what a key means, and which rows pass.
import { figureByKey, figures } from "../../figures/catalogue";
import type { Row } from "../../run/rows";
import { distinct } from "../lists";
import type { Notation } from "../notation";
import * as fields from "../tables/fields";
import type { TableField } from "../tables/fields";

export type RowTest = (row: Row) => boolean;

/** Given how a value stands to the limit: below it, or the same as far as the table shows. */
const relations: Record<string, (below: boolean, same: boolean) => boolean> = {
  "<=": (below, same) => below || same,
  ">=": (below, same) => !below || same,
  "!=": (_, same) => !same,
  "==": (_, same) => same,
  "<": (below, same) => below && !same,
  ">": (below, same) => !below && !same,
  "=": (_, same) => same,
};
/** The longer come first. */
export const signs = Object.keys(relations);

export const keysWithSpaces = figures
  .flatMap(({ title, asSuccesses }) => [title, asSuccesses?.title ?? ""])
  .concat(fields.conditions.map(({ title }) => title))
  .filter((title) => title.includes(" "));

/** Of a key with these meanings. A string says what is wrong with the value. */
export function comparisonTest(key: string, sign: string, written: string, meanings: TableField[]): RowTest | string {
  const limit = Number(written.replace(/,|%$/g, ""));
  const ordering = /[<>]/.test(sign);
  if (ordering && Number.isNaN(limit)) return `After "${key}${sign}" the filter needs a number.`;

  const same = (field: TableField, row: Row): boolean => {
    const [value, shown] = [field.value(row), field.text(row)];
    if (typeof value === "string") return folded(value) === folded(written);
    // Only equality goes by what is shown: a rate of 0.10004 is not at most 0.1.
    return (
      value === scaled(field) || (!ordering && (shown === written || Number(shown.replace(/,|%$/g, "")) === limit))
    );
  };
  const scaled = ({ unit }: TableField): number => (unit === "share" || written.endsWith("%") ? limit / 100 : limit);
  return (row) => {
    const present = meanings.filter((field) => field.value(row) !== null);
    // Where a parameter has a figure's name, the table shows both, so either may be equal.
    if (!ordering)
      return relations[sign](
        false,
        present.some((field) => same(field, row)),
      );
    const field = meanings[0].unit ? meanings[0] : present.at(0);
    const value = field?.value(row);
    return typeof value === "number" && relations[sign](value < scaled(field!), value === scaled(field!));
  };
}

export function unknownKey(key: string, rows: Row[], notation: Notation, chosen: TableField[]): string {
  const shown = fields.filled([...fields.conditions, ...fields.tabledFields(notation), ...chosen], rows);
  const known = distinct(["n", "rate", ...ownKeys(rows), ...shown.map((field) => field.key)]);
  return `The filter has no key "${key}". It knows ${known.join(", ")}.`;
}

const folded = (text: string): string => text.toLowerCase().replace(/[\s'_]/g, "");

/** The fields that a key may mean, the likeliest first. Letter case counts only where it tells keys apart, as in n and N. */
export function meaningsOf(key: string, rows: Row[], notation: Notation, chosen: TableField[]): TableField[] {
  const own = ownKeys(rows);
  const named: [name: string, field: TableField][] = [
    // A rate stays a rate while the table shows regrets.
    ["rate", fields.figureField(figureByKey.rate, { ...notation, quantity: notation.measure })],
    ["horizon", fields.horizon],
    ...[...chosen, ...fields.allFields(notation).filter((field) => field.key !== "rate")].flatMap((field) =>
      distinct([field.key, field.title]).map((name): [string, TableField] => [name, field]),
    ),
    ...own.flatMap((name): [string, TableField][] => [
      [name, fields.parameter(name)],
      [name, recordField(name, "written")],
      [name, recordField(name, "priorKeys")],
      [`parameters.${name}`, fields.parameter(name)],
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
