import type { Node } from "jsonc-parser";
import { changeTo } from "../edits";
import type { Reading } from "../reading";
import { quoted } from "../wording";

/** A piece of JSON schema that offers completions and help, and finds no fault: our own messages are better. */
export type Hints = Record<string, unknown>;

/** One kind of value in a spec. The checks, the schema and the reference all come from shapes. */
export interface Shape<T> {
  /** Such as "a whole number, 1 or more". */
  takes: string;
  hints: Hints;
  /** Undefined once a problem has been reported. Lists and objects return whatever of them is sound. */
  read(node: Node, reading: Reading): T | undefined;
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

export function withHints<S extends Shape<unknown>>(shape: S, hints: Hints): S {
  return { ...shape, hints: { ...shape.hints, ...hints } };
}

/** Values to offer, exactly as they are. */
export function offers(...values: unknown[]): Hints {
  return { defaultSnippets: values.map((body) => ({ label: JSON.stringify(body), body })) };
}

/** The key that a value belongs to, for a message. */
export function keyOf(node: Node): string {
  if (!node.parent) return "A spec";
  return node.parent.type === "property" ? quoted(node.parent.children![0].value) : keyOf(node.parent);
}

export function reportMismatch(node: Node, reading: Reading, takes: string, replacement?: string): undefined {
  const written = reading.text.slice(node.offset, node.offset + node.length);
  const found = node.type === "array" ? "a list" : node.type === "object" ? "an object" : quoted(written);
  const message = `${keyOf(node)} takes ${takes}, not ${found}.`;
  if (replacement === undefined) return reading.report(node, message);
  return reading.report(node, `${message} Did you mean ${quoted(replacement)}?`, { fix: changeTo(node, replacement) });
}
