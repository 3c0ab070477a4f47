import { findNodeAtOffset, parseTree } from "jsonc-parser";
import { strategyOf } from "../../engine/strategies/catalogue";
import { omitted } from "../../report/charts/selection";
import { escapeMarkdown } from "../../report/escape";
import { priorSketchSvg } from "../../report/inline";
import { evenlySpaced, inWords } from "../../report/lists";
import { formatNumber, formatRate } from "../../report/numbers";
import type { Case } from "../../spec/experiment";
import { background } from "../../spec/strategies";
import { covers } from "../spans";
import type { PlacedText, ThemeKind } from "./contract";
import { image, paragraphs } from "./markdown";
import { consultant, preview, rateOrDash, strategyEntries } from "./previews";
import type { SpecFile } from "./spec-file";

const maxRows = 5;
const maxSketches = 3;

/** Markdown about the strategy or the prior at an offset. */
export async function hoverAt(file: SpecFile, offset: number, theme: ThemeKind): Promise<PlacedText | undefined> {
  const entries = strategyEntries(file);
  const ofStrategy = entries.find(([first]) => covers(first.source.strategy, offset));
  if (ofStrategy) {
    const [{ heading, source }] = ofStrategy;
    // On the type's name, the schema's own hover gives the rule and the source.
    const onType = findNodeAtOffset(parseTree(file.text)!, offset)?.value === heading.strategy;
    const text = paragraphs(await figuresOf(ofStrategy), !onType && background(strategyOf(heading.strategy)!));
    return { span: source.strategy, text };
  }

  const ofPrior = entries.flat().filter(({ source }) => covers(source.prior, offset));
  if (ofPrior.length > 0) return { span: ofPrior[0].source.prior, text: await aboutPrior(ofPrior, theme) };
}

async function figuresOf(cases: Case[]): Promise<string> {
  const shown = evenlySpaced(cases, maxRows);
  const figures = await Promise.all(shown.map(({ job }) => preview(job)));
  const names = Object.keys(figures[0].parameters);
  const table = [
    ["Prior", "n", ...names, "Exact", "Estimate"].map(escapeMarkdown),
    [":--", "--:", ...names.map(() => "--:"), "--:", "--:"],
    ...shown.map(({ heading }, index) => {
      const { parameters, exact, estimate } = figures[index];
      const values = names.map((name) => parameters[name] ?? "–");
      return [heading.prior, heading.horizon, ...values, ...[exact, estimate].map(rateOrDash)].map((cell) =>
        escapeMarkdown(typeof cell === "number" ? formatNumber(cell) : cell),
      );
    }),
  ];
  return paragraphs(
    // A hover's table has no padding of its own.
    table.map((cells, line) => `| ${cells.join(line === 1 ? " | " : " | &emsp;")} |`).join("\n"),
    cases.length > shown.length && `${shown.length} of ${cases.length} rows.`,
  );
}

async function aboutPrior(cases: Case[], theme: ThemeKind): Promise<string> {
  const priors = [...new Map(cases.map((row) => [row.heading.prior, row])).values()];
  const sketches = evenlySpaced(priors, maxSketches).map(async ({ heading, job }) => {
    const sketch = await consultant.chartData(job, "prior", {});
    return sketch.kind === "prior" ? [{ name: heading.prior, sketch }] : [];
  });
  const drawn = (await Promise.all(sketches)).flat();
  const means = drawn.map(({ sketch }) => formatRate(sketch.meanSuccessRate));
  return paragraphs(
    drawn.length > 0 && `A fresh arm succeeds with chance ${inWords(means)}.`,
    // Side by side, as a hover is wide and low.
    drawn.map(({ name, sketch }) => image("A sketch of the prior", priorSketchSvg(sketch, name, theme))).join(" "),
    ...omitted(drawn.length, priors.length, "priors"),
  );
}
