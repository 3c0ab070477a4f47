import type { Node } from "jsonc-parser";
import { addKeys, endOf, replacing } from "../edits";
import type { Span } from "../experiment";
import { keyMeantBy } from "../other-names";
import type { Reading } from "../reading";
import { fileToName } from "../trial-files";
import { joined, likeliest, oneOf, quoted } from "../wording";
import { blank, defaultsAmong, type Offer, type Place, withoutBlanks } from "./offers";
import { type Field, reportMismatch, type Schema, type Shape } from "./shape";

export type Fields<T> = { [Name in keyof T]: Field<T[Name]> };
type AnyFields = Record<string, Field<unknown>>;

/** An object as it was written. */
export interface WrittenObject<T> {
  node: Node;
  /** Those that could be read, in written order. */
  values: Partial<T>;
  nodes: { [Name in keyof T]?: Node };
  /** Whether nothing in it has a problem, so that every required value is there. */
  sound: boolean;
}

export interface RecordShape<T> extends Shape<WrittenObject<T>> {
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

function reportUnknownKeys(keys: Node[], noun: string, names: string[], absent: string[], reading: Reading): void {
  const renamed = new Map<string, Node>();
  for (const key of keys) {
    const meant = reading.isFull ? undefined : (likeliest(key.value, names) ?? keyMeantBy(key.value, names));
    if (meant !== undefined && absent.includes(meant) && !renamed.has(meant)) renamed.set(meant, key);
    else {
      const advice = meant === undefined ? `use ${oneOf(names)}.` : `${quoted(meant)} is, and is here already.`;
      reading.report(key, `${quoted(key.value)} is not a key of ${noun}: ${advice}`);
    }
  }
  if (renamed.size === 0) return;
  const [meant, wrong] = [[...renamed.keys()], [...renamed.values()]];
  const subject = `${oneOf(
    wrong.map(({ value }) => value),
    "and",
  )} ${wrong.length > 1 ? "are not keys" : "is not a key"}`;
  const texts = meant.map((name) => JSON.stringify(name));
  const fix = {
    title: `Change to ${joined(texts, "and")}`,
    edits: wrong.map((key, index) => replacing(key, texts[index])),
  };
  reading.report(wrong[0], `${subject} of ${noun}: did you mean ${oneOf(meant, "and")}?`, { fix });
}

function reportMissingKeys(node: Node, noun: string, fields: AnyFields, absent: string[], reading: Reading): void {
  const missing = absent.filter((name) => fields[name].required);
  if (missing.length === 0) return;
  const [example] = requiredKeys(fields, reading.placeIn(node));
  const message =
    missing.length === 1
      ? `${quoted(missing[0])} is missing from ${noun}: add ${fields[missing[0]].shape.takes}.`
      : `${oneOf(missing, "and")} are missing from ${noun}.`;
  const fix = example && addKeys(reading.text, node, withoutBlanks(example.text).replaceAll("\t", "  "));
  reading.report(headOf(node), message, { fix, unfinished: true });
}

/** Keys and values as JSON, without the brackets. */
type Pairs = Omit<Offer, "label">;

const mostFiles = 8;

/** The required keys that an object lacks, with values to type over: one way, or one for each file that could be named. */
export function requiredKeys(fields: AnyFields, place: Place): Pairs[] {
  const missing = Object.keys(fields).filter((name) => fields[name].required && !hasKey(place.parent, name));
  const write = (file?: string): string =>
    missing
      .map((name) => `"${name}": ${name === "file" ? file : defaultsAmong(fields[name].shape.offers(place))[0].text}`)
      .join(", ");
  if (!missing.includes("file")) return [{ text: write() }];
  const files = fields.file.shape
    .offers(place)
    .slice(0, mostFiles)
    .flatMap((offer) => defaultsAmong([offer]));
  return [
    ...files.map(({ label, text }) => ({ text: write(text), detail: label })),
    { text: write(blank(fileToName)), isLastResort: true },
  ];
}

export function hasKey(object: Node | undefined, name: string): boolean {
  return object?.type === "object" && object.children!.some(({ children }) => children![0].value === name);
}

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

export function describeDefault(field: Field<unknown>): string {
  return field.required ? "required" : field.default === undefined ? "" : `\`${JSON.stringify(field.default)}\``;
}

/** Markdown. */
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
