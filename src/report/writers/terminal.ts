import wrap from "wrap-ansi";
import { plainText } from "../escape";
import { findingsOf } from "../findings/findings";
import { keyTo, linesOf, roomForSeries, type Sheet, sheetOf, spanOf, splitSheet, widthOf } from "../tables/sheet";
import { columnGroups } from "../tables/columns";
import { tableOf } from "../tables/table";
import { verdictSentence } from "../verdict";
import type { ViewedResult } from "../view/view";

const marks = { leads: "*", dispute: "!" };
/** Between columns. A cell's marks hang in it. */
const gap = 2;

export function terminalReport(experiments: ViewedResult[], width: number): string {
  return `${experiments.map((viewed) => report(viewed, width)).join("\n\n\n")}\n`;
}

function report(viewed: ViewedResult, width: number): string {
  const { result } = viewed;
  const paragraph = (text: string, indent = 0): string =>
    wrap(plainText(text), width - indent).replaceAll("\n", `\n${" ".repeat(indent)}`);
  const table = tableOf(viewed);
  const sheet = roomForSeries(sheetOf(table), gap);
  return [
    `${plainText(result.name)}\n${"═".repeat(Math.min(width, widthOf(result.name)))}`,
    paragraph(verdictSentence(result)),
    paragraph(`${table.caption} ${keyTo(sheet, marks)}`),
    ...splitSheet(sheet, width - gap, gap).map(tabulate),
    ...findingsOf(result).map(({ title, findings }) =>
      [paragraph(title), ...findings.map(({ text }) => `  - ${paragraph(text, 4)}`)].join("\n"),
    ),
  ].join("\n\n");
}

function tabulate(sheet: Sheet): string {
  const aligned = (text: string, index: number, mark = ""): string =>
    padded(text, sheet[index].width, sheet[index].kind === "name") + mark.padEnd(gap);
  const overGroups = (text: (group: Sheet) => string): string =>
    columnGroups(sheet)
      .map((group) => padded(group[0].series === undefined ? "" : text(group), spanOf(group, gap), true))
      .join(" ".repeat(gap));
  return [
    overGroups((group) => group[0].series!),
    overGroups((group) => "─".repeat(spanOf(group, gap))),
    sheet.map((column, index) => aligned(column.title, index)).join(""),
    "─".repeat(spanOf(sheet, gap)),
    ...linesOf(sheet).map((cells) =>
      cells
        .map(({ text, leads, disputes }, index) =>
          aligned(text, index, (leads ? marks.leads : "") + marks.dispute.repeat(disputes.length)),
        )
        .join(""),
    ),
  ]
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join("\n");
}

function padded(text: string, width: number, flushLeft: boolean): string {
  const padding = " ".repeat(Math.max(0, width - widthOf(text)));
  return flushLeft ? plainText(text) + padding : padding + plainText(text);
}
