// What a reader has chosen to see of a result. The table, the charts and every export are made from this one value.
import type { ExperimentResult, Row } from "../../run/rows";
import type { ChartFigure, ChartScale, TableRequest } from "../../spec/presentation";
import { counted, grouped } from "../../text/numbers";
import { type Contest, contestsOf } from "../contest";
import { type Notation, notationOf } from "../notation";
import { chosenField } from "../tables/chosen-fields";
import type { Layout } from "../tables/layouts";
import { filterRows } from "./filter";
import type { Sort } from "./sort";

/** Whatever is unset follows the spec, or fits the rows. */
export interface ResultView extends Omit<TableRequest, "layout"> {
  filter?: string;
  sort?: Sort;
  layout?: Layout;
  /** Whether rates are read as regrets. */
  regret?: boolean;
  /** The chart's name, and what it plots on which axes. */
  chart?: string;
  figure?: ChartFigure;
  scale?: ChartScale | "fitting";
  /** Labels switched off in the legend. */
  hidden?: string[];
  /** The `rowName` of the row last picked. Charts of a single setting show its setting. */
  focus?: string;
}

export interface ViewedResult {
  /** The whole result, whatever the filter. */
  result: ExperimentResult;
  view: ResultView;
  /** The rows that pass the filter, in the written order. */
  rows: Row[];
  /** What the filter could not make out. Plain text. */
  filterProblems: string[];
  /** The keys of the figures that it compares. */
  filteredBy: string[];
  /** The contests among all the rows, whatever the filter. */
  contests: Contest[];
  notation: Notation;
  /** The same, with the digits that were chosen for the table. */
  tableNotation: Notation;
}

export function applyView(result: ExperimentResult, view: ResultView = {}): ViewedResult {
  const contests = contestsOf(result.rows);
  const notation = notationOf(contests, result.measure, view.regret ? "regret" : result.measure);
  const { columns = [], digits } = tableRequest({ result, view });
  const tableNotation = { ...notation, places: digits };
  const chosen = columns.map((request) => chosenField(request, tableNotation));
  const { rows, problems, figures } = filterRows(result.rows, view.filter ?? "", tableNotation, chosen);
  return { result, view, rows, filterProblems: problems, filteredBy: figures, contests, notation, tableNotation };
}

/** The reader's choices over the spec's. A reader who chooses columns or digits means them for CSV too. */
export function tableRequest({
  result: { table = {} },
  view,
}: Pick<ViewedResult, "result" | "view">): Pick<ResultView, keyof TableRequest> {
  return {
    columns: view.columns ?? table.columns,
    digits: view.digits ?? table.digits,
    layout: view.layout ?? table.layout,
    csv: view.csv ?? ((view.columns ?? view.digits) !== undefined || table.csv),
  };
}

export function isFiltered({ result, rows }: ViewedResult): boolean {
  return rows.length < result.rows.length;
}

/** "4 of 8 rows", or "8 rows". */
export function rowCount(viewed: ViewedResult): string {
  return `${isFiltered(viewed) ? `${grouped(viewed.rows.length)} of ` : ""}${counted(viewed.result.rows.length, "row")}`;
}

/** What an export says of its filter. It is empty if no row is left out. */
export function filterNotice(viewed: ViewedResult): string {
  return isFiltered(viewed) ? `Filtered by "${viewed.view.filter!.trim()}": ${rowCount(viewed)}.` : "";
}
