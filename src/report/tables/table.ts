// One model of a table for the terminal, the panel and every export. Cells are worked out only when asked for.
import { group } from "d3-array";
import type { Row, PrintedCheck } from "../../run/rows";
import { leadingRows } from "../contest";
import { distinct } from "../lists";
import { formatNumber } from "../numbers";
import { bySetting, seriesIn } from "../rates";
import * as fields from "./fields";
import type { TableField, Quantity } from "./fields";

/** "paper" has a line for each prior and horizon, as has "brief", with only the rates. "results" has one for each row. */
export type Layout = "paper" | "brief" | "results";

export interface Column extends TableField {
  /** In the paper's layout, the series that it stands under. */
  series?: string;
  /** Whether it says which line this is. These come first, and each part of a split table repeats them. */
  names?: boolean;
}

/** The rows whose figures stand on one line. */
export type Line = Row[];

export interface Table {
  /** What the figures are, and what all lines share. Plain text. */
  caption: string;
  columns: Column[];
  lines: Line[];
  leaders: Set<Row>;
}

export interface Cell {
  text: string;
  row: Row;
  /** Whether it is the rate with which its row wins, or shares the lead. */
  leads: boolean;
  /** A printed figure that disagrees with it. */
  dispute: PrintedCheck | undefined;
}

const fewSeries = 6;
const maxSeriesAcross = 24;

export function fitsPaperLayout(rows: Row[]): boolean {
  return seriesIn(rows).length <= maxSeriesAcross;
}

/** The paper's layout, unless it would be just a few very long lines. */
export function fittingLayout(rows: Row[]): Layout {
  const [series, settings] = [seriesIn(rows).length, bySetting(rows).length];
  return settings > 1 && series <= Math.min(maxSeriesAcross, Math.max(fewSeries, settings)) ? "paper" : "results";
}

export function tableOf(
  rows: Row[],
  layout = fittingLayout(rows),
  quantity: Quantity = "rate",
  leaders = leadingRows(rows),
): Table {
  const { shared, ...body } = { paper: paperLayout, brief: briefLayout, results: resultsLayout }[layout](
    rows,
    quantity,
  );
  const facts = [quantity === "regret" ? "Regret, in failures" : "Failure rates", ...poolOf(rows), ...shared];
  return { ...body, caption: `${facts.join("; ")}.`, leaders };
}

type Body = Pick<Table, "columns" | "lines"> & { shared: string[] };

function paperLayout(rows: Row[], quantity: Quantity): Body {
  const { ofSetting, estimate, exact, simulated, interval, afterLearning } = fields.figureFields(quantity);
  const ofSeries = [...group(rows, (row) => row.series)].flatMap(([series, own]) => {
    const parameters = distinct(own.flatMap((row) => Object.keys(row.parameters))).map(fields.parameter);
    const figures = filled([estimate, exact, simulated, interval, afterLearning], own);
    // A strategy with no figure yet, or none at all, still gets a column.
    const all = [...filled([...parameters, fields.learningArms, fields.meanRun], own), ...figures];
    return (figures.length > 0 ? all : [...all, simulated]).map((field) => ({ ...field, series }));
  });
  const columns = [...naming([fields.prior, fields.horizon]), ...filled(ofSetting, rows), ...ofSeries];
  return { columns, lines: bySetting(rows), shared: [] };
}

function briefLayout(rows: Row[], quantity: Quantity): Body {
  const { rate, bound } = fields.figureFields(quantity);
  const title = quantity === "regret" ? "Regret" : rate.title;
  const rates = seriesIn(rows).map((series) => ({ ...rate, title, series }));
  const columns = [...naming([fields.prior, fields.horizon]), ...rates, ...filled([bound], rows)];
  return { columns, lines: bySetting(rows), shared: [] };
}

function resultsLayout(rows: Row[], quantity: Quantity): Body {
  const { ofSetting, estimate, asymptotic, exact, simulated, interval, afterLearning } = fields.figureFields(quantity);
  const setting = [fields.prior, fields.horizon];
  const varying = setting.filter((field) => varies(field, rows));
  const bounds = filled(ofSetting, rows);
  const shared = [...setting.filter((field) => !varying.includes(field)), ...(varying.length > 0 ? [] : bounds)];
  const figures = [exact, simulated, interval, fields.gap, ...(quantity === "rate" ? [fields.regret] : [])];
  return {
    columns: [
      ...naming([...varying, fields.series]),
      ...filled([...figures, fields.parameters, fields.meanRun, afterLearning, estimate, asymptotic], rows),
      ...(varying.length > 0 ? bounds : []),
    ],
    lines: rows.map((row) => [row]),
    shared: filled(shared, rows).map((field) => {
      const { text } = cellAt({ leaders: new Set() }, rows, field);
      return field.kind === "symbol" ? `${field.title} = ${text}` : `${inSentence(field.title)} ${text}`;
    }),
  };
}

function inSentence(title: string): string {
  return title.startsWith("Berry") ? title : title.toLowerCase();
}

function poolOf([row]: Row[]): string[] {
  if (!row?.arms) return [];
  return [row.arms === "data" ? "one arm for each line of the data" : `a pool of ${formatNumber(row.arms)} arms`];
}

export function naming(some: TableField[]): Column[] {
  return some.map((field) => ({ ...field, names: true }));
}

export function varies(field: TableField, rows: Row[]): boolean {
  return rows.some((row) => field.value(row) !== field.value(rows[0]));
}

export function filled(some: TableField[], rows: Row[]): TableField[] {
  return some.filter((field) => rows.some((row) => field.value(row) !== null));
}

/** The row that a cell is about, if the line has one. */
export function rowAt(line: Line, column: Column): Row | undefined {
  if (column.series !== undefined) return line.find((row) => row.series === column.series);
  return line.find((row) => column.value(row) !== null) ?? line[0];
}

export function cellAt({ leaders }: Pick<Table, "leaders">, line: Line, column: Column): Cell {
  const row = rowAt(line, column);
  if (!row) return { text: "", row: line[0], leads: false, dispute: undefined };
  if (column.value(row) === null) return { text: blank(row, column), row, leads: false, dispute: undefined };
  const decisive = !column.isParameter && ["rate", row.exact === null ? "simulated" : "exact"].includes(column.key);
  const dispute = (column.series === undefined ? line : [row])
    .flatMap(({ verdicts }) => verdicts)
    .find(({ figure, agrees }) => figure === column.key && agrees === false);
  return { text: column.text(row), row, leads: decisive && leaders.has(row), dispute };
}

function blank(row: Row, column: Column): string {
  if (row.error) return ["rate", "exact", "simulated"].includes(column.key) ? "failed" : "–";
  return row.finished ? "–" : "…";
}

/** Runs of neighbouring columns under the same series, or under none. */
export function columnGroups<Each extends Column>(columns: Each[]): Each[][] {
  const groups: Each[][] = [];
  for (const column of columns) {
    const last = groups.at(-1);
    if (last && last[0].series === column.series) last.push(column);
    else groups.push([column]);
  }
  return groups;
}

export function columnName(column: Column): string {
  return column.series === undefined ? column.title : `${column.series}: ${column.title}`;
}
