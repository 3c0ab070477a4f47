import type { ExperimentResult, Results } from "../../run/rows";
import { escapeMarkdown, plainText } from "../escape";
import { sectionsOf } from "../findings";
import { keyTo, linesOf, pagedTable, type Sheet } from "../tables/sheet";
import { type Cell, type Column, columnGroups } from "../tables/table";
import { verdictSentence } from "../verdict";
import { provenance, specOf } from "./provenance";

const pageWidth = 140;

export function markdownReport({ experiments, version }: Results): string {
  return `${experiments.map((result) => report(result, version)).join("\n\n")}\n`;
}

function report(result: ExperimentResult, version: string): string {
  const { caption, sheets } = pagedTable(result.rows, pageWidth, 3);
  return [
    `## ${escapeMarkdown(result.name)}`,
    escapeMarkdown(verdictSentence(result)),
    escapeMarkdown(`${caption} ${keyTo(sheets.flat(), { leads: "Bold", dispute: "†" })}`.trim()),
    ...sheets.map((part) => markdownTable(part, headersOf(part))),
    ...sectionsOf(result.rows).flatMap(({ title, findings }) => [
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
function headersOf(columns: Column[]): string[] {
  return columnGroups(columns).flatMap((group) =>
    group.map(({ series, title }, place) => (place === 0 && series !== undefined ? `${series}: ${title}` : title)),
  );
}

export function markdownTable(sheet: Sheet, headers: string[], padding = ""): string {
  const line = (cells: string[], after = padding): string => `| ${cells.map((cell) => cell + after).join(" | ")} |`;
  const rules = sheet.map(({ kind }) => (kind === "name" ? ":--" : "--:"));
  const body = linesOf(sheet).map((cells) => line(cells.map(markdownCell)));
  return [line(headers.map(escapeMarkdown)), line(rules, ""), ...body].join("\n");
}

function markdownCell({ text, leads, dispute }: Cell): string {
  return (leads ? `**${escapeMarkdown(text)}**` : escapeMarkdown(text)) + (dispute ? " †" : "");
}
