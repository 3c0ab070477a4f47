import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import type { Experiment } from "./experiment";
import { parseJson } from "./json";
import { limits } from "./limits";
import { spanOf } from "./reading";
import { distinctNames } from "./wording";

export type OutlineEntry = Pick<Experiment, "name" | "span" | "definition">;

/** The experiments that can be made out in a text, however unfinished. It checks nothing and reads no file. */
export function outline(text: string): OutlineEntry[] {
  return [...outlineOf(parseJson(text).root).values()];
}

export function outlineOf(root: Node | undefined): Map<Node, OutlineEntry> {
  const list = root && findNodeAtLocation(root, ["experiments"]);
  const nodes = list?.type === "array" ? list.children!.filter((node) => node.type === "object") : [];
  const distinct = distinctNames();
  return new Map(
    nodes.slice(0, limits.experiments.most).map((node, index) => {
      const value = getNodeValue(node);
      const name = typeof value.name === "string" && value.name.trim() ? value.name : `Experiment ${index + 1}`;
      return [node, { name: distinct(name), span: spanOf(node), definition: JSON.stringify(value) }];
    }),
  );
}
