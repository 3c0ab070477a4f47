// A spec's outline, for the editor's Outline view, breadcrumbs and Go to Symbol.
import { findNodeAtLocation, type Node } from "jsonc-parser";
import type { Span } from "../experiment";
import { parseJson } from "../json";
import { outlineOf } from "../outline";
import { spanOf } from "../reading";
import { shortened } from "../wording";

export interface SpecSymbol {
  name: string;
  /** The detail is the value as it is written, or its `type`. */
  detail: string;
  kind: Node["type"];
  span: Span;
  children: SpecSymbol[];
}

/** The editor's own outline of JSON stops here too. */
const mostSymbols = 5000;

/** Each experiment, with its keys and items below it. An item is called by its label, its type or its value. */
export function symbolsOf(text: string): SpecSymbol[] {
  const written = ({ offset, length }: Node): string => shortened(text.slice(offset, offset + length));
  const wordAt = (node: Node, key: string): string => {
    const value = findNodeAtLocation(node, [key])?.value;
    return typeof value === "string" ? shortened(value.trim()) : "";
  };
  let left = mostSymbols;

  function childrenOf({ children = [] }: Node): SpecSymbol[] {
    return children.flatMap((node, index) => {
      const [key, value] = node.type === "property" ? node.children! : [undefined, node];
      if (!value || left-- <= 0) return [];
      const summary = value.children ? wordAt(value, "type") : written(value);
      // The editor refuses a symbol whose name is blank.
      const name = key ? key.value.trim() || written(key) : wordAt(value, "label") || summary || `${index + 1}`;
      const detail = name === summary ? "" : summary;
      return { name, detail, kind: value.type, span: spanOf(node), children: childrenOf(value) };
    });
  }

  return [...outlineOf(parseJson(text).root)].map(([node, { name, span }]) => ({
    name,
    detail: "",
    kind: "object",
    span,
    children: childrenOf(node),
  }));
}
