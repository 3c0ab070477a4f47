import { escapeMarkdown } from "../../report/escape";
import { inlineChart, inlineTable } from "../../report/inline";
import { verdictSentence } from "../../report/verdict";
import type { ExperimentResult } from "../../run/rows";
import type { Theme } from "./contract";

export function image(description: string, svg: string): string {
  return `![${description}](data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")})`;
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function inlineResult(result: ExperimentResult, theme: Theme): string {
  const chart = inlineChart(result, theme);
  return paragraphs(
    escapeMarkdown(verdictSentence(result)),
    inlineTable(result),
    chart && image("A chart of the failure rates", chart),
  );
}
