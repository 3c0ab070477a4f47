import { chartedFigures } from "../figures/catalogue";
import { chartKinds, type ChartRequest, chartScales } from "./experiment";
import { list } from "./shapes/lists";
import { blank } from "./shapes/offers";
import { record } from "./shapes/record";
import { choice, number, text } from "./shapes/scalars";
import { offering, refined } from "./shapes/shape";
import { quoted } from "./wording";

const pixels = number({ whole: true, min: 100, max: 10_000, example: 600 });

export const chartKeys = record<Required<ChartRequest>>("a chart", {
  name: { shape: text("figure-1", "figure-2", "figure-3"), help: "What `--chart` calls it." },
  kind: {
    shape: choice(chartKinds),
    help:
      "What it shows: the figure against the `horizon` or a swept `parameter`; a `ranking` of strategies; " +
      "one row's `spread` over replicates, `buildUp` of failures or `timeline` of arms; the `prior`; " +
      "or the optimal policy's `boundary`.",
  },
  title: { shape: text("My title"), help: "Shown above it." },
  figure: {
    shape: choice(chartedFigures),
    help:
      "The figure to plot. `rate` is the exact rate where there is one, and else the simulated; " +
      "`regret` is the failures beyond those of the best arm there can be.",
  },
  scale: { shape: choice(chartScales), help: "Which axes are logarithmic: none, both or one." },
  width: { shape: pixels, help: "Of an exported figure, in pixels." },
  height: { shape: pixels, help: "Of an exported figure, in pixels." },
});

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
    }
    return charts.map(({ values }) => values);
  },
);
