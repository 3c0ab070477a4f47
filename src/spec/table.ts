// An experiment's `table`: which columns it has, and to how many digits.
import { strategies } from "../engine/strategies/catalogue";
import { builtInParameters, columnFaults, helpOnColumns } from "./column-names";
import { changeTo } from "./edits";
import type { Files, Heading } from "./experiment";
import { type ColumnRequest, tableLayouts, type TableRequest } from "./presentation";
import { limits, pastLimit } from "./limits";
import { parseJson } from "./json";
import { Reading } from "./reading";
import { list } from "./shapes/lists";
import { blank, type Offer, wordOffer } from "./shapes/offers";
import { record, type WrittenObject } from "./shapes/record";
import { choice, flag, number, text } from "./shapes/scalars";
import { offering, refined, reportMismatch, type JsonShape } from "./shapes/shape";

const columnOffers: Offer[] = [
  ...[...helpOnColumns].map(([key, help]) => wordOffer(key, help)),
  ...[...builtInParameters].map((key) => wordOffer(key, "A parameter: the value that was used.")),
  ...["simulated", "estimate"].map((key) => wordOffer(`printed.${key}`, "As the `published` file has it.")),
];

const figure = offering(text(), () => columnOffers);
const digitsBounds = { whole: true, min: 0, max: 15, example: 3 };

export const tableColumnKeys = record<Required<ColumnRequest>>("a column", {
  figure: {
    shape: figure,
    required: true,
    help:
      "A figure's key, a parameter such as `m`, or a `published` value such as `printed.simulated`. " +
      "`parameters` is all of them, and `parameters.rate` one that has a figure's name.",
  },
  title: { shape: text("My title"), help: "Its heading. One letter, or a form such as `k_n`, is set as mathematics." },
  digits: { shape: number(digitsBounds), help: "Its decimal places, in place of the table's." },
  series: {
    shape: offering(text(), () => strategies.map(({ type }) => wordOffer(type))),
    help: "Where strategies stand side by side, the only one that has this column: its label, or else its type.",
  },
});

type WrittenColumn = Pick<WrittenObject<Required<ColumnRequest>>, "values" | "nodes">;

const column: JsonShape<WrittenColumn> = {
  ...tableColumnKeys,
  takes: "a column",
  offers: () => [
    ...columnOffers,
    { label: "column", text: `{ "figure": ${blank("rate")}, "title": ${blank("My title")} }`, isExample: true },
  ],
  read(node, reading) {
    if (node.type === "object") return tableColumnKeys.read(node, reading);
    if (node.type !== "string") return reportMismatch(node, reading, 'names such as `"exact"`, or objects');
    return { values: { figure: figure.read(node, reading) }, nodes: { figure: node } };
  },
};

const columns = refined(list(column, "a list of columns", { mayBeEmpty: true }), (all, node, reading) =>
  all.length > limits.columns.most
    ? reading.report(node.children![limits.columns.most], pastLimit(limits.columns))
    : all,
);

export const tableKeys = record("a table", {
  columns: {
    shape: columns,
    help:
      "The columns after those that name a line, in order. Each is a `figure`, or an object with one. " +
      "Where strategies stand side by side, each has those that it has a value for.",
  },
  digits: { shape: number(digitsBounds), help: "The decimal places of rates and regrets." },
  layout: {
    shape: choice(tableLayouts),
    help: "A line for each setting with the strategies side by side (`paper`), or a line for each row (`results`).",
  },
  csv: {
    shape: flag,
    default: false,
    help: "Whether CSV has these columns and digits too, in the terms of the `measure`.",
  },
});

export const tableShape = offering(tableKeys, () => [
  { label: "table", text: `{ "columns": [${blank("exact")}, ${blank("simulated")}], "digits": ${blank(3)} }` },
]);

type WrittenTable = NonNullable<ReturnType<typeof tableKeys.read>>;

/** Checks what the table names against the experiment's rows, if it has them. */
export function tableFrom(
  { values }: WrittenTable,
  rows: Heading[],
  isPublished: boolean,
  reading: Reading,
): TableRequest {
  const columns = values.columns ?? [];
  for (const { place, key, message, meant } of rows.length > 0
    ? columnFaults(
        columns.map((each) => each.values),
        rows,
        isPublished,
      )
    : []) {
    const node = columns[place].nodes[key]!;
    reading.report(node, message, { fix: meant === undefined ? undefined : changeTo(node, JSON.stringify(meant)) });
  }
  return { ...values, columns: values.columns?.map((each) => each.values as ColumnRequest) };
}

/** A `table` that is given outside a spec, with the same checks. It throws their messages. */
export function checkChoices(choices: object, rows: Heading[], isPublished: boolean): TableRequest {
  const json = JSON.stringify(choices);
  // A table names no file.
  const reading = new Reading(json, {} as Files);
  const written = tableKeys.read(parseJson(json).root!, reading)!;
  const table = tableFrom(written, rows, isPublished, reading);
  if (reading.faults === 0) return table;
  throw new RangeError(
    reading
      .problems()
      .map(({ message }) => message)
      .join("\n"),
  );
}
