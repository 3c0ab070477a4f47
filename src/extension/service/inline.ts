import { escapeMarkdown } from "../../report/escape";
import { inlineChart, inlineTable } from "../../report/inline";
import { verdictSentence } from "../../report/verdict";
import type { ExperimentResult } from "../../run/rows";
import type { Edition, InlineResult, ThemeKind } from "./contract";
import { image, paragraphs } from "./markdown";
import { viewOf } from "./runs";
import type { SpecFile } from "./spec-file";

/** One for each experiment that has something to show. `shown` says what the editor has already, by id. */
export function inlineResults(file: SpecFile, theme: ThemeKind, shown: Map<number, Edition>): InlineResult[] {
  return file.entries.flatMap((entry) => {
    const { name, page } = entry;
    if (!page?.last) return [];
    const { id, revision, activity, last } = page;
    const before = shown.get(id);
    // A run that waits its turn has not yet replaced the result of the one before.
    const answers = activity?.progress ? activity.answers : undefined;
    const running = answers !== undefined;
    if (!before && answers === 0) return [];

    const key = `${revision} ${answers} ${theme} ${name}`;
    // A complete result stays through a rerun, and any other until the first rate, so that the text below does not jump.
    const keep = before && (before.key === key || (running && before.complete) || answers === 0);
    const body = keep
      ? { edition: before }
      : {
          edition: { key, complete: !running && last.result.rows.every(({ finished }) => finished) },
          markdown: markdownOf(last.result, theme, !running),
        };
    return { id, ...viewOf(file, entry), ...body };
  });
}

function markdownOf(result: ExperimentResult, theme: ThemeKind, withChart: boolean): string {
  const chart = withChart && inlineChart(result, theme);
  return paragraphs(
    escapeMarkdown(verdictSentence(result)),
    inlineTable(result),
    chart && image("A chart of the failure rates", chart),
  );
}
