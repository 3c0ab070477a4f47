import wrap from "wrap-ansi";
import { plainText } from "../escape";
import { findingsOf } from "../findings/findings";
import { slicesOf } from "../lists";
import {
  keyTo,
  type Measured,
  measuredColumns,
  roomForSeries,
  spanOf,
  splitSheet,
  widthOf,
  type WrittenCell,
} from "../tables/sheet";
import { columnGroups } from "../tables/columns";
import { cellAt, tableOf } from "../tables/table";
import { verdictSentence } from "../verdict";
import type { ViewedResult } from "../view/view";
import { rowsInPiece } from "./pieces";

const marks = { leads: "*", dispute: "!" };
/** The spaces between two columns, in which a cell's marks hang. */
const gap = 2;

export function* terminalReport(experiments: ViewedResult[], width: number): Generator<string> {
  for (const [index, viewed] of experiments.entries()) {
    if (index > 0) yield "\n\n";
    yield* report(viewed, width);
  }
}

function* report(viewed: ViewedResult, width: number): Generator<string> {
  const { result } = viewed;
  const table = tableOf(viewed);
  const columns = roomForSeries(measuredColumns(table), gap);
  yield heading(result.name, width);
  yield `\n${paragraph(verdictSentence(result), width)}\n`;
  yield `\n${paragraph(`${table.caption} ${keyTo(columns, marks)}`, width)}\n`;
  yield* terminalTable(columns, table.lines, (line, column) => cellAt(table, line, column), width);
  for (const { title, findings } of findingsOf(result)) {
    yield `\n${paragraph(title, width)}\n${findings.map(({ text }) => `  - ${paragraph(text, width, 4)}\n`).join("")}`;
  }
}

export function heading(name: string, width: number): string {
  return `${plainText(name)}\n${"═".repeat(Math.min(width, widthOf(name)))}\n`;
}

export function paragraph(text: string, width: number, indent = 0): string {
  return wrap(plainText(text), width - indent).replaceAll("\n", `\n${" ".repeat(indent)}`);
}

/** A table that is too wide goes on underneath. */
export function* terminalTable<Line, Each extends Measured>(
  columns: Each[],
  lines: Line[],
  cellOf: (line: Line, column: Each) => WrittenCell,
  width: number,
): Generator<string> {
  for (const part of splitSheet(columns, width - gap, gap)) yield* tabulate(part, lines, cellOf);
}

function* tabulate<Line, Each extends Measured>(
  columns: Each[],
  allLines: Line[],
  cellOf: (line: Line, column: Each) => WrittenCell,
): Generator<string> {
  const aligned = (text: string, { width, kind }: Measured, mark = ""): string =>
    padded(text, width, kind === "name") + mark.padEnd(gap);
  const overGroups = (text: (group: Measured[]) => string): string =>
    columnGroups(columns)
      .map((group) => padded(group[0].series === undefined ? "" : text(group), spanOf(group, gap), true))
      .join(" ".repeat(gap));
  const cell = (line: Line, column: Each): string => {
    const { text, leads, disputes } = cellOf(line, column);
    return aligned(text, column, (leads ? marks.leads : "") + marks.dispute.repeat(disputes.length));
  };
  yield "\n";
  yield withoutBlanks([
    overGroups((group) => group[0].series!),
    overGroups((group) => "─".repeat(spanOf(group, gap))),
    columns.map((column) => aligned(column.title, column)).join(""),
    "─".repeat(spanOf(columns, gap)),
  ]);
  for (const lines of slicesOf(allLines, rowsInPiece)) {
    yield withoutBlanks(lines.map((line) => columns.map((column) => cell(line, column)).join("")));
  }
}

const withoutBlanks = (lines: string[]): string =>
  lines
    .map((line) => line.trimEnd())
    .map((line) => line && `${line}\n`)
    .join("");

function padded(text: string, width: number, flushLeft: boolean): string {
  const padding = " ".repeat(Math.max(0, width - widthOf(text)));
  return flushLeft ? plainText(text) + padding : padding + plainText(text);
}
