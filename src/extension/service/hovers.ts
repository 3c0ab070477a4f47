import { findNodeAtOffset, getNodePath, getNodeValue, parseTree, type Node } from "jsonc-parser";
import { sweptNumbers } from "../../engine/game/conditions";
import { strategyOf } from "../../engine/strategies/catalogue";
import { escapeMarkdown } from "../../report/escape";
import { priorSketchSvg } from "../../report/inline";
import { distinct, evenlySpaced, inWords } from "../../report/lists";
import { formatNumber, formatRate, formatRates } from "../../report/numbers";
import type { Case, Measure } from "../../spec/experiment";
import { readSpec } from "../../spec/read";
import { background } from "../../spec/strategies";
import { markdownTable } from "../../text/markdown-table";
import { counted } from "../../text/numbers";
import type { PlacedText, ThemeKind } from "./contract";
import { representatives, strategyEntries } from "./line-rates";
import { image, paragraphs } from "./markdown";
import type { Previews } from "./previews";
import { covers, type SpecDocument } from "./spec-document";

const maxRows = 5;
/** This many sketches fit side by side. A hover is too low for a second line of them. */
const maxSketches = 2;

/** Markdown about the prior or the strategy at an offset. */
export async function hoverAt(
  document: SpecDocument,
  offset: number,
  theme: ThemeKind,
  previews: Previews,
): Promise<PlacedText | undefined> {
  const root = parseTree(document.text);
  const node = root && findNodeAtOffset(root, offset, true);
  const prior = node && priorAround(node);
  if (prior) {
    const text = await aboutPrior(prior, document, theme, previews);
    return text ? { span: { offset: prior.offset, length: prior.length }, text } : undefined;
  }

  const experiment = document.spec.experiments.find(({ span }) => covers(span, offset));
  const cases = experiment && strategyEntries(experiment).find(([first]) => covers(first.source.strategy, offset));
  if (!cases) return undefined;
  const [{ heading, source }] = cases;
  // On the type's name, the schema's own hover gives the rule and the source.
  const onType = node?.value === heading.strategy;
  const figures = await figuresOf(cases, experiment.measure, previews);
  return { span: source.strategy, text: paragraphs(figures, !onType && background(strategyOf(heading.strategy))) };
}

/** The entry of `prior` or `assumedPrior` that a node is in. */
function priorAround(node: Node | undefined): Node | undefined {
  for (; node; node = node.parent) {
    const isValue = node.type !== "array" && node.type !== "property" && node.parent?.children?.[0] !== node;
    const entry = /^experiments\/\d+\/(prior|strategies\/\d+\/assumedPrior)(\/\d+)?$/.test(getNodePath(node).join("/"));
    if (entry && (isValue || node.parent?.type === "array")) return node;
  }
}

async function figuresOf(cases: Case[], measure: Measure, previews: Previews): Promise<string> {
  // The rows at the line's end are among them.
  const wanted = new Set([...representatives(cases).slice(0, maxRows - 1), ...evenlySpaced(cases, maxRows)]);
  const chosen = new Set([...wanted].slice(0, maxRows));
  const shown = cases.filter((row) => chosen.has(row));
  const figures = await Promise.all(shown.map(({ job }) => previews.figures(job)));
  const rates = (key: "exact" | "estimate"): string[] =>
    formatRates(
      figures.map((each) => each[key]),
      measure,
    );
  const written = (value: number | string | undefined): string =>
    typeof value === "number" ? formatNumber(value) : (value ?? "–");

  const names: [string, string[]][] = [["Prior", shown.map(({ heading }) => heading.prior)]];
  if (shown[0].heading.assumedPrior) names.push(["Assumes", shown.map(({ heading }) => heading.assumedPrior!)]);
  const numbers: [string, string[]][] = [
    ["n", shown.map(({ heading }) => written(heading.horizon))],
    ...sweptNumbers
      .filter(({ read }) => read(shown[0].heading) !== undefined)
      .map(({ key, read }): [string, string[]] => [key, shown.map(({ heading }) => written(read(heading)))]),
    ...distinct(figures.flatMap(({ parameters }) => Object.keys(parameters))).map((name): [string, string[]] => [
      name,
      figures.map(({ parameters }) => written(parameters[name])),
    ]),
    [measure === "successes" ? "Exact success rate" : "Exact", rates("exact")],
  ];
  if (figures.some(({ estimate }) => estimate !== null)) numbers.push(["Estimate", rates("estimate")]);
  const columns = [...names, ...numbers];
  return paragraphs(
    markdownTable(
      columns.map(([title], place) => ({
        header: escapeMarkdown(title),
        align: place < names.length ? "left" : "right",
      })),
      shown.map((_, line) => columns.map(([, cells]) => escapeMarkdown(cells[line]))),
      "&emsp;",
    ),
    cases.length > shown.length && `${shown.length} of ${counted(cases.length, "row")}.`,
    distinct(figures.flatMap(({ whyNull }) => whyNull.exact ?? [])).join(" "),
  );
}

/** A prior is read on its own, so that a problem elsewhere in its experiment does not hide it. */
async function aboutPrior(node: Node, { files }: SpecDocument, theme: ThemeKind, previews: Previews): Promise<string> {
  const alone = { prior: getNodeValue(node), horizon: 1, strategies: ["round-robin"] };
  const { cases } = readSpec(JSON.stringify({ experiments: [alone] }), files).experiments[0];
  const sketches = evenlySpaced(cases, maxSketches).map(async ({ heading, job }) => {
    const sketch = await previews.sketch(job);
    return sketch.kind === "prior" ? [{ name: heading.prior, sketch }] : [];
  });
  const drawn = (await Promise.all(sketches)).flat();
  const means = drawn.map(({ sketch }) => formatRate(sketch.meanSuccessRate));
  const some = drawn.length < cases.length ? ` These are ${drawn.length} of ${counted(cases.length, "prior")}.` : "";
  return paragraphs(
    drawn.length > 0 && `A fresh arm succeeds with chance ${inWords(means)}.${some}`,
    drawn.map(({ name, sketch }) => image("A sketch of the prior", priorSketchSvg(sketch, name, theme))).join(" "),
  );
}
