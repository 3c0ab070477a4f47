import { escapeHtml } from "../escape";
import { findingsOf } from "../findings/findings";
import { againstPrinted } from "../findings/printed";
import { keyTo, linesOf, pagedTable, type Sheet, splitAt, type WrittenCell } from "../tables/sheet";
import { type ColumnHead, columnGroups } from "../tables/columns";
import { verdictSentence } from "../verdict";
import type { ViewedResult } from "../view/view";
import { provenance, specOf } from "./provenance";
import { type DescribedChart, svgReport } from "./svg";

/** The page holds this many characters of a wide font, such as DejaVu Sans. */
const pageWidth = 132;

const styles = `
body { max-width: 66rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff }
article + article { margin-top: 4rem }
h1 { font-size: 1.5rem; line-height: 1.25 }
h2 { margin-bottom: 0; font-size: 1rem }
.verdict { font-size: 1.1rem }
figure { margin: 1.5rem 0; break-inside: avoid }
svg { max-width: 100%; height: auto }
.table { margin: 1.5rem 0; overflow-x: auto }
table { border-collapse: collapse; border-block: 2px solid; font-size: 13px; font-variant-numeric: tabular-nums }
thead { border-bottom: 1px solid }
th, td { padding: 1px 7px; text-align: right; white-space: nowrap }
th[scope=colgroup] { text-align: center; background: linear-gradient(#888, #888) bottom / calc(100% - 14px) 1px no-repeat }
tbody tr:nth-child(even) { background: #f5f5f5 }
.name { text-align: left }
sup { position: absolute; line-height: 1.3; color: #b3261e }
.table { position: relative }
footer { color: #555; font-size: 13px }
pre { white-space: pre-wrap; overflow-wrap: anywhere }
`;

export function htmlReport(experiments: ViewedResult[], version: string, charts: DescribedChart[]): string {
  const articles = experiments.map((viewed) =>
    article(
      viewed,
      charts.filter((chart) => chart.viewed === viewed),
      version,
    ),
  );
  return htmlPage(experiments.map(({ result }) => result.name).join("; "), articles.join("\n"));
}

/** One page that needs no other file, and holds no script. */
export function htmlPage(title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${styles}</style>
</head>
<body>
${body}
</body>
</html>
`;
}

function article(viewed: ViewedResult, charts: DescribedChart[], version: string): string {
  const { result } = viewed;
  const { caption, sheets } = pagedTable(viewed, splitAt(pageWidth, 2));
  return [
    `<article>\n<h1>${escapeHtml(result.name)}</h1>`,
    `<p class="verdict">${escapeHtml(verdictSentence(result))}</p>`,
    ...charts.map((chart) => `<figure>${svgReport([chart], version)}</figure>`),
    `<p>${escapeHtml(`${caption} ${keyTo(sheets.flat(), { leads: "Bold", dispute: "†" })}`)}</p>`,
    ...sheets.map(htmlTable),
    ...findingsOf(result).flatMap(({ title, findings }) => [
      `<h2>${escapeHtml(title)}</h2>`,
      `<ul>${findings.map(({ text }) => `<li>${escapeHtml(text)}</li>`).join("\n")}</ul>`,
    ]),
    `<footer>Computed by ${escapeHtml(provenance(result, version))}, from:`,
    `<pre>${escapeHtml(specOf(result))}</pre></footer>\n</article>`,
  ].join("\n");
}

export function htmlTable(sheet: Sheet): string {
  const groups = columnGroups(sheet).map(({ length, 0: { series } }) =>
    series === undefined
      ? `<td colspan="${length}"></td>`
      : `<th scope="colgroup" colspan="${length}">${escapeHtml(series)}</th>`,
  );
  const titles = sheet.map((column) => {
    const title = column.kind === "symbol" ? symbol(column.title) : escapeHtml(column.title);
    return `<th scope="col"${alignment(column)} title="${escapeHtml(column.help)}">${title}</th>`;
  });
  const line = (cells: string[]): string => `<tr>${cells.join("")}</tr>\n`;
  const head = (sheet.some(({ series }) => series !== undefined) ? line(groups) : "") + line(titles);
  const body = linesOf(sheet).map((cells) => line(cells.map((cell, index) => htmlCell(cell, sheet[index]))));
  return `<div class="table"><table>\n<thead>${head}</thead>\n<tbody>${body.join("")}</tbody>\n</table></div>`;
}

function htmlCell({ text, leads, disputes, whyEmpty }: WrittenCell, column: ColumnHead): string {
  const marks = disputes.map((each) => `<span title="${escapeHtml(againstPrinted(each))}">†</span>`).join("");
  const figure = leads ? `<strong>${escapeHtml(text)}</strong>` : escapeHtml(text);
  const hover = whyEmpty ? ` title="${escapeHtml(whyEmpty)}"` : "";
  return `<td${alignment(column)}${hover}>${figure}${marks && `<sup>${marks}</sup>`}</td>`;
}

function symbol(title: string): string {
  return `<i>${escapeHtml(title).replace(/_(\w)$/, "<sub>$1</sub>")}</i>`;
}

function alignment({ kind }: ColumnHead): string {
  return kind === "name" ? ` class="name"` : "";
}
