// Tries offers in the spec, so that none is shown that would then be refused.
import { getNodePath, type Node } from "jsonc-parser";
import { applyEdits, endOf, replacing } from "../edits";
import type { Files, Span, TextEdit } from "../experiment";
import { parseJson } from "../json";
import { readSpec } from "../read";
import { type Offer, withoutBlanks } from "../shapes/offers";

/** What reading the experiment finds, with one text in the slot. */
interface Trial {
  /** Whether that text itself is marked. */
  refused: boolean;
  /** The messages of the problems elsewhere. */
  elsewhere: string[];
  /** So many things are yet to be written. Each may keep problems out of sight. */
  unfinished: number;
}

/** Each candidate is put in place of `slot`, where `node` stands for now. Only the experiment around it is read. */
export function acceptedAmong<Candidate extends Offer & { edits?: TextEdit[] }>(
  candidates: Candidate[],
  text: string,
  slot: Span,
  node: Node,
  files: Files,
): Candidate[] {
  const experiment = experimentAround(node);
  const part = (start: number, end: number, edits: TextEdit[]): string => {
    const inside = edits.filter(({ span }) => start <= span.offset && span.offset < end);
    const shifted = inside.map(({ span, text }) => replacing({ ...span, offset: span.offset - start }, text));
    return applyEdits(text.slice(start, end), shifted);
  };
  const around = (edits: TextEdit[]): string[] => [
    `{"experiments":[${part(experiment?.offset ?? 0, slot.offset, edits)}`,
    `${part(endOf(slot), experiment ? endOf(experiment) : text.length, edits)}]}`,
  ];
  const stand = text.slice(slot.offset, endOf(slot));
  // In broken syntax nothing can be checked.
  const canCheck = experiment && parseJson(around([]).join(stand)).damage.length === 0;
  const tryOut = (json: string, edits: TextEdit[] = []): Trial => {
    const [head, tail] = around(edits);
    const whole = head + json + (json ? tail : tail.replace(/^\s*,/, ""));
    const problems = canCheck ? readSpec(whole, files, { isTrial: true }).problems : [];
    const faults = problems.filter(({ unfinished }) => !unfinished);
    const elsewhere = faults.filter(
      ({ span }) => span.offset < head.length || span.offset >= head.length + json.length,
    );
    const unfinished = problems.length - faults.length;
    return {
      refused: elsewhere.length < faults.length,
      elsewhere: elsewhere.map(({ message }) => message),
      unfinished,
    };
  };

  const trials = new Map<Candidate, Trial>();
  const settledGroups = new Set<string | undefined>();
  for (const candidate of candidates) {
    if (candidate.group && settledGroups.has(candidate.group)) continue;
    const trial = tryOut(withoutBlanks(candidate.text), candidate.edits);
    if (!trial.refused) trials.set(candidate, trial);
    if (!trial.refused && trial.elsewhere.length === 0) settledGroups.add(candidate.group);
  }

  // A problem elsewhere is an offer's doing only if another way of going on, such as adding nothing, is free of it.
  const mayStayEmpty =
    node.parent?.type === "array" || (node.parent?.children![0] === node && slot.length > node.length);
  const ways = [...trials.values(), ...(mayStayEmpty ? [tryOut("")] : [])];
  const fewest = Math.min(...ways.map(({ unfinished }) => unfinished));
  const present = new Set(tryOut(stand).elsewhere);
  const isOld = (message: string): boolean =>
    present.has(message) ||
    ways.every(({ unfinished, elsewhere }) => unfinished > fewest || elsewhere.includes(message));
  const accepted = [...trials].filter(([, { elsewhere }]) => elsewhere.every(isOld)).map(([candidate]) => candidate);
  return accepted.filter(({ label, group, isLastResort }, index) =>
    accepted
      .slice(0, index)
      .every((other) => !(group && other.group === group) && !(isLastResort && other.label === label)),
  );
}

function experimentAround(node: Node): Node | undefined {
  let outer = node;
  while (getNodePath(outer).length > 2 || outer.type === "property") outer = outer.parent!;
  return outer !== node && outer.type === "object" && outer.parent?.type === "array" ? outer : undefined;
}
