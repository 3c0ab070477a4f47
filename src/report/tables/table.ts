// One model of a table for the terminal, the panel and every export. Cells are worked out only when asked for.
import { min } from "d3-array";
import type { Row } from "../../run/rows";
import { counted, grouped } from "../../text/numbers";
import { leadingRows } from "../contest";
import { capitalised } from "../lists";
import { type Notation, quantityNames } from "../notation";
import { bySetting } from "../rates";
import { sortedRows } from "../view/sort";
import { tableRequest, type ViewedResult } from "../view/view";
import { type Column, rowAt, sameColumn, type TableLine } from "./columns";
import { disagreements, type Dispute, placeDisputes } from "./disputes";
import type { TableField } from "./fields";
import { fitsPaperLayout, fittingLayout, type Layout, layOut, narrowed } from "./layouts";
import { wantedFields } from "./wanted-fields";

export interface Table {
  /** What the figures are, and what all lines share. Plain text. */
  caption: string;
  columns: Column[];
  lines: TableLine[];
  leaders: Set<Row>;
  disputes: Map<Row, Dispute[]>;
}

export interface Cell {
  text: string;
  row: Row;
  /** Whether it is the rate with which its row wins, or shares the lead. */
  leads: boolean;
  /** The printed figures that disagree, and are marked here. */
  disputes: Dispute[];
  /** Why it has no figure, where the row says. */
  whyEmpty?: string;
}

/** The view's layout where the rows allow it, or else the `usual` one. */
export function layoutOf(viewed: ViewedResult, usual = fittingLayout(viewed.result.rows)): Layout {
  return fitsPaperLayout(viewed.rows) ? (tableRequest(viewed).layout ?? usual) : "results";
}

export function tableOf(viewed: ViewedResult, layout = layoutOf(viewed), narrow = false): Table {
  const { result, rows, tableNotation: notation, contests } = viewed;
  const full = layOut(layout, wantedFields(viewed, layout), rows, result.rows);
  const laidOut = narrow && layout !== "results" ? narrowed(full, rows, notation) : full;
  const disputed = disagreements(result.rows);
  // A figure that needs a mark needs a cell.
  const marked = laidOut.shared.filter(({ key }) => disputed.some(({ check }) => check.figure === key));
  const columns = [...laidOut.columns, ...marked].map(titledInPlace);
  const shared = laidOut.shared.filter((field) => !marked.includes(field)).flatMap((field) => fact(field, rows));
  const sorted = sortedRows(viewed);
  return {
    caption: `${[whatFiguresAre(notation), ...poolOf(rows), ...shared].join("; ")}.${fewPicks(rows)}`,
    columns,
    lines: layout === "results" ? sorted.map((row) => [row]) : bySetting(sorted),
    // A row does not become the best because its betters are filtered out.
    leaders: leadingRows(contests),
    disputes: placeDisputes(disputed, sorted, columns, layout !== "brief" && !!tableRequest(viewed).columns),
  };
}

/** "95%" would seem to belong to whichever column came before it. */
function titledInPlace(column: Column, place: number, columns: Column[]): Column {
  const before = columns[place - 1];
  const isAdrift = column.key === "margin" && !(before?.key === "simulated" && before.series === column.series);
  return isAdrift && column.unit && !column.request?.title ? { ...column, title: "Simulated ±" } : column;
}

export function whatFiguresAre({ quantity, measure }: Notation): string {
  if (quantity !== "regret") return `${capitalised(quantityNames[quantity])}s`;
  return measure === "failures" ? "Regret, in failures" : "Regret, in successes missed";
}

function fact(field: TableField, rows: Row[]): string[] {
  const row = rows.find((each) => field.value(each) !== null);
  if (!row) return [];
  const name = field.title.startsWith("Berry") ? field.title : field.title.toLowerCase();
  return [field.kind === "symbol" ? `${field.title} = ${field.text(row)}` : `${name} ${field.text(row)}`];
}

function poolOf([row]: Row[]): string[] {
  if (!row?.arms || row.sweepsArms) return [];
  if (row.warmStart) return ["a pool of the data's own arms, starting with their records"];
  return [row.arms === "data" ? "a pool of the data's own arms" : `a pool of ${grouped(row.arms)} arms`];
}

/** Picks have no interval, and 6 of 6 would read as a certainty. From 100 replicates on, they are good to a tenth. */
function fewPicks(rows: Row[]): string {
  const fewest = min(rows, ({ finished, details, simulated }) =>
    finished && details.simpleRegret !== undefined ? simulated?.replicates : undefined,
  );
  return fewest && fewest < 100 ? ` The picks are rough, as they come from only ${counted(fewest, "replicate")}.` : "";
}

/** The figures that others are worked out from, and so are missing for the same reason. */
const workedOutFrom: Record<string, string> = { rate: "exact", regret: "exact", aboveBound: "lowerBound" };

export function cellAt(table: Pick<Table, "leaders" | "disputes">, line: TableLine, column: Column): Cell {
  const row = rowAt(line, column);
  if (!row) return { text: "", row: line[0], leads: false, disputes: [] };
  const disputes = line
    .flatMap((each) => table.disputes.get(each) ?? [])
    .filter((dispute) => sameColumn(dispute.column, column));
  const figure = column.unit && column.key;
  if (column.value(row) === null) {
    const whyEmpty = row.error ?? (figure && (row.whyNull[figure] ?? row.whyNull[workedOutFrom[figure]]));
    return { text: blank(row, figure), row, leads: false, disputes, whyEmpty };
  }
  const decisive = figure === "rate" || figure === (row.exact === null ? "simulated" : "exact");
  return { text: column.text(row), row, leads: decisive && table.leaders.has(row), disputes };
}

function blank(row: Row, figure = ""): string {
  if (row.error) return ["rate", "exact", "simulated"].includes(figure) ? "failed" : "–";
  return row.finished ? "–" : "…";
}
