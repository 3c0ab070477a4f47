import { findNodeAtLocation, findNodeAtOffset, parseTree } from "jsonc-parser";
import type { Experiment } from "../../spec/experiment";
import type { PlacedText } from "./contract";

/** The edit that gives an experiment its next seed, and leaves the rest of its layout alone. */
export function nextSeed(text: string, { span, seed }: Pick<Experiment, "span" | "seed">): PlacedText {
  const next = seed < Number.MAX_SAFE_INTEGER ? seed + 1 : 0;
  const experiment = findNodeAtOffset(parseTree(text)!, span.offset)!;
  const written = findNodeAtLocation(experiment, ["seed"]);
  if (written) return { span: { offset: written.offset, length: written.length }, text: String(next) };

  const last = experiment.children!.at(-1)!;
  const before = text.slice(span.offset, last.offset);
  const gap = before.slice(before.trimEnd().length);
  const offset = last.offset + last.length;
  // A comment at the end of the last key's line is about that key, and stays with it.
  const [ending = "", comma = "", comment = ""] =
    (gap.includes("\n") && /^([ \t]*,)?((?:[ \t]*\/\*.*?\*\/)*(?:[ \t]*\/\/.*)?)/.exec(text.slice(offset))) || [];
  return { span: { offset, length: ending.length }, text: `,${comment}${gap}"seed": ${next}${comma.trim()}` };
}
