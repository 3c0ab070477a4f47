import { findNodeAtLocation, type Node } from "jsonc-parser";
import { casesOf } from "./cases";
import { attachPrinted } from "./csv/published";
import { changeTo } from "./edits";
import type { Experiment, Files, Span, Spec } from "./experiment";
import { defaults, experimentKeys, specKeys } from "./format";
import { parseJson, type SyntaxFault } from "./json";
import { fittingMeasure } from "./measure";
import { type OutlineEntry, outlineOf } from "./outline";
import { Reading } from "./reading";
import { startOf } from "./shapes/record";
import { quoted } from "./wording";

/** Checks a spec and expands its sweeps. Whatever the text, what is wrong with it comes back as problems. */
export function readSpec(text: string, files: Files): Spec {
  const reading = new Reading(text, files);
  const { root, faults, refusal } = parseJson(text);
  for (const fault of faults) reading.report(fault, fault.message, { knownToSchema: true });
  if (refusal) reading.report(refusal, refusal.message);
  else if (faults.every(({ harmless }) => harmless)) checkTop(root, reading);
  let next = 0;
  const faultsUpTo = (end: number): SyntaxFault[] => {
    const first = next;
    while (faults[next]?.offset <= end) next++;
    return faults.slice(first, next);
  };
  const experiments = [...outlineOf(root)].map(([node, entry]) => {
    const faultsWithin = faultsUpTo(node.offset + node.length).filter(({ offset }) => offset > node.offset);
    return readExperiment(node, entry, faultsWithin, reading);
  });
  return { experiments, problems: reading.problems() };
}

function checkTop(root: Node | undefined, reading: Reading): void {
  const form = 'A spec has the form { "experiments": [{ "prior": …, "horizon": …, "strategies": […] }] }.';
  const start: Span = root ? startOf(root) : { offset: 0, length: 0 };
  if (!root) reading.report(start, `This file is empty. ${form}`);
  else if (root.type !== "object" || findNodeAtLocation(root, ["prior"])) reading.report(start, form);
  else specKeys.read(root, reading);
}

function readExperiment(node: Node, entry: OutlineEntry, syntaxFaults: SyntaxFault[], reading: Reading): Experiment {
  // Where the syntax is broken, the tree is a guess, and faults found in it would mislead.
  if (syntaxFaults.some(({ harmless }) => !harmless)) {
    return { ...entry, seed: defaults.seed, measure: "failures", charts: [], files: [], cases: [], sound: false };
  }
  const [faultsBefore, pathsBefore] = [reading.faults, reading.paths.length];
  const written = experimentKeys.read(node, reading)!;
  const { name, seed = defaults.seed, charts = [], published } = written.values;
  if (name !== undefined && name !== entry.name) {
    const message = `Another experiment is called ${quoted(name)}: rename one.`;
    reading.report(written.nodes.name!, message, { fix: changeTo(written.nodes.name!, JSON.stringify(entry.name)) });
  }
  const cases = casesOf(written, reading);
  if (published?.sound) attachPrinted(published, reading.faults === faultsBefore ? cases : undefined, reading);
  const sound = reading.faults === faultsBefore && syntaxFaults.length === 0;
  const files = [...new Set(reading.paths.slice(pathsBefore))].sort();
  const measure = written.values.measure ?? fittingMeasure(cases);
  return { ...entry, seed, measure, charts, files, cases: sound ? cases : [], sound };
}
