import type { Node } from "jsonc-parser";
import { changeTo } from "../edits";
import type { Reading } from "../reading";
import { quoted } from "../wording";
import type { Offer, Place } from "./offers";

/** A piece of JSON schema that gives keys and their help, and finds no fault: our own messages are better. */
export type Schema = Record<string, unknown>;

/** One kind of value in a spec. The checks, completions, hovers, the schema and the reference all come from shapes. */
export interface JsonShape<T> {
  /** Messages and help say that a key takes this, such as "a whole number from 1 up". */
  takes: string;
  schema: Schema;
  /** Returns undefined once a problem has been reported. Lists and objects return whatever of them is sound. */
  read(node: Node, reading: Reading): T | undefined;
  offers(place: Place): Offer[];
  /**
   * A value that may be an object gives the keys that this object can have. Keys that depend on a file need its
   * `place`.
   */
  fieldsOf?(object: Node, place?: Place): Record<string, Field<unknown>>;
  /** A value that may be a list has this shape for each item. */
  item?: JsonShape<unknown>;
}

export interface Field<T> {
  shape: JsonShape<T>;
  /** The help is Markdown. */
  help: string;
  required?: boolean;
  /** The default is only shown in the help. Whoever uses the value fills it in. */
  default?: number | string | boolean;
}

/** The same shape, with a further step that may change the value, or report a problem. */
export function refined<T, U>(
  shape: JsonShape<T>,
  refine: (value: T, node: Node, reading: Reading) => U | undefined,
): JsonShape<U> {
  return {
    ...shape,
    read(node, reading) {
      const value = shape.read(node, reading);
      return value === undefined ? undefined : refine(value, node, reading);
    },
  };
}

export function offering<S extends JsonShape<unknown>>(shape: S, offers: JsonShape<unknown>["offers"]): S {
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
