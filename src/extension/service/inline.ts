import { inlineArms } from "../../report/arms/inline";
import { escapeMarkdown } from "../../report/escape";
import { findingsOf } from "../../report/findings/findings";
import { inlineChart, inlineTable } from "../../report/inline";
import { verdictSentence } from "../../report/verdict";
import type { ExperimentResult, Row } from "../../run/rows";
import { armsOfferOf, type ArmsReports } from "./arms-reports";
import type { InlineResult, ThemeKind } from "./contract";
import { standingOf } from "./experiment-state";
import { image, paragraphs } from "./markdown";
import type { TrackedSpec } from "./tracked-spec";

const maxErrors = 2;

/** Each experiment that has a result has an inline one. `drawn` has the render keys of those that the editor has, by id. */
export async function inlineResults(
  { states }: TrackedSpec,
  theme: ThemeKind,
  drawn: Map<number, string>,
  armsReports: ArmsReports,
): Promise<InlineResult[]> {
  const results = states.map(async (state): Promise<InlineResult[]> => {
    const { id, shown, experiment } = state;
    if (!shown) return [];
    const { name, span } = experiment;
    const standing = standingOf(state);
    // A chart that grew with the run would make the text below it jump.
    const withChart = standing.state !== "running" || shown.result.rows.every(({ finished }) => finished);
    const rowsKey = JSON.stringify([shown.id, shown.stored.revision, theme, name, withChart]);
    const offer = armsOfferOf(state);
    const renderKey = rowsKey + (offer?.key ?? "");
    if (drawn.get(id) === renderKey) return [{ id, name, span, ...standing, renderKey }];
    const ofRows = partsOf(id, name, shown.result, withChart && theme)!;
    const report = offer && (await armsReports(state, offer.batch));
    const ofArms = typeof report === "object" ? [{ title: "Arms", markdown: inlineArms(report) }] : [];
    return [{ id, name, span, ...standing, renderKey, parts: [...ofArms, ...ofRows] }];
  });
  return (await Promise.all(results)).flat();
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
