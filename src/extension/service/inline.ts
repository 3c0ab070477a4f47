import { escapeMarkdown } from "../../report/escape";
import { findingsOf } from "../../report/findings/findings";
import { inlineChart, inlineTable } from "../../report/inline";
import { verdictSentence } from "../../report/verdict";
import type { ExperimentResult, Row } from "../../run/rows";
import type { InlineResult, ThemeKind } from "./contract";
import { standingOf } from "./experiment-state";
import { image, paragraphs } from "./markdown";
import type { TrackedSpec } from "./tracked-spec";

const maxErrors = 2;

/** Each experiment that has a result has an inline one. `drawn` has the render keys of those that the editor has, by id. */
export function inlineResults({ states }: TrackedSpec, theme: ThemeKind, drawn: Map<number, string>): InlineResult[] {
  return states.flatMap((state) => {
    const { id, shown, experiment } = state;
    if (!shown) return [];
    const { name, span } = experiment;
    const standing = standingOf(state);
    // A chart that grew with the run would make the text below it jump.
    const withChart = standing.state !== "running" || shown.result.rows.every(({ finished }) => finished);
    const renderKey = JSON.stringify([shown.id, shown.stored.revision, theme, name, withChart]);
    const parts = drawn.get(id) === renderKey ? undefined : partsOf(id, name, shown.result, withChart && theme);
    return { id, name, span, ...standing, renderKey, parts };
  });
}

/** VS Code scrolls a comment that is over 20 lines high, so each part is a comment of its own. */
function partsOf(id: number, name: string, result: ExperimentResult, theme: ThemeKind | false): InlineResult["parts"] {
  const failed = result.rows.some(({ error }) => error)
    ? findingsOf(result).find(({ topic }) => topic === "errors")
    : undefined;
  const errors = (failed?.findings ?? []).slice(0, maxErrors).map(({ text }) => text);
  const chart = theme && inlineChart(result, theme);
  const linkOf = (row: Row): string =>
    `command:manyarms.copyAsCode?${encodeURIComponent(JSON.stringify([{ id, row: result.rows.indexOf(row) }]))}`;
  return [
    { title: name, markdown: paragraphs(...[verdictSentence(result), ...errors].map(escapeMarkdown)) },
    { title: "Table", markdown: inlineTable(result, linkOf) },
    { title: "Chart", markdown: chart ? image("A chart of the rates", chart) : "" },
  ].filter(({ markdown }) => markdown);
}
