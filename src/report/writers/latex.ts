import { escapeLatex, plainText } from "../escape";
import { findingsOf } from "../findings/findings";
import { keyTo, linesOf, pagedTable, type Sheet, splitAt } from "../tables/sheet";
import { type Column, columnGroups } from "../tables/columns";
import type { Cell } from "../tables/table";
import { verdictSentence } from "../verdict";
import type { ViewedResult } from "../view/view";
import { provenance, specOf } from "./provenance";

// What a page of the plain article class holds at \footnotesize.
const pageWidth = 85;
const pageLines = 42;
/** LaTeX stops when too many floats are waiting for a page. */
const floatsAtOnce = 12;

/** Tables to \input into a document that loads booktabs. */
export function latexReport(experiments: ViewedResult[], version: string): string {
  let floats = 0;
  const blocks = experiments.flatMap((viewed) => [
    comments(viewed, version),
    ...tables(viewed).map((table) => (++floats % floatsAtOnce === 0 ? `${table}\n\\clearpage` : table)),
  ]);
  return `% Needs \\usepackage{booktabs}.\n\n${blocks.join("\n\n")}\n`;
}

function comments(viewed: ViewedResult, version: string): string {
  const { result } = viewed;
  const findings = findingsOf(result).flatMap(({ title, findings }) => [
    title,
    ...findings.map(({ text }) => `  ${text}`),
  ]);
  return [provenance(result, version), specOf(result), verdictSentence(result), ...findings]
    .map((line) => `% ${plainText(line)}`)
    .join("\n");
}

function tables(viewed: ViewedResult): string[] {
  const { result } = viewed;
  const table = pagedTable(viewed, splitAt(pageWidth, 2));
  const pages = table.sheets.flatMap((part) =>
    Array.from({ length: Math.ceil(part[0].cells.length / pageLines) }, (_, page) =>
      part.map((column) => ({ ...column, cells: column.cells.slice(page * pageLines, (page + 1) * pageLines) })),
    ),
  );
  return pages.map((sheet, page) => {
    const title = pages.length > 1 ? `${result.name} (${page + 1} of ${pages.length})` : result.name;
    const key = keyTo(sheet, { leads: "Bold", dispute: "A dagger" });
    const caption = `${title}${/[.?!]$/.test(title) ? "" : "."} ${table.caption} ${key}`.trim();
    return [
      "\\begin{table}[htbp]",
      "\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}",
      `\\caption{${withSymbols(caption)}}`,
      "\\smallskip",
      ...tabular(sheet),
      "\\end{table}",
    ].join("\n");
  });
}

function tabular(sheet: Sheet): string[] {
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  const body = linesOf(sheet).flatMap((cells, index, lines) => {
    const [first, ...rest] = cells.map(latexCell);
    if (sheet[0].key !== "prior" || index === 0) return [line([first, ...rest])];
    // A prior is named once, at the head of its block.
    if (cells[0].text === lines[index - 1][0].text) return [line(["", ...rest])];
    const startsBlock = cells[0].text === lines[index + 1]?.[0].text;
    return [...(startsBlock ? ["\\addlinespace"] : []), line([first, ...rest])];
  });
  return [
    `\\begin{tabular}{${sheet.map(({ kind }) => (kind === "name" ? "l" : "r")).join("")}}`,
    "\\toprule",
    ...seriesHeaders(sheet, line),
    line(sheet.map(latexTitle)),
    "\\midrule",
    ...body,
    "\\bottomrule",
    "\\end{tabular}",
  ];
}

function seriesHeaders(sheet: Sheet, line: (cells: string[]) => string): string[] {
  const groups = columnGroups(sheet);
  const rules = groups
    .filter(([{ series }]) => series !== undefined)
    .map((group) => `\\cmidrule(lr){${sheet.indexOf(group[0]) + 1}-${sheet.indexOf(group[0]) + group.length}}`);
  if (rules.length === 0) return [];
  const names = groups.map((group) => `\\multicolumn{${group.length}}{c}{${escapeLatex(group[0].series ?? "")}}`);
  return [line(names), rules.join(" ")];
}

function latexTitle({ kind, title }: Column): string {
  return kind === "symbol" && /^[a-z](_n)?$/i.test(title) ? `$${title}$` : escapeLatex(title);
}

function withSymbols(text: string): string {
  return escapeLatex(text).replace(/\b([cm])\\_n = /g, "$$$1_n$$ = ");
}

function latexCell({ text, leads, disputes }: Cell): string {
  return (
    (leads ? `\\textbf{${escapeLatex(text)}}` : withSymbols(text)) +
    (disputes.length > 0 ? `\\rlap{$^{${"\\dagger".repeat(disputes.length)}}$}` : "")
  );
}
