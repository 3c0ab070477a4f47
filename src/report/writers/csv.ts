import Papa from "papaparse";
import type { ExperimentResult, Results, Row } from "../../run/rows";
import { plainText } from "../escape";
import { distinct } from "../lists";
import { aboveBound, rateOf, regretOf } from "../rates";

type Value = string | number | boolean | null | undefined;
type CsvColumn = [header: string, value: (row: Row, result: ExperimentResult) => Value];

/** A line for each row, with every digit. */
export function csvReport({ experiments, version }: Results): string {
  const rows = experiments.flatMap((result) => result.rows);
  const own = (...keys: (keyof Row)[]): CsvColumn[] => keys.map((key) => [key, (row) => row[key] as Value]);
  const within = (part: "priorKeys" | "parameters" | "details"): CsvColumn[] =>
    distinct(rows.flatMap((row) => Object.keys(row[part]))).map((key) => [
      `${part}.${key}`,
      (row) => (Object.hasOwn(row[part], key) ? row[part][key] : null),
    ]);
  const columns: CsvColumn[] = [
    ["experiment", (_, result) => result.name],
    ...own("prior", "horizon", "strategy", "series"),
    ...within("parameters"),
    ...own("exact"),
    ["simulated", (row) => row.simulated?.mean],
    ["standardError", (row) => row.simulated?.standardError],
    ["intervalLow", (row) => row.simulated?.interval[0]],
    ["intervalHigh", (row) => row.simulated?.interval[1]],
    ["standardDeviation", (row) => row.simulated?.standardDeviation],
    ["replicates", (row) => row.simulated?.replicates],
    ...own("estimate", "asymptotic", "lowerBound", "berryBound"),
    ["regret", (row) => regretOf(row, rateOf(row))],
    ["aboveBound", aboveBound],
    ...within("details"),
    ...within("priorKeys"),
    ...own("assumedPrior", "arms"),
    [
      "disagreements",
      (row) => row.verdicts.flatMap(({ figure, agrees }) => (agrees === false ? figure : [])).join(" "),
    ],
    ["notes", (row) => row.notes.join(" ")],
    ...own("error", "finished"),
    ["seed", (_, result) => result.seed],
    ["version", () => version],
  ];
  const tidy = (value: Value): Value => (typeof value === "string" ? plainText(value) : value);
  const data = experiments.flatMap((result) =>
    result.rows.map((row) => columns.map(([, value]) => tidy(value(row, result)))),
  );
  const fields = columns.map(([header]) => plainText(header));
  return `${Papa.unparse({ fields, data }, { newline: "\n", escapeFormulae: /^\s*[=+\-@]/ })}\n`;
}
