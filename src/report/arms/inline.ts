import type { ArmsReport } from "../../run/arms";
import { grouped } from "../../text/numbers";
import { escapeMarkdown, shorten } from "../escape";
import { cellPadding, maxLabel } from "../inline";
import { sheetInMarkdown } from "../writers/markdown";
import { armColumns } from "./columns";
import { armsSheet } from "./view";
import { leaderSentence } from "./wording";

const maxArms = 4;
const keys = ["arm", "estimate", "interval", "chanceBest", "next"];

/** Markdown, small enough to sit between the lines of a spec: the sentence, and the first few arms. */
export function inlineArms(report: ArmsReport): string {
  const columns = armColumns(report).filter(({ key }) => keys.includes(key));
  const arms = report.arms.slice(0, maxArms).map((arm) => ({ ...arm, arm: shorten(arm.arm, maxLabel) }));
  const table = sheetInMarkdown(
    armsSheet({ columns, arms }),
    columns.map(({ key, title }) => (key === "next" ? `${title} ${grouped(report.batch!)}` : title)),
    cellPadding,
  );
  const more = report.arms.length > maxArms ? [`The panel's Arms view has all ${grouped(report.arms.length)}.`] : [];
  return [escapeMarkdown(leaderSentence(report)), table, ...more].join("\n\n");
}
