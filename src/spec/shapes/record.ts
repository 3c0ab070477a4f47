import type { Node } from "jsonc-parser";
import type { Reading } from "../reading";
import { likeliest, oneOf, quoted } from "../wording";
import { type Hints, reportMismatch, type Shape } from "./shape";

export interface Field<T> {
  shape: Shape<T>;
  /** Markdown. */
  help: string;
  required?: boolean;
  /** For the help. Whoever uses the value fills it in. */
  default?: number | string | boolean;
}

export type Fields<T> = { [Name in keyof T]: Field<T[Name]> };

/** An object as it was written. */
export interface Filled<T> {
  node: Node;
  /** Those that could be read, in written order. */
  values: Partial<T>;
  nodes: { [Name in keyof T]?: Node };
  /** Whether nothing in it has a problem, so that every required value is there. */
  sound: boolean;
}

export interface RecordShape<T> extends Shape<Filled<T>> {
  fields: Fields<T>;
}

/** An object with known keys. `noun` is what messages call it, such as "an experiment". */
export function record<T>(noun: string, fields: Fields<T>): RecordShape<T> {
  const names = Object.keys(fields) as (keyof T & string)[];
  const required = names.filter((name) => fields[name].required);
  const form = `${noun} in curly brackets${required.length > 0 ? ` with ${oneOf(required, "and")}` : ""}`;
  return {
    takes: noun,
    fields,
    hints: { properties: Object.fromEntries(names.map((name) => [name, hintsOf(fields[name])])) },
    read(node, reading) {
      if (node.type !== "object") return reportMismatch(node, reading, form);
      const faults = reading.faults;
      const filled: Filled<T> = { node, values: {}, nodes: {}, sound: false };
      const properties = propertiesOf(node, reading);
      const missing = new Set<string | undefined>(required.filter((name) => !properties.has(name)));
      for (const [written, [key, value]] of properties) {
        const name = names.find((name) => name === written);
        if (name === undefined) {
          // A misspelt key is one fault, not an unknown key and a missing one.
          missing.delete(likeliest(written, names));
          reading.reportUnknown(key, written, `a key of ${noun}`, names);
        } else if (value) {
          filled.nodes[name] = value;
          const read = fields[name].shape.read(value, reading);
          if (read !== undefined) filled.values[name] = read;
        } else reading.report(key, `${quoted(name)} has no value: add ${fields[name].shape.takes}.`);
      }
      for (const name of required.filter((name) => missing.has(name))) {
        reading.report(startOf(node), `${quoted(name)} is missing from ${noun}: add ${fields[name].shape.takes}.`);
      }
      return { ...filled, sound: reading.faults === faults };
    },
  };
}

/** An object's opening bracket: a mark for the whole that does not cover the problems within. */
export function startOf({ offset }: Node): { offset: number; length: number } {
  return { offset, length: 1 };
}

/** The nodes of each key and its value, which half-typed text may lack. */
export function propertiesOf(object: Node, reading: Reading): Map<string, [Node, Node?]> {
  const properties = new Map<string, [Node, Node?]>();
  for (const { children } of object.children!) {
    const [key, value] = children!;
    if (!properties.has(key.value)) properties.set(key.value, [key, value]);
    else reading.report(key, `${quoted(key.value)} is a duplicate key: keep only one.`, { knownToSchema: true });
  }
  return properties;
}

export function describeDefault(field: Field<unknown>): string {
  return field.required ? "required" : field.default === undefined ? "" : `\`${JSON.stringify(field.default)}\``;
}

function hintsOf(field: Field<unknown>): Hints {
  const ending = field.required
    ? " Required."
    : field.default === undefined
      ? ""
      : ` Default: ${describeDefault(field)}.`;
  return { ...field.shape.hints, markdownDescription: `${field.help}\n\nTakes ${field.shape.takes}.${ending}` };
}
