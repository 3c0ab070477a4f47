import type { Node } from "jsonc-parser";
import { oneOf, quoted } from "../wording";
import { reportMissingKeys, reportUnknownKeys, requiredKeys } from "./keys";
import { propertiesOf } from "./objects";
import { type Field, reportMismatch, type Schema, type JsonShape } from "./shape";

export type Fields<T> = { [Name in keyof T]: Field<T[Name]> };

/** An object as it was written. */
export interface WrittenObject<T> {
  node: Node;
  /** These are the values that could be read, in written order. */
  values: Partial<T>;
  nodes: { [Name in keyof T]?: Node };
  /** Whether nothing in the object has a problem, so that every required value is there. */
  sound: boolean;
}

export interface RecordShape<T> extends JsonShape<WrittenObject<T>> {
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
    fieldsOf: () => fields,
    schema: { properties: Object.fromEntries(names.map((name) => [name, schemaOf(fields[name])])) },
    offers: (place) =>
      requiredKeys(fields, { ...place, parent: undefined }).map((pairs) => ({
        ...pairs,
        label: noun.replace(/^(an?|the) /, ""),
        text: `{ ${pairs.text} }`,
      })),
    read(node, reading) {
      if (node.type !== "object") {
        const isOnlyValue = required.length === 1 && node.type === "string";
        return reportMismatch(
          node,
          reading,
          form,
          isOnlyValue ? `{ "${required[0]}": ${reading.textOf(node)} }` : undefined,
        );
      }
      const faults = reading.faults;
      const written: WrittenObject<T> = { node, values: {}, nodes: {}, sound: false };
      const properties = propertiesOf(node, reading);
      const unknown: Node[] = [];
      for (const [word, [key, value]] of properties) {
        const name = names.find((name) => name === word);
        if (name === undefined) unknown.push(key);
        else if (value) {
          written.nodes[name] = value;
          const read = fields[name].shape.read(value, reading);
          if (read !== undefined) written.values[name] = read;
        } else reading.report(key, `${quoted(name)} has no value: add ${fields[name].shape.takes}.`);
      }
      const absent = names.filter((name) => !properties.has(name));
      // A key under a wrong name is one fault, not an unknown key and a missing one.
      if (unknown.length > 0) reportUnknownKeys(unknown, noun, names, absent, reading);
      else reportMissingKeys(node, noun, fields, absent, reading);
      return { ...written, sound: reading.faults === faults };
    },
  };
}

export function describeDefault(field: Field<unknown>): string {
  return field.required ? "required" : field.default === undefined ? "" : `\`${JSON.stringify(field.default)}\``;
}

/** Gives a key's help in Markdown, with what it takes and its default. */
export function helpOn(field: Field<unknown>): string {
  const ending = field.required
    ? " Required."
    : field.default === undefined
      ? ""
      : ` Default: ${describeDefault(field)}.`;
  return `${field.help}\n\nTakes ${field.shape.takes}.${ending}`;
}

function schemaOf(field: Field<unknown>): Schema {
  return { ...field.shape.schema, markdownDescription: helpOn(field) };
}
