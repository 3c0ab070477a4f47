import { findNodeAtOffset } from "jsonc-parser";
import type { Files, Span } from "../experiment";
import { parseJson } from "../json";
import { spanOf } from "../reading";
import { helpOn } from "../shapes/record";
import { fieldAt, shapeAt } from "./shape-at";

/** Gives help in Markdown on the key, type or named value at this offset. None of it is the user's own text. */
export function helpAt(text: string, offset: number, files: Files): { span: Span; text: string } | undefined {
  const { root } = parseJson(text);
  const node = root && findNodeAtOffset(root, offset);
  if (!node?.parent || node.children) return;
  const property = node.parent.type === "property" ? node.parent : undefined;
  const isKey = property?.children![0] === node;
  const offers = isKey ? [] : (shapeAt(node)?.offers({ files, nearby: [] }) ?? []);
  const field = property && fieldAt(property);
  const help = offers.find(({ label }) => label === node.value)?.help ?? (field && helpOn(field));
  return help === undefined ? undefined : { span: spanOf(node), text: help };
}
