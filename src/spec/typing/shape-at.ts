import type { Node } from "jsonc-parser";
import { specKeys } from "../format";
import type { Place } from "../shapes/offers";
import type { Field, JsonShape } from "../shapes/shape";

/** What the format wants where this value stands. */
export function shapeAt(node: Node): JsonShape<unknown> | undefined {
  if (!node.parent) return specKeys;
  return node.parent.type === "array" ? shapeAt(node.parent)?.item : fieldAt(node.parent)?.shape;
}

export function fieldsIn(object: Node, place?: Place): Record<string, Field<unknown>> {
  return shapeAt(object)?.fieldsOf?.(object, place) ?? {};
}

export function fieldAt(property: Node): Field<unknown> | undefined {
  const [fields, name] = [fieldsIn(property.parent!), property.children![0].value];
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}

/** The object or list that a key or value stands in. */
export function holderOf({ parent }: Node): Node | undefined {
  return parent?.type === "property" ? parent.parent : parent;
}
