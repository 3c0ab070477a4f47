// Questions about an object as it was written.
import type { Node } from "jsonc-parser";
import { endOf } from "../edits";
import type { Span } from "../experiment";
import type { Reading } from "../reading";
import { quoted } from "../wording";

/** Anything but an object has no keys. */
export function keysOf(node: Node | undefined): string[] {
  return node?.type === "object" ? node.children!.map(({ children }) => children![0].value) : [];
}

export const hasKey = (node: Node | undefined, name: string): boolean => keysOf(node).includes(name);

/** A mark for a whole object that does not cover the problems within: from its bracket to the end of its first key. */
export function headOf(object: Node): Span {
  const key = object.type === "object" ? object.children![0]?.children![0] : undefined;
  return {
    offset: object.offset,
    length: key ? endOf(key) - object.offset : object.type === "array" ? 1 : object.length,
  };
}

/** The nodes of each key and its value, which half-typed text may lack. */
export function propertiesOf(object: Node, reading: Reading): Map<string, [Node, Node?]> {
  const properties = new Map<string, [Node, Node?]>();
  for (const { children } of object.children!) {
    const [key, value] = children!;
    if (!properties.has(key.value)) properties.set(key.value, [key, value]);
    else reading.report(key, `${quoted(key.value)} is a duplicate key: keep only one.`);
  }
  return properties;
}
