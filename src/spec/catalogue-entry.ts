// What priors and strategies share: both are a type from a catalogue, with keys that may sweep.
import type { Node } from "jsonc-parser";
import type { Fault, Key, NumberKey } from "../engine/keys";
import type { Span } from "./experiment";
import type { WrittenObject } from "./shapes/record";
import type { Bounds } from "./shapes/scalars";
import { type Field, refined, type JsonShape } from "./shapes/shape";
import { typed, type TypedShape, type Variant } from "./shapes/typed";
import { mapped, product, single, type Sweep } from "./sweep";

/** One value of one key. */
export interface WrittenValue {
  name: string;
  value: unknown;
  /** This is the value as it was written. */
  shown: number | string;
  swept: boolean;
  /** Whether the key is one of the user's own `parameters`. */
  own: boolean;
  /** These say how the files within the value were read. */
  notes?: string[];
}

/** A key gives one sweep, and `parameters` gives one for each of its names. */
export type KeySweeps = Sweep<WrittenValue>[];

export type CatalogueEntry = WrittenObject<Record<string, KeySweeps>> & { type: string };

interface Definition extends Pick<Variant<unknown>, "type" | "help" | "flagIfNeeded"> {
  keys: Record<string, Key>;
}

export function keySweepsOf<T>(
  name: string,
  sweep: Sweep<T>,
  show: (value: T) => number | string,
  own = false,
): KeySweeps {
  return [mapped(sweep, (value) => ({ name, value, shown: show(value), swept: sweep.count > 1, own }))];
}

export function sweptKey<T>(
  name: string,
  shape: JsonShape<Sweep<T>>,
  show: (value: T) => number | string,
): JsonShape<KeySweeps> {
  return refined(shape, (sweep) => keySweepsOf(name, sweep, show));
}

/** A key that cannot sweep is shown as it was written, unless `show` says otherwise. */
export function fixedKey<T>(name: string, shape: JsonShape<T>, show?: (value: T) => string): JsonShape<KeySweeps> {
  return refined(shape, (value, node) => keySweepsOf(name, single(value), show ?? (() => node.value)));
}

export function defaultOf(key: Key): number | string | undefined {
  return "default" in key ? key.default : undefined;
}

/** A default that is a number is the example to offer. */
export function boundsOf(key: NumberKey): Bounds {
  return { ...key, example: typeof key.default === "number" ? key.default : key.example };
}

const twoComponents = [
  { weight: 9, prior: { type: "beta", a: 1, b: 3 } },
  { weight: 1, prior: { type: "beta", a: 9, b: 1 } },
];

/** Gives a value to offer for a required key, and undefined for an optional one. */
export function exampleFor(key: Key): unknown {
  if (key.kind === "number") return key.default === undefined ? (key.example ?? key.min) : undefined;
  if (key.kind === "numbers") return key.optional ? undefined : (key.example ?? [key.min]);
  if (key.kind === "components") return twoComponents;
  return "example" in key ? key.example : undefined;
}

/** The shape of an entry of a catalogue. `shapeOf` says how each kind of key is read there. */
export function catalogueShape<D extends Definition>(
  noun: string,
  catalogue: D[],
  shapeOf: (name: string, key: Key, definition: D) => JsonShape<KeySweeps>,
  moreFields: Record<string, Field<KeySweeps>> = {},
): TypedShape<Record<string, KeySweeps>> {
  const variants = catalogue.map((definition) => {
    const fields: Record<string, Field<KeySweeps>> = {};
    const example: Record<string, unknown> = {};
    for (const [name, key] of Object.entries(definition.keys)) {
      const required = exampleFor(key) !== undefined;
      if (required) example[name] = exampleFor(key);
      fields[name] = { shape: shapeOf(name, key, definition), help: key.help, required, default: defaultOf(key) };
    }
    const { type, help, flagIfNeeded } = definition;
    return { type, help, flagIfNeeded, example, fields: { ...fields, ...moreFields } };
  });
  return typed(noun, variants);
}

/** Gives every combination of the values of an entry's keys, in written order, with defaults for the keys left out. */
export function combinationsOf({ values }: CatalogueEntry, keys: Record<string, Key>): Sweep<WrittenValue[]> {
  const written = Object.entries(values).flatMap(([name, keyValues]) => (name === "type" ? [] : keyValues!));
  const defaults = Object.entries(keys).flatMap(([name, key]) => {
    const value = defaultOf(key);
    return name in values || value === undefined ? [] : keySweepsOf(name, single(value), () => value);
  });
  return product([...written, ...defaults]);
}

export function nodeAtFault({ key }: Fault, ...objects: { nodes: Partial<Record<string, Node>> }[]): Span | undefined {
  return objects.map(({ nodes }) => nodes[key ?? ""]).find((node) => node !== undefined);
}
