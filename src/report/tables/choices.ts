// What a menu of columns offers, and where it starts from.
import { figures } from "../../figures/catalogue";
import type { ExperimentResult } from "../../run/rows";
import type { ColumnRequest } from "../../spec/presentation";
import { type CheckedFigure, printedChecksOf } from "../findings/printed";
import { distinct } from "../lists";
import type { Notation } from "../notation";
import { type ResultView, tableRequest, type ViewedResult } from "../view/view";
import { chosenField, fieldNamed, printedPrefix } from "./chosen-fields";
import { filled, parameters, type TableField } from "./fields";
import type { Layout } from "./layouts";
import { type Table, tableOf } from "./table";
import { wantedFields } from "./wanted-fields";

/** In a table the margin stands beside its mean, and among regrets the rate is titled as the regret is. */
const menuTitles = new Map(Object.entries({ margin: "95% margin", rate: "Rate" }));

export function menuField({ figure, title = menuTitles.get(figure) }: ColumnRequest, notation: Notation): TableField {
  return chosenField({ figure, title }, notation);
}

/** The columns that some row has a value for, and any others that the spec chose. */
export function availableColumns({ rows, table }: ExperimentResult, notation: Notation): TableField[] {
  const own = distinct(rows.flatMap((row) => Object.keys(row.parameters)));
  const names = [
    ...figures.flatMap(({ key }) => (key === "interval" ? [key, "margin"] : key)),
    parameters.key,
    ...own.map((key) => (fieldNamed(key, notation).isParameter ? key : `parameters.${key}`)),
    ...distinct(rows.flatMap(printedChecksOf).map(({ figure }) => printedPrefix + figure)),
  ];
  const inSpec = table?.columns?.map(({ figure }) => figure) ?? [];
  return distinct([...names, ...inSpec])
    .map((figure) => menuField({ figure }, notation))
    .filter((field) => inSpec.includes(field.request!.figure) || filled([field], rows).length > 0);
}

/** The chosen columns, or else the choice that would give this table. */
export function columnsOnShow(viewed: ViewedResult, table: Table, layout: Layout): ColumnRequest[] {
  const { columns } = tableRequest(viewed);
  if (columns && layout !== "brief") return columns;
  const shown = new Set(table.columns.map(({ key, isParameter }) => (isParameter ? parameters.key : key)));
  return wantedFields(viewed, layout)
    .filter(({ request }) => !request)
    .map(({ key }) => (key === "interval" && shown.has("margin") ? "margin" : key))
    .filter((key) => shown.has(key))
    .map((figure) => ({ figure }));
}

/** The columns that are left when a figure is unticked. The simulated mean takes its interval with it. */
export function withoutFigure(columns: ColumnRequest[], figure: string): ColumnRequest[] {
  const going = figure === "simulated" ? [figure, "margin", "interval"] : [figure];
  return columns.filter((column) => !going.includes(column.figure));
}

/** The change to a view that gives a disagreement a cell to be marked in, if the chosen columns have none. */
export function columnsToMark(viewed: ViewedResult, { row, check }: CheckedFigure): ResultView {
  const { columns, csv } = tableRequest(viewed);
  if (!columns || check.agrees !== false) return {};
  const marks = tableOf({ ...viewed, rows: [row] }).disputes.get(row) ?? [];
  if (marks.some((mark) => mark.check === check)) return {};
  const figure = Object.hasOwn(row.parameters, check.figure) ? parameters.key : check.figure;
  return { columns: [...columns, { figure }], csv: csv ?? false };
}
