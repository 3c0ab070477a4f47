import { findNodeAtLocation, findNodeAtOffset, parseTree } from "jsonc-parser";
import type { Experiment } from "../../spec/experiment";
import type { PlacedText } from "./contract";

/** The edit that gives an experiment its next seed, and leaves the rest of its layout alone. */
export function nextSeed(text: string, { span, seed }: Pick<Experiment, "span" | "seed">): PlacedText {
  const experiment = findNodeAtOffset(parseTree(text)!, span.offset)!;
  const written = findNodeAtLocation(experiment, ["seed"]);
  if (written) return { span: { offset: written.offset, length: written.length }, text: String(seed + 1) };

  const last = experiment.children!.at(-1)!;
  const before = text.slice(span.offset, last.offset);
  const gap = before.slice(before.trimEnd().length);
  return { span: { offset: last.offset + last.length, length: 0 }, text: `,${gap}"seed": ${seed + 1}` };
}
