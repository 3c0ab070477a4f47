// The report on arms, in each format that rows have. CSV and JSON always hold chances of success, with every digit.
import type { ArmAssessment } from "../../engine/arms/assessment";
import type { ArmsReport } from "../../run/arms";
import { counted } from "../../text/numbers";
import { drawChart, svgDocument } from "../drawing/svg";
import { themes } from "../drawing/theme";
import { escapeHtml, escapeMarkdown, plainText } from "../escape";
import type { ExportFormat } from "../formats";
import { measured } from "../tables/sheet";
import { csvLines } from "../writers/csv";
import { htmlPage, htmlTable } from "../writers/html";
import { latexFile } from "../writers/latex";
import { splitForLatex } from "../writers/latex-pages";
import { sheetInMarkdown } from "../writers/markdown";
import { heading, paragraph, terminalTable } from "../writers/terminal";
import { armsChart } from "./chart";
import { armCell, armsFilterNotice, armsSheet, type ArmsView, viewArms, type ViewedArms } from "./view";
import { armsCaption, batchSentence, leaderSentence } from "./wording";

/** A terminal lists so many arms, and any others that have a part in the next batch. */
const armsInTerminal = 40;

const sentencesOf = (report: ArmsReport): string[] => [leaderSentence(report), batchSentence(report)].filter(Boolean);
const captionOf = (viewed: ViewedArms): string => `${armsCaption(viewed.report)} ${armsFilterNotice(viewed)}`.trim();

function terminal(viewed: ViewedArms, width: number): string {
  const { report } = viewed;
  const arms = viewed.arms.filter(({ next }, place) => place < armsInTerminal || next);
  const columns = viewed.columns.map((column) =>
    measured(
      column,
      arms.map((arm) => armCell(arm, column)),
    ),
  );
  const unlisted = viewed.arms.length - arms.length;
  const more = unlisted > 0 ? [`The other formats list ${counted(unlisted, "more arm")}.`] : [];
  const paragraphs = (texts: string[]): string[] => texts.map((text) => `\n${paragraph(text, width)}\n`);
  return [
    heading(report.name, width),
    ...paragraphs([...sentencesOf(report), captionOf(viewed)]),
    ...terminalTable(columns, arms, armCell, width),
    ...paragraphs([...more, ...report.notes]),
  ].join("");
}

function csv({ report, arms }: ViewedArms): string {
  const fields = ({
    arm,
    successes,
    trials,
    estimate,
    interval,
    ...others
  }: ArmAssessment): Record<string, string | number> => {
    return {
      arm: plainText(arm),
      successes,
      trials,
      estimate,
      intervalLow: interval[0],
      intervalHigh: interval[1],
      ...others,
    };
  };
  return csvLines([Object.keys(fields(report.arms[0])), ...arms.map((arm) => Object.values(fields(arm)))]);
}

function markdown(viewed: ViewedArms): string {
  const { report, columns } = viewed;
  const blocks = [
    `## ${escapeMarkdown(report.name)}`,
    ...[...sentencesOf(report), captionOf(viewed)].map(escapeMarkdown),
    sheetInMarkdown(
      armsSheet(viewed),
      columns.map(({ title }) => title),
    ),
    ...report.notes.map(escapeMarkdown),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function latex(viewed: ViewedArms): string {
  const { report } = viewed;
  const comments = [...sentencesOf(report), ...report.notes];
  return latexFile([
    { name: report.name, comments, caption: captionOf(viewed), sheets: splitForLatex(armsSheet(viewed)) },
  ]);
}

function svg(viewed: ViewedArms): string {
  const about = { title: viewed.report.name, description: leaderSentence(viewed.report), background: "#fff" };
  return `${svgDocument(drawChart(armsChart(viewed), themes.light), themes.light, about)}\n`;
}

function html(viewed: ViewedArms): string {
  const { report } = viewed;
  const body = [
    `<h1>${escapeHtml(report.name)}</h1>`,
    ...sentencesOf(report).map((text) => `<p class="verdict">${escapeHtml(text)}</p>`),
    `<figure>${svg(viewed)}</figure>`,
    `<p>${escapeHtml(captionOf(viewed))}</p>`,
    htmlTable(armsSheet(viewed)),
    ...report.notes.map((text) => `<p>${escapeHtml(text)}</p>`),
  ];
  return htmlPage(report.name, body.join("\n"));
}

const writers: Record<ExportFormat, (viewed: ViewedArms, width: number) => string> = {
  table: terminal,
  json: ({ arms }) => `${JSON.stringify({ arms }, null, 2)}\n`,
  csv,
  markdown,
  latex,
  svg,
  html,
};

/** The text of a file. It throws with a message fit for users. The `width` is a terminal's, in characters. */
export function exportArms(
  report: ArmsReport,
  format: ExportFormat,
  { view, width = 120 }: { view?: ArmsView; width?: number } = {},
): string {
  const viewed = viewArms(report, view);
  if (viewed.arms.length === 0) throw new Error("No arm matches the filter.");
  return writers[format](viewed, width);
}
