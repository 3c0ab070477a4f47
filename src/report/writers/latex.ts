import { plainText } from "../escape";
import { findingsOf } from "../findings/findings";
import { keyTo, linesOf, pagedTable, spanOf, type WrittenCell } from "../tables/sheet";
import { columnGroups } from "../tables/columns";
import { isSymbol } from "../tables/fields";
import { verdictSentence } from "../verdict";
import type { ViewedResult } from "../view/view";
import { gapOf, type LatexColumn, pagesOf, pageWidth, splitForLatex, titleWidth } from "./latex-pages";
import { breakable, escapeLatex, glyphCommand, glyphDefinition, latexWidth } from "./latex-text";
import { provenance, specOf } from "./provenance";

/** LaTeX stops when too many floats are waiting for a page. */
const floatsAtOnce = 12;

interface LatexSection {
  name: string;
  /** Lines of plain text. */
  comments: string[];
  caption: string;
  sheets: LatexColumn[][];
}

export function latexReport(experiments: ViewedResult[], version: string): string {
  return latexFile(
    experiments.map((viewed) => ({
      name: viewed.result.name,
      comments: commentsOn(viewed, version),
      ...pagedTable(viewed, splitForLatex),
    })),
  );
}

/** Tables to \input into a document that loads booktabs. */
export function latexFile(sections: LatexSection[]): string {
  let floats = 0;
  const blocks = sections.flatMap((section) => [
    section.comments.map((line) => `% ${plainText(line)}`).join("\n"),
    ...tables(section).map((table) => (++floats % floatsAtOnce === 0 ? `${table}\n\\clearpage` : table)),
  ]);
  const definitions = blocks.some((block) => block.includes(glyphCommand)) ? [glyphDefinition] : [];
  return `${["% Needs \\usepackage{booktabs}.", ...definitions, ...blocks].join("\n\n")}\n`;
}

function commentsOn(viewed: ViewedResult, version: string): string[] {
  const { result } = viewed;
  const findings = findingsOf(result).flatMap(({ title, findings }) => [
    title,
    ...findings.map(({ text }) => `  ${text}`),
  ]);
  return [provenance(result, version), specOf(result), verdictSentence(result), ...findings];
}

function tables(table: LatexSection): string[] {
  const pages = table.sheets.flatMap(pagesOf);
  return pages.map((sheet, page) => {
    const title = pages.length > 1 ? `${table.name} (${page + 1} of ${pages.length})` : table.name;
    const key = keyTo(sheet, { leads: "Bold", dispute: "A dagger" });
    const caption = `${title}${/[.?!]$/.test(title) ? "" : "."} ${table.caption} ${key}`.trim();
    return [
      "\\begin{table}[htbp]",
      `\\centering\\footnotesize\\setlength{\\tabcolsep}{${gapOf(sheet) / 2}pt}`,
      `\\caption{${withSymbols(caption, 0.7 * pageWidth)}}`,
      "\\smallskip",
      ...tabular(sheet),
      "\\end{table}",
    ].join("\n");
  });
}

function tabular(sheet: LatexColumn[]): string[] {
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  const body = linesOf(sheet).flatMap((cells, index, lines) => {
    const [first, ...rest] = cells.map((cell, place) => latexCell(cell, sheet[place].width));
    if (sheet[0].key !== "prior" || index === 0) return [line([first, ...rest])];
    // A prior is named once, at the head of its block.
    if (cells[0].text === lines[index - 1][0].text) return [line(["", ...rest])];
    const startsBlock = cells[0].text === lines[index + 1]?.[0].text;
    return [...(startsBlock ? ["\\addlinespace"] : []), line([first, ...rest])];
  });
  const alignments = sheet.map(({ kind }) => (kind === "name" ? "l" : "r")).join("");
  const [{ tight }] = sheet;
  return [
    // A tight table takes whatever room a wider page has.
    tight
      ? `\\begin{tabular*}{\\linewidth}{@{\\extracolsep{\\fill}}${alignments}@{}}`
      : `\\begin{tabular}{${alignments}}`,
    "\\toprule",
    ...seriesHeaders(sheet, line),
    line(sheet.map(latexTitle)),
    "\\midrule",
    ...body,
    "\\bottomrule",
    tight ? "\\end{tabular*}" : "\\end{tabular}",
  ];
}

function seriesHeaders(sheet: LatexColumn[], line: (cells: string[]) => string): string[] {
  const groups = columnGroups(sheet);
  const trim = sheet[0].tight ? "l{1pt}r{1pt}" : "lr";
  const rules = groups
    .filter(([{ series }]) => series !== undefined)
    .map((group) => `\\cmidrule(${trim}){${sheet.indexOf(group[0]) + 1}-${sheet.indexOf(group[0]) + group.length}}`);
  if (rules.length === 0) return [];
  const names = groups.map((group) => {
    const name = withinWidth(group[0].series ?? "", spanOf(group, gapOf(sheet)), "b", "centering");
    return `\\multicolumn{${group.length}}{c}{${name}}`;
  });
  return [line(names), rules.join(" ")];
}

function latexTitle({ kind, title, width }: LatexColumn): string {
  if (kind === "symbol" && isSymbol(title)) return `$${title}$`;
  if (titleWidth({ kind, title }) <= width) return escapeLatex(title);
  return `\\parbox[b]{${width}pt}{\\${kind === "name" ? "raggedright" : "raggedleft"}\\strut ${breakable(title, width)}\\strut}`;
}

function withSymbols(text: string, width: number): string {
  return breakable(text, width).replace(/\b([cm])\\_n = /g, "$$$1_n$$ = ");
}

/** Sets a text on one line if it fits, or else in a box whose top or bottom line is level with its neighbours. */
function withinWidth(text: string, width: number, level: "t" | "b", alignment: string): string {
  if (latexWidth(text) <= width) return withSymbols(text, width);
  // The hanging indent tells a broken name from the next one.
  const indent = level === "t" ? "\\hangindent=1em " : "";
  return `\\parbox[${level}]{${width}pt}{\\${alignment}${indent}\\strut ${withSymbols(text, width - 10)}\\strut}`;
}

function latexCell({ text, leads, disputes }: WrittenCell, width: number): string {
  const marks = disputes.length > 0 ? `\\rlap{$^{${"\\dagger".repeat(disputes.length)}}$}` : "";
  return (leads ? `\\textbf{${escapeLatex(text)}}` : withinWidth(text, width, "t", "raggedright")) + marks;
}
