import { markdownTable } from "../../text/markdown-table";
import { escapeMarkdown, plainText } from "../escape";
import { findingsOf } from "../findings/findings";
import { keyTo, linesOf, pagedTable, type Sheet, splitAt, type WrittenCell } from "../tables/sheet";
import { type ColumnHead, columnGroups } from "../tables/columns";
import { verdictSentence } from "../verdict";
import type { ViewedResult } from "../view/view";
import { provenance, specOf } from "./provenance";

const pageWidth = 140;

export function markdownReport(experiments: ViewedResult[], version: string): string {
  return `${experiments.map((viewed) => report(viewed, version)).join("\n\n")}\n`;
}

function report(viewed: ViewedResult, version: string): string {
  const { result } = viewed;
  const { caption, sheets } = pagedTable(viewed, splitAt(pageWidth, 3));
  return [
    `## ${escapeMarkdown(result.name)}`,
    escapeMarkdown(verdictSentence(result)),
    escapeMarkdown(`${caption} ${keyTo(sheets.flat(), { leads: "Bold", dispute: "†" })}`.trim()),
    ...sheets.map((part) => sheetInMarkdown(part, headersOf(part))),
    ...findingsOf(result).flatMap(({ title, findings }) => [
      `### ${escapeMarkdown(title)}`,
      findings.map(({ text }) => `- ${escapeMarkdown(text)}`).join("\n"),
    ]),
    `Computed by ${escapeMarkdown(provenance(result, version))}, from:`,
    // The spec is one line that starts with a brace, so nothing in it can close the fence.
    `\`\`\`json\n${plainText(specOf(result))}\n\`\`\``,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Markdown has one line of headers, so a series is named over the first of its columns. */
function headersOf(columns: ColumnHead[]): string[] {
  return columnGroups(columns).flatMap((group) =>
    group.map(({ series, title }, place) => (place === 0 && series !== undefined ? `${series}: ${title}` : title)),
  );
}

export function sheetInMarkdown<Each extends WrittenCell>(
  sheet: Sheet<Each>,
  headers: string[],
  padding = "",
  dress: (markdown: string, cell: Each, column: ColumnHead) => string = (markdown) => markdown,
): string {
  const columns = sheet.map(({ kind }, place) => ({
    header: escapeMarkdown(headers[place]),
    align: kind === "name" ? ("left" as const) : ("right" as const),
  }));
  const lines = linesOf(sheet).map((cells) =>
    cells.map((cell, place) => dress(markdownCell(cell), cell, sheet[place])),
  );
  return markdownTable(columns, lines, padding);
}

function markdownCell({ text, leads, disputes }: WrittenCell): string {
  return (leads ? `**${escapeMarkdown(text)}**` : escapeMarkdown(text)) + " †".repeat(disputes.length);
}
