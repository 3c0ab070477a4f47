// What priors and strategies share: both are a type from a catalogue, with settings that may sweep.
import type { Node } from "jsonc-parser";
import type { Fault, Key, NumberKey } from "../engine/keys";
import type { Span } from "./experiment";
import type { WrittenObject } from "./shapes/record";
import type { Bounds } from "./shapes/scalars";
import { type Field, refined, type Shape } from "./shapes/shape";
import { typed, type TypedShape, type Variant } from "./shapes/typed";
import { mapped, product, single, type Sweep } from "./sweep";

/** One value of one key. */
export interface Setting {
  name: string;
  value: unknown;
  /** As it was written. */
  shown: number | string;
  swept: boolean;
  /** Whether it is one of the user's own `parameters`. */
  own: boolean;
  /** How the files within it were read. */
  notes?: string[];
}

/** What a key gives: one sweep, or for `parameters`, one for each name. */
export type Settings = Sweep<Setting>[];

export type CatalogueEntry = WrittenObject<Record<string, Settings>> & { type: string };

interface Definition extends Pick<Variant<unknown>, "type" | "help" | "flagIfNeeded"> {
  keys: Record<string, Key>;
}

export function settingsOf<T>(
  name: string,
  sweep: Sweep<T>,
  show: (value: T) => number | string,
  own = false,
): Settings {
  return [mapped(sweep, (value) => ({ name, value, shown: show(value), swept: sweep.count > 1, own }))];
}

export function sweptSetting<T>(
  name: string,
  shape: Shape<Sweep<T>>,
  show: (value: T) => number | string,
): Shape<Settings> {
  return refined(shape, (sweep) => settingsOf(name, sweep, show));
}

/** Its value is shown as it was written, unless `show` says otherwise. */
export function setting<T>(name: string, shape: Shape<T>, show?: (value: T) => string): Shape<Settings> {
  return refined(shape, (value, node) => settingsOf(name, single(value), show ?? (() => node.value)));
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

/** A value to offer for a required key; undefined for an optional one. */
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
  shapeOf: (name: string, key: Key, definition: D) => Shape<Settings>,
  moreFields: Record<string, Field<Settings>> = {},
): TypedShape<Record<string, Settings>> {
  const variants = catalogue.map((definition) => {
    const fields: Record<string, Field<Settings>> = {};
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

/** Every combination of an entry's settings, in written order, with defaults for the keys left out. */
export function combinationsOf({ values }: CatalogueEntry, keys: Record<string, Key>): Sweep<Setting[]> {
  const written = Object.entries(values).flatMap(([name, settings]) => (name === "type" ? [] : settings!));
  const defaults = Object.entries(keys).flatMap(([name, key]) => {
    const value = defaultOf(key);
    return name in values || value === undefined ? [] : settingsOf(name, single(value), () => value);
  });
  return product([...written, ...defaults]);
}

export function nodeAtFault({ key }: Fault, ...objects: { nodes: Partial<Record<string, Node>> }[]): Span | undefined {
  return objects.map(({ nodes }) => nodes[key ?? ""]).find((node) => node !== undefined);
}
