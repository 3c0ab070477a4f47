import { findNodeAtLocation, findNodeAtOffset, getLocation, parseTree } from "jsonc-parser";
import { priorFamilies } from "../../engine/priors/catalogue";
import { strategies } from "../../engine/strategies/catalogue";
import type { Experiment, Span } from "../../spec/experiment";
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

/** If the value of a `file` key is being typed at this offset: the text of it so far, and the kinds of file that fit. */
export function fileSlotAt(text: string, offset: number): { span: Span; extensions: string[] } | undefined {
  const { path, isAtPropertyKey, previousNode } = getLocation(text, offset);
  if (isAtPropertyKey || path.at(-1) !== "file") return undefined;

  const type = findNodeAtLocation(parseTree(text)!, [...path.slice(0, -1), "type"])?.value;
  const key = [...priorFamilies, ...strategies].find((definition) => definition.type === type)?.keys.file;
  const written = previousNode?.type === "string" ? previousNode : { offset, length: 0 };
  return {
    span: { offset: written.offset, length: written.length },
    extensions: key?.kind === "file" ? key.extensions : ["csv"],
  };
}
