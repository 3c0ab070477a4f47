import Papa from "papaparse";
import { conditionKeys } from "../../engine/game/conditions";
import { figureByKey, figureCalled, figures } from "../../figures/catalogue";
import type { FigureDefinition } from "../../figures/figure";
import type { Row } from "../../run/rows";
import type { TableRequest } from "../../spec/presentation";
import { plainText } from "../escape";
import { printedChecksOf } from "../findings/printed";
import { distinct, slicesOf } from "../lists";
import { fieldNamed } from "../tables/chosen-fields";
import { namesLines } from "../tables/fields";
import { wantedFields } from "../tables/wanted-fields";
import { sortedRows } from "../view/sort";
import { isFiltered, tableRequest, type ViewedResult } from "../view/view";
import { rowsInPiece } from "./pieces";

type Value = string | number | boolean | null | undefined;
/** Its `name` as a table's column says how it is rounded. */
type CsvColumn = [header: string, value: (row: Row, viewed: ViewedResult) => Value, name?: string];

/** A line for each row, with every figure and digit unless it is asked for fewer. Rates are always failure rates. */
export function* csvReport(experiments: ViewedResult[], version: string): Generator<string> {
  const filter: CsvColumn = ["filter", (_, { view }) => view.filter];
  const isChosen = experiments.every((viewed) => askedOf(viewed).columns);
  const columns: CsvColumn[] = [
    ["experiment", (_, { result }) => result.name],
    ...(isChosen ? chosenColumns(experiments) : allColumns(experiments, version)),
    ...(experiments.some(isFiltered) ? [filter] : []),
  ];
  yield csvLines([columns.map(([header]) => plainText(header))]);
  for (const viewed of experiments) {
    const places = columns.map(([, , name]) => placesOf(name, viewed));
    const cell = (value: Value, place: number): Value => {
      if (typeof value === "string") return plainText(value);
      return typeof value === "number" && places[place] !== undefined ? Number(value.toFixed(places[place])) : value;
    };
    for (const rows of slicesOf(sortedRows(viewed), rowsInPiece)) {
      yield csvLines(rows.map((row) => columns.map(([, value], place) => cell(value(row, viewed), place))));
    }
  }
}

function askedOf(viewed: ViewedResult): Pick<TableRequest, "columns" | "digits"> {
  const request = tableRequest(viewed);
  return request.csv ? request : {};
}

function placesOf(name: string | undefined, viewed: ViewedResult): number | undefined {
  if (name === undefined) return undefined;
  const { columns, digits } = askedOf(viewed);
  const own = columns?.find(({ figure }) => figure === name)?.digits;
  const { unit } = fieldNamed(name, viewed.notation);
  // The table has a share as a percentage.
  if (unit === "share") return own === undefined ? undefined : own + 2;
  return own ?? (unit === undefined || unit === "number" ? undefined : digits);
}

function chosenColumns(experiments: ViewedResult[]): CsvColumn[] {
  const notation = { measure: "failures", quantity: "failures", extraDigits: 0 } as const;
  const wanted = experiments.flatMap((viewed) => wantedFields(viewed, "results")).filter((field) => !namesLines(field));
  const figureColumns = distinct(wanted.map(({ request }) => request!.figure)).flatMap((name): CsvColumn[] => {
    if (name === "parameters") return within("parameters", experiments);
    const figure = figureCalled(name);
    return figure ? columnsOf(figure) : [[name, fieldNamed(name, notation).value, name]];
  });
  return [...own("prior", "horizon"), ...conditionsIn(experiments), ...own("series"), ...figureColumns];
}

function allColumns(experiments: ViewedResult[], version: string): CsvColumn[] {
  return [
    ...own("prior", "horizon", "strategy", "series"),
    ...within("parameters", experiments),
    // The rate only repeats `exact` or `simulated`.
    ...figures.filter((figure) => !figure.isDetail && figure !== figureByKey.rate).flatMap(columnsOf),
    ...within("details", experiments),
    ...within("priorKeys", experiments),
    ...own("assumedPrior", "arms"),
    ...conditionsIn(experiments),
    [
      "disagreements",
      (row) =>
        printedChecksOf(row)
          .flatMap(({ figure, agrees }) => (agrees === false ? figure : []))
          .join(" "),
    ],
    ["notes", (row) => row.notes.join(" ")],
    ...own("error", "finished"),
    ["seed", (_, { result }) => result.seed],
    ["version", () => version],
  ];
}

const own = (...keys: (keyof Row)[]): CsvColumn[] => keys.map((key) => [key, (row) => row[key] as Value]);

function within(part: "priorKeys" | "parameters" | "details", experiments: ViewedResult[]): CsvColumn[] {
  const keys = new Set<string>();
  for (const { rows } of experiments) for (const row of rows) for (const key in row[part]) keys.add(key);
  return [...keys].map((key) => [
    `${part}.${key}`,
    (row) => (Object.hasOwn(row[part], key) ? row[part][key] : null),
    part === "details" ? key : undefined,
  ]);
}

function conditionsIn(experiments: ViewedResult[]): CsvColumn[] {
  const assumedHorizon: CsvColumn = ["assumedHorizon", (row) => row.written.assumedHorizon];
  return [...own(...conditionKeys), assumedHorizon].filter(([, value]) =>
    experiments.some((viewed) => viewed.rows.some((row) => value(row, viewed) !== undefined)),
  );
}

/** Papa adds cell to cell, and until such a string is joined, its pieces take many times the memory of its text. */
export const csvLines = (lines: Value[][]): string =>
  [Papa.unparse(lines, { escapeFormulae: /^\s*[=+\-@]/, newline: "\n" }), "\n"].join("");

function columnsOf({ key, read, ends }: FigureDefinition): CsvColumn[] {
  if (!ends) return [[key, (row) => read(row, "failures"), key]];
  return ["Low", "High"].map((end, place) => [key + end, (row) => ends(row, "failures")?.[place], key]);
}
