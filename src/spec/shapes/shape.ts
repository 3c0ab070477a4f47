import type { Node } from "jsonc-parser";
import { changeTo } from "../edits";
import type { Reading } from "../reading";
import { quoted } from "../wording";
import type { Offer, Place } from "./offers";

/** A piece of JSON schema that gives keys and their help, and finds no fault: our own messages are better. */
export type Schema = Record<string, unknown>;

/** One kind of value in a spec. The checks, completions, hovers, the schema and the reference all come from shapes. */
export interface Shape<T> {
  /** Such as "a whole number, 1 or more". */
  takes: string;
  schema: Schema;
  /** Undefined once a problem has been reported. Lists and objects return whatever of them is sound. */
  read(node: Node, reading: Reading): T | undefined;
  offers(place: Place): Offer[];
  /** If it may be an object: the keys that this one can have. Keys that depend on a file need its `place`. */
  fieldsOf?(object: Node, place?: Place): Record<string, Field<unknown>>;
  /** If it may be a list: what each item is. */
  item?: Shape<unknown>;
}

export interface Field<T> {
  shape: Shape<T>;
  /** Markdown. */
  help: string;
  required?: boolean;
  /** For the help. Whoever uses the value fills it in. */
  default?: number | string | boolean;
}

/** The same shape, with a further step that may change the value, or report a problem. */
export function refined<T, U>(
  shape: Shape<T>,
  refine: (value: T, node: Node, reading: Reading) => U | undefined,
): Shape<U> {
  return {
    ...shape,
    read(node, reading) {
      const value = shape.read(node, reading);
      return value === undefined ? undefined : refine(value, node, reading);
    },
  };
}

export function offering<S extends Shape<unknown>>(shape: S, offers: Shape<unknown>["offers"]): S {
  return { ...shape, offers };
}

/** The key that a value belongs to, for a message. */
export function keyOf(node: Node): string {
  if (!node.parent) return "A spec";
  return node.parent.type === "property" ? quoted(node.parent.children![0].value) : keyOf(node.parent);
}

/** `meant` is the JSON to put in its place, if that is plain. */
export function reportMismatch(node: Node, reading: Reading, takes: string, meant?: string): undefined {
  const found = node.type === "array" ? "a list" : node.type === "object" ? "an object" : quoted(reading.textOf(node));
  const message = `${keyOf(node)} takes ${takes}, not ${found}.`;
  if (meant === undefined) return reading.report(node, message);
  return reading.report(node, `${message} Did you mean ${quoted(meant)}?`, { fix: changeTo(node, meant) });
}
