import { bisectRight } from "d3-array";
import type { Node } from "jsonc-parser";
import { meanSuccessOf } from "../engine/priors/catalogue";
import { casesOf } from "./cases";
import { chartRequestsOf } from "./chart-requests";
import { attachPrinted } from "./csv/published";
import { changeTo, endOf, inserting } from "./edits";
import type { Case, Experiment, Files, Measure, Spec } from "./experiment";
import { defaults, experimentKeys, specKeys } from "./format";
import { parseJson } from "./json";
import { type OutlineEntry, outlineOf } from "./outline";
import { Reading, type ReadingOptions } from "./reading";
import { hasKey, headOf } from "./shapes/objects";
import { blankSpec } from "./starter-text";
import { tableFrom } from "./table";
import { quoted } from "./wording";

/** Checks a spec and expands its sweeps. Whatever the text, what is wrong with it comes back as problems. */
export function readSpec(text: string, files: Files, options?: ReadingOptions): Spec {
  const reading = new Reading(text, files, options);
  const { root, faults, damage, refusal } = parseJson(text);
  for (const fault of faults) reading.report(fault, fault.message, { fix: fault.fix });
  if (refusal) reading.report(refusal, refusal.message);
  else if (damage.length === 0) checkTop(root, reading);
  const faultOffsets = faults.map(({ offset }) => offset);
  const experiments = [...outlineOf(root)].map(([node, entry]): Experiment => {
    const holdsAny = (offsets: number[]): boolean => offsets[bisectRight(offsets, node.offset)] <= endOf(node);
    // Where the syntax is broken, the tree is a guess, and faults found in it would mislead.
    if (!holdsAny(damage)) return readExperiment(node, entry, !holdsAny(faultOffsets), reading);
    return { ...entry, seed: defaults.seed, measure: "failures", charts: [], files: [], cases: [], sound: false };
  });
  return { experiments, problems: reading.problems() };
}

function checkTop(root: Node | undefined, reading: Reading): void {
  const form = 'A spec has the form { "experiments": [{ "prior": …, "horizon": …, "strategies": […] }] }.';
  if (!root) {
    const edits = [inserting(reading.text.length, `${/(^|\n)$/.test(reading.text) ? "" : "\n"}${blankSpec}`)];
    return reading.report({ offset: 0, length: 0 }, `This file is empty. ${form}`, {
      fix: { title: "Start an experiment", edits },
    });
  }
  const isExperiment = (node?: Node): boolean => ["prior", "horizon", "strategies"].some((key) => hasKey(node, key));
  const isOne = isExperiment(root) && !hasKey(root, "experiments");
  if (isOne || (root.type === "array" && isExperiment(root.children![0]))) {
    const edits = [
      inserting(root.offset, `{ "experiments": ${isOne ? "[" : ""}`),
      inserting(endOf(root), `${isOne ? "]" : ""} }`),
    ];
    reading.report(headOf(root), form, { fix: { title: 'Put it in "experiments"', edits } });
  } else if (root.type !== "object") reading.report(headOf(root), form);
  else specKeys.read(root, reading);
}

function readExperiment(node: Node, entry: OutlineEntry, isJson: boolean, reading: Reading): Experiment {
  const pathsBefore = reading.paths.length;
  let faultsBefore = reading.faults;
  const written = experimentKeys.read(node, reading)!;
  const { name, seed = defaults.seed, published } = written.values;
  if (name !== undefined && name !== entry.name) {
    const message = `Another experiment is called ${quoted(name)}: rename one.`;
    reading.report(written.nodes.name!, message, { fix: changeTo(written.nodes.name!, JSON.stringify(entry.name)) });
    // It may be the original of a copy above it, and can still be run.
    faultsBefore++;
  }
  const cases = casesOf(written, reading);
  const charts = chartRequestsOf(
    written.values.charts ?? [],
    reading.faults === faultsBefore ? cases : undefined,
    reading,
  );
  if (published?.sound) attachPrinted(published, reading.faults === faultsBefore ? cases : undefined, reading);
  const headings = written.values.table && reading.faults === faultsBefore ? cases.map(({ heading }) => heading) : [];
  const table = written.values.table && tableFrom(written.values.table, headings, !!published, reading);
  const sound = reading.faults === faultsBefore && isJson;
  const files = [...new Set(reading.paths.slice(pathsBefore))].sort();
  const measure = written.values.measure ?? fittingMeasure(reading.options.isTrial ? [] : cases);
  return { ...entry, seed, measure, charts, table, files, cases: sound ? cases : [], sound };
}

const rareSuccessRate = 0.15;

/** Where successes are rare, failure rates all read much the same. */
function fittingMeasure(cases: Case[]): Measure {
  const priors = [...new Set(cases.map(({ job }) => job.prior))];
  return priors.length > 0 && priors.every((prior) => meanSuccessOf(prior) < rareSuccessRate)
    ? "successes"
    : "failures";
}
