import Papa from "papaparse";
import { figureByKey, figures } from "../../figures/catalogue";
import { conditionKeys } from "../../figures/conditions";
import type { Figure } from "../../figures/figure";
import type { Row } from "../../run/rows";
import { plainText } from "../escape";
import { distinct } from "../lists";
import { sortedRows } from "../view/sort";
import { isFiltered, type ViewedResult } from "../view/view";

type Value = string | number | boolean | null | undefined;
type CsvColumn = [header: string, value: (row: Row, viewed: ViewedResult) => Value];

/** A line for each row, with every digit. Rates are failure rates, whatever the view. */
export function csvReport(experiments: ViewedResult[], version: string): string {
  const rows = experiments.flatMap((viewed) => viewed.rows);
  const own = (...keys: (keyof Row)[]): CsvColumn[] => keys.map((key) => [key, (row) => row[key] as Value]);
  const within = (part: "priorKeys" | "parameters" | "details"): CsvColumn[] =>
    distinct(rows.flatMap((row) => Object.keys(row[part]))).map((key) => [
      `${part}.${key}`,
      (row) => (Object.hasOwn(row[part], key) ? row[part][key] : null),
    ]);
  const filter: CsvColumn = ["filter", (_, { view }) => view.filter];
  const assumedHorizon: CsvColumn = ["assumedHorizon", (row) => row.written.assumedHorizon];
  const conditions = [...own(...conditionKeys), assumedHorizon].filter(([, value]) =>
    experiments.some((viewed) => viewed.rows.some((row) => value(row, viewed) !== undefined)),
  );
  const columns: CsvColumn[] = [
    ["experiment", (_, { result }) => result.name],
    ...own("prior", "horizon", "strategy", "series"),
    ...within("parameters"),
    // The rate only repeats `exact` or `simulated`.
    ...figures.filter((figure) => !figure.isDetail && figure !== figureByKey.rate).flatMap(columnsOf),
    ...within("details"),
    ...within("priorKeys"),
    ...own("assumedPrior", "arms"),
    ...conditions,
    [
      "disagreements",
      (row) => row.verdicts.flatMap(({ figure, agrees }) => (agrees === false ? figure : [])).join(" "),
    ],
    ["notes", (row) => row.notes.join(" ")],
    ...own("error", "finished"),
    ["seed", (_, { result }) => result.seed],
    ["version", () => version],
    ...(experiments.some(isFiltered) ? [filter] : []),
  ];
  const tidy = (value: Value): Value => (typeof value === "string" ? plainText(value) : value);
  const lines = experiments.flatMap((viewed) =>
    sortedRows(viewed).map((row) => lineOf(columns.map(([, value]) => tidy(value(row, viewed))))),
  );
  return [lineOf(columns.map(([header]) => plainText(header))), ...lines].join("");
}

/** Papa adds cell to cell, and until such a string is joined, its pieces take many times the memory of its text. */
const lineOf = (cells: Value[]): string => [Papa.unparse([cells], { escapeFormulae: /^\s*[=+\-@]/ }), "\n"].join("");

function columnsOf({ key, read, ends }: Figure): CsvColumn[] {
  if (!ends) return [[key, (row) => read(row, "failures")]];
  return ["Low", "High"].map((end, place) => [key + end, (row) => ends(row, "failures")?.[place]]);
}
