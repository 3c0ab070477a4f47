// The text from which an experiment or a whole spec starts, with blanks to type over.
import { findNodeAtLocation, type Node } from "jsonc-parser";
import { blank, withBlanks, withoutBlanks } from "./shapes/offers";

/** A name that no experiment of this list has. */
export function freeName(experiments: Node | undefined): string {
  const names = new Set(experiments?.children?.map((node) => findNodeAtLocation(node, ["name"])?.value));
  let name = "My experiment";
  for (let number = 2; names.has(name); number++) name = `My experiment ${number}`;
  return name;
}

export function experimentText(name: string): string {
  return `{
\t"name": ${blank(name)},
\t"prior": ${withBlanks({ type: "beta", a: 1, b: 1 })},
\t"horizon": ${withBlanks([100, 300, 1000])},
\t"strategies": [
\t\t${blank("m-run")},
\t\t${blank("non-recalling-m-run")}
\t]
}`;
}

const indented = (text: string): string => text.replace(/^/gm, "\t");
export const experimentsText = `[\n${indented(experimentText(freeName(undefined)))}\n]`;
export const specText = `{\n${indented(`"experiments": ${experimentsText}`)}\n}`;

/** The least spec that is worth running. */
export const blankSpec = `${withoutBlanks(specText).replaceAll("\t", "  ")}\n`;
