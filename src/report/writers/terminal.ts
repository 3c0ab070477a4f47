import wrap from "wrap-ansi";
import { plainText } from "../escape";
import { findingsOf } from "../findings/findings";
import { slicesOf } from "../lists";
import { keyTo, type Measured, measuredColumns, roomForSeries, spanOf, splitSheet, widthOf } from "../tables/sheet";
import { columnGroups, type TableLine } from "../tables/columns";
import { cellAt, type Table, tableOf } from "../tables/table";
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
  const paragraph = (text: string, indent = 0): string =>
    wrap(plainText(text), width - indent).replaceAll("\n", `\n${" ".repeat(indent)}`);
  const table = tableOf(viewed);
  const columns = roomForSeries(measuredColumns(table), gap);
  yield `${plainText(result.name)}\n${"═".repeat(Math.min(width, widthOf(result.name)))}\n`;
  yield `\n${paragraph(verdictSentence(result))}\n`;
  yield `\n${paragraph(`${table.caption} ${keyTo(columns, marks)}`)}\n`;
  for (const part of splitSheet(columns, width - gap, gap)) yield* tabulate(table, part);
  for (const { title, findings } of findingsOf(result)) {
    yield `\n${paragraph(title)}\n${findings.map(({ text }) => `  - ${paragraph(text, 4)}\n`).join("")}`;
  }
}

function* tabulate(table: Table, columns: Measured[]): Generator<string> {
  const aligned = (text: string, { width, kind }: Measured, mark = ""): string =>
    padded(text, width, kind === "name") + mark.padEnd(gap);
  const overGroups = (text: (group: Measured[]) => string): string =>
    columnGroups(columns)
      .map((group) => padded(group[0].series === undefined ? "" : text(group), spanOf(group, gap), true))
      .join(" ".repeat(gap));
  const cell = (line: TableLine, column: Measured): string => {
    const { text, leads, disputes } = cellAt(table, line, column);
    return aligned(text, column, (leads ? marks.leads : "") + marks.dispute.repeat(disputes.length));
  };
  yield "\n";
  yield withoutBlanks([
    overGroups((group) => group[0].series!),
    overGroups((group) => "─".repeat(spanOf(group, gap))),
    columns.map((column) => aligned(column.title, column)).join(""),
    "─".repeat(spanOf(columns, gap)),
  ]);
  for (const lines of slicesOf(table.lines, rowsInPiece)) {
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
