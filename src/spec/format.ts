// The keys of a spec, from the top down to where the engine's catalogues take over.
import type { Node } from "jsonc-parser";
import { maxArms, maxHorizon } from "../engine/limits";
import { chartsShape } from "./charts";
import { measures } from "./experiment";
import { conditionFields } from "./conditions";
import { limits, pastLimit } from "./limits";
import { priorsShape } from "./priors";
import { path } from "./shapes/files";
import { list } from "./shapes/lists";
import { blank, examples } from "./shapes/offers";
import { headOf } from "./shapes/objects";
import { type WrittenObject, record, type RecordShape } from "./shapes/record";
import { choice, flag, number, numberOr, text } from "./shapes/scalars";
import { offering, refined, type JsonShape } from "./shapes/shape";
import { sweepOf } from "./shapes/sweeps";
import { experimentsText, experimentText, freeName, specText } from "./starter-text";
import { strategiesShape } from "./strategies";
import { tableShape } from "./table";

export const defaults = { replicates: 10_000, seed: 1, exact: true, fitInterval: true };

const mostReplicates = 1e9;
const horizonBounds = { whole: true, min: 1, max: maxHorizon, example: 1000 };

export const publishedKeys = record("a source of figures", {
  file: {
    shape: path(["csv", "tsv", "txt"]),
    required: true,
    help: "A CSV file with the columns `prior`, `series`, `horizon`, `figure` and `value`.",
  },
  replicates: {
    shape: number({ whole: true, min: 1, max: mostReplicates, example: 1000 }),
    help: "How many replicates lie behind each printed simulation. Needed if the file has `simulated` figures or quantiles. Without it, other means are taken to be exact.",
  },
});

const poolBounds = { whole: true, min: 1, max: maxArms };
const arms = refined(
  sweepOf(numberOr(poolBounds, "data", "The very arms of the `data` prior's file."), poolBounds),
  (sweep, node, reading) =>
    node.type === "array" && sweep.count > 1 && node.children!.some(({ value }) => value === "data")
      ? reading.report(node, 'Only numbers of `arms` can sweep. Give `"data"` an experiment of its own.')
      : sweep,
);

export const experimentKeys = record("an experiment", {
  name: {
    shape: offering(text(), ({ parent }) => examples("text", [freeName(parent?.parent)])),
    help: "Shown in lenses and results. Without one, it is named by its place: Experiment 1.",
  },
  prior: {
    shape: priorsShape,
    required: true,
    help: "Where arms come from: the distribution of a fresh arm's chance of **success**.",
  },
  horizon: { shape: sweepOf(number(horizonBounds), horizonBounds), required: true, help: "The number of trials, n." },
  strategies: {
    shape: strategiesShape,
    required: true,
    help: "The strategies to compare. Each is a type's name, or an object with a `type` and its keys.",
  },
  replicates: {
    shape: number({ whole: true, min: 0, max: mostReplicates, example: 1000 }),
    default: defaults.replicates,
    help: "How many times each row is simulated. With 0, nothing is.",
  },
  precision: {
    shape: number({ min: 1e-12, max: 1, example: 0.001 }),
    help: "Simulate until the 95% interval reaches no further than this from the mean. It replaces `replicates`.",
  },
  seed: {
    shape: number({ whole: true, min: 0, max: Number.MAX_SAFE_INTEGER, example: 2 }),
    default: defaults.seed,
    help: "A spec and its seed always give the same rows.",
  },
  exact: { shape: flag, default: defaults.exact, help: "Whether to compute exact rates and the lower bound." },
  fitInterval: {
    shape: flag,
    default: defaults.fitInterval,
    help: "Whether rows on a fitted `data` prior get a 95% interval for how far the fit's error moves their rate.",
  },
  measure: {
    shape: choice(measures),
    help:
      "Whether tables, charts and verdicts speak of failures or of successes. By default successes, if every " +
      "prior's mean is under 0.15. JSON holds failure rates, and so does CSV unless it follows the table.",
  },
  arms: {
    shape: arms,
    help:
      'Limits play to a pool of arms: so many, drawn afresh for each replicate, or with `"data"`, the lines of a ' +
      "`data` prior's file in random order, each with a chance drawn from its posterior. Pools have no exact rate. " +
      "A number may sweep. Without it, arms never run out.",
  },
  ...conditionFields,
  published: {
    shape: offering(publishedKeys, (place) =>
      publishedKeys
        .offers(place)
        .map((offer) => ({ ...offer, text: offer.text.replace(/ }$/, `, "replicates": ${blank(1000)} }`) })),
    ),
    help: "Printed figures to check against ours: a `file`, and the `replicates` behind it.",
  },
  charts: { shape: chartsShape, help: "The charts to draw. Without it, they are chosen to fit what is swept." },
  table: { shape: tableShape, help: "The `columns`, `digits` and `layout` of its table, in the panel and in exports." },
});

export type WrittenExperiment = typeof experimentKeys extends RecordShape<infer T> ? WrittenObject<T> : never;

/** Leaves each experiment unread, so that its problems can be told from its neighbours'. */
const unreadExperiment: JsonShape<Node> = {
  ...experimentKeys,
  offers: ({ parent }) => [{ label: "experiment", text: experimentText(freeName(parent)) }],
  read: (node, reading) => (node.type === "object" ? node : experimentKeys.read(node, reading)?.node),
};

const experimentList = offering(list(unreadExperiment, "a list of experiments"), () => [
  { label: "list", text: experimentsText },
]);

const experiments = refined(experimentList, (nodes, _, reading) => {
  const extra = nodes[limits.experiments.most];
  return extra ? reading.report(headOf(extra), pastLimit(limits.experiments)) : nodes;
});

export const specKeys = offering(
  record("a spec", {
    experiments: { shape: experiments, required: true, help: "What to run." },
    $schema: { shape: text(), help: "For other editors: where the JSON schema is. Many Arms ignores it." },
  }),
  () => [{ label: "Many Arms spec", text: specText }],
);
