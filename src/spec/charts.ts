import { findNodeAtLocation, type Node } from "jsonc-parser";
import { sweptNumbers } from "../engine/game/conditions";
import { chartedFigures } from "../figures/catalogue";
import { limits, pastLimit } from "./limits";
import { chartKinds, chartScales, type ChartKind, type ChartRequest } from "./presentation";
import { list } from "./shapes/lists";
import { blank, examples, wordOffer, type Offer, type Place } from "./shapes/offers";
import { record, type WrittenObject } from "./shapes/record";
import { choice, formulaText, number, text, textUpTo } from "./shapes/scalars";
import { offering, refined, type JsonShape } from "./shapes/shape";
import { oneOf, quoted } from "./wording";

/** Expressions wait to be read until the experiment's rows give the names that they may use. */
type ChartValues = Required<Omit<ChartRequest, "expression" | "curves">> & { curves: Node[] };
export type WrittenChart = WrittenObject<ChartValues>;

const pixels = number({ whole: true, min: 100, max: 10_000, example: 600 });

const namedFigure = choice(chartedFigures);
const figure: JsonShape<string> = {
  ...textUpTo(limits.formulaLength, "a figure's name or an expression"),
  takes: `${namedFigure.takes}; or an expression`,
  schema: namedFigure.schema,
  offers: (place) => [...namedFigure.offers(place), ...examples("expression", ["regret / sqrt(n)"])],
};

const curves = refined(
  list(
    refined(formulaText(["`n`", "the rows' keys"], "2 * sqrt(n)"), (_, node) => node),
    "a list of expressions",
    { mayBeEmpty: true },
  ),
  (nodes, _, reading) =>
    nodes.length > limits.curves.most ? reading.report(nodes[limits.curves.most], pastLimit(limits.curves)) : nodes,
);

const side = offering(textUpTo(limits.textLength, "the name of a swept key"), sideOffers);

/** These are all the keys that might sweep. Completion tries each, and keeps those that do. */
function sideOffers({ parent }: Place): Offer[] {
  const experiment = parent?.parent?.parent?.parent;
  const keysUnder = (node?: Node): string[] =>
    (node?.children ?? []).flatMap((child) => [
      ...(child.type === "property" ? [child.children![0].value] : []),
      ...keysUnder(child),
    ]);
  const keysOf = (key: string): string[] =>
    keysUnder(experiment && findNodeAtLocation(experiment, [key])).filter((name) => name !== "type");
  const names = [
    ...keysOf("strategies"),
    ...keysOf("prior").map((name) => `prior.${name}`),
    "horizon",
    ...sweptNumbers.map(({ key }) => key),
    "prior",
    "strategy",
  ];
  return [...new Set(names)].map((name) => wordOffer(name));
}

export const chartKeys = record<ChartValues>("a chart", {
  name: { shape: text("figure-1", "figure-2", "figure-3"), help: "What `--chart` calls it." },
  kind: {
    shape: choice(chartKinds),
    help:
      "What it shows: the figure against the `horizon` or a swept `parameter`; a `ranking` of strategies; " +
      "a `heatMap` over two swept keys; one row's `spread` over replicates, `buildUp` of failures or `timeline` " +
      "of arms; the `prior`; or the optimal policy's `boundary`.",
  },
  title: { shape: text("My title"), help: "Shown above it." },
  figure: {
    shape: figure,
    help:
      "The figure to plot. `rate` is the exact rate where there is one, and else the simulated; " +
      "`regret` is the failures beyond those of the best arm there can be. An expression, such as " +
      "`regret / sqrt(n)`, may use any figure, `n`, and the keys of the row's strategy, prior and conditions.",
  },
  curves: {
    shape: curves,
    help: 'Reference curves for a `horizon` or `parameter` chart, such as `"2 * sqrt(n)"`. They may use `n` and the same keys.',
  },
  x: {
    shape: side,
    help:
      "The key across a heat map: `prior`, `horizon`, `strategy`, a condition, a strategy's key such as `m` or " +
      "`assumedPrior`, or a prior's such as `prior.a`. Without it, one is chosen to fit.",
  },
  y: { shape: side, help: "The key up the side of a heat map, as for `x`." },
  scale: {
    shape: choice(chartScales),
    help: "Which axes are logarithmic: none, both or one. For a heat map, `log` is of its colours.",
  },
  width: { shape: pixels, help: "An exported figure has this size, in pixels." },
  height: { shape: pixels, help: "An exported figure has this size, in pixels." },
});

/** The keys that only some kinds of chart have. */
const kindsWith: [keyof ChartValues, ChartKind[]][] = [
  ["curves", ["horizon", "parameter"]],
  ["x", ["heatMap"]],
  ["y", ["heatMap"]],
];

export const chartsShape = refined(
  list(
    offering(chartKeys, () => chartKinds.map((kind) => ({ label: kind, text: `{ "kind": ${blank(kind)} }` }))),
    "a list of charts",
    { mayBeEmpty: true },
  ),
  (charts, _, reading) => {
    const names = new Set<string | undefined>();
    for (const { values, nodes } of charts) {
      if (values.name && names.has(values.name)) {
        reading.report(nodes.name!, `Another chart is called ${quoted(values.name)}: rename one.`);
      }
      names.add(values.name);
      const kind = nodes.kind ? values.kind : (nodes.x ?? nodes.y) && "heatMap";
      const [key, kinds] = kindsWith.find(([key, kinds]) => kind && nodes[key] && !kinds.includes(kind)) ?? [];
      if (key) {
        const message = `${quoted(key)} is for a ${oneOf(kinds!)} chart, and this is a ${quoted(kind!)} chart.`;
        reading.report(nodes[key]!.parent!.children![0], message);
      }
    }
    return charts;
  },
);
