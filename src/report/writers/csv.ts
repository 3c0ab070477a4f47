import Papa from "papaparse";
import { conditionKeys } from "../../engine/game/conditions";
import { figureByKey, figureCalled, figures } from "../../figures/catalogue";
import type { FigureDefinition } from "../../figures/figure";
import type { Quantity } from "../../figures/quantity";
import type { Row } from "../../run/rows";
import type { TableRequest } from "../../spec/presentation";
import { plainText } from "../escape";
import { printedChecksOf } from "../findings/printed";
import { distinct, slicesOf } from "../lists";
import type { Notation } from "../notation";
import { fieldNamed, printedPrefix } from "../tables/chosen-fields";
import { namesLines } from "../tables/fields";
import { wantedFields } from "../tables/wanted-fields";
import { sortedRows } from "../view/sort";
import { isFiltered, tableRequest, type ViewedResult } from "../view/view";
import { rowsInPiece } from "./pieces";

type Value = string | number | boolean | null | undefined;
/** Its `name` as a table's column says how it is rounded. */
type CsvColumn = [header: string, value: (row: Row, viewed: ViewedResult) => Value, name?: string];

/** A line for each row, with every figure and digit of its failure rates, unless it is asked to follow the table. */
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

function quantityOf(viewed: ViewedResult): Quantity {
  return tableRequest(viewed).csv ? viewed.notation.quantity : "failures";
}

/** A figure's column for each quantity that is on show. All but failures are named in the header: `exact.regret`. */
function inEachQuantity(
  experiments: ViewedResult[],
  header: string,
  name: string,
  readerIn: (quantity: Quantity) => (row: Row) => Value,
): CsvColumn[] {
  const unit = name === "margin" ? "rate" : figureCalled(name.replace(printedPrefix, ""))?.unit;
  if (unit !== "rate" && unit !== "rateDifference" && unit !== "share") return [[header, readerIn("failures"), name]];
  return distinct(experiments.map(quantityOf)).map((quantity) => {
    const [read, own] = [readerIn(quantity), new Set(experiments.filter((each) => quantityOf(each) === quantity))];
    const value = (row: Row, viewed: ViewedResult): Value => (own.has(viewed) ? read(row) : null);
    return [quantity === "failures" ? header : `${header}.${quantity}`, value, name];
  });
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
  const wanted = experiments.flatMap((viewed) => wantedFields(viewed, "results")).filter((field) => !namesLines(field));
  const figureColumns = distinct(wanted.map(({ request }) => request!.figure)).flatMap((name): CsvColumn[] => {
    if (name === "parameters") return within("parameters", experiments);
    const figure = figureCalled(name);
    if (figure) return columnsOf(figure, experiments);
    const notationIn = (quantity: Quantity): Notation => ({ measure: "failures", quantity, extraDigits: 0 });
    return inEachQuantity(experiments, name, name, (quantity) => fieldNamed(name, notationIn(quantity)).value);
  });
  return [...own("prior", "horizon"), ...conditionsIn(experiments), ...own("series"), ...figureColumns];
}

function allColumns(experiments: ViewedResult[], version: string): CsvColumn[] {
  return [
    ...own("prior", "horizon", "strategy", "series"),
    ...within("parameters", experiments),
    // The rate only repeats `exact` or `simulated`.
    ...figures
      .filter((figure) => !figure.isDetail && figure !== figureByKey.rate)
      .flatMap((figure) => columnsOf(figure, experiments)),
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
  return [...keys].flatMap((key): CsvColumn[] => {
    const [header, figure] = [`${part}.${key}`, part === "details" && figureCalled(key)];
    if (figure) return columnsOf(figure, experiments, header);
    return [[header, (row) => (Object.hasOwn(row[part], key) ? row[part][key] : null)]];
  });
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

function columnsOf({ key, read, ends }: FigureDefinition, experiments: ViewedResult[], header = key): CsvColumn[] {
  if (!ends) return inEachQuantity(experiments, header, key, (quantity) => (row) => read(row, quantity));
  return ["Low", "High"].flatMap((end, place) =>
    inEachQuantity(experiments, header + end, key, (quantity) => (row) => ends(row, quantity)?.[place]),
  );
}
