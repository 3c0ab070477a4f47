import { LRUCache } from "lru-cache";
import type { Fault, Key, NumberListKey } from "../engine/keys";
import { priorFamilies, priorFault } from "../engine/priors/catalogue";
import type { PriorDescription } from "../engine/priors/description";
import { dataFileOffer } from "./csv/column-offers";
import { columnsShape, lineTestShape } from "./csv/shapes";
import { describeTest } from "./csv/line-tests";
import { readDataPrior } from "./data-prior";
import type { Heading, Span } from "./experiment";
import { readFormula } from "./formula";
import { limits } from "./limits";
import { type Reading, spanOf } from "./reading";
import {
  boundsOf,
  type CatalogueEntry,
  catalogueShape,
  combinationsOf,
  defaultOf,
  exampleFor,
  nodeAtFault,
  fixedKey,
  type WrittenValue,
  type KeySweeps,
  sweptKey,
} from "./catalogue-entry";
import { path } from "./shapes/files";
import { list, oneOrMore } from "./shapes/lists";
import { examples, type Offer, type Place } from "./shapes/offers";
import { record } from "./shapes/record";
import { choice, describeBounds, flag, formulaText, number } from "./shapes/scalars";
import { type Field, offering, refined, type JsonShape } from "./shapes/shape";
import { sweepOf } from "./shapes/sweeps";
import { single, type Sweep } from "./sweep";
import { quoted, shortened } from "./wording";

export interface LabelledPrior {
  description: PriorDescription;
  label: string;
  keys: Heading["priorKeys"];
  span: Span;
  /** These say how the prior's files were read. */
  notes: string[];
  armNames?: string[];
}

const componentKeys = record("a component", {
  weight: {
    shape: number({ min: 0, example: 1 }),
    required: true,
    help: "Its share of the arms. Weights need not add up to 1.",
  },
  prior: {
    // The long way round lets a prior hold a prior.
    shape: {
      takes: "a prior with no sweep in it",
      schema: { allOf: [{ $ref: "#/definitions/prior" }] },
      offers: (place): Offer[] => priorKeys.offers(place),
      fieldsOf: (object): Record<string, Field<unknown>> => priorKeys.fieldsOf!(object),
      read(node, reading): LabelledPrior | undefined {
        const sweep = priorSweep.read(node, reading);
        if (!sweep || sweep.count === 1) return sweep?.values()[0];
        return reading.report(node, "Nothing inside a mixture can sweep: give each key one value.");
      },
    },
    required: true,
    help: "Where these arms come from.",
  },
});

const components = list(
  refined(componentKeys, ({ sound, values }) => (sound ? (values as Required<typeof values>) : undefined)),
  "a list of components",
);

function shapeOf(name: string, key: Key): JsonShape<KeySweeps> {
  switch (key.kind) {
    case "number":
      return sweptKey(name, sweepOf(number(boundsOf(key)), boundsOf(key)), Number);
    case "numbers":
      return fixedKey(
        name,
        offering(
          list(number({ ...key, example: 1 }), `a list, each ${describeBounds({ min: key.min, max: key.max })}`),
          (place) => numberLists(key, place),
        ),
        (all) => `[${shortened(all.join(", "))}]`,
      );
    case "choice":
      return fixedKey(name, choice(key.choices));
    case "file":
      return fixedKey(name, path(key.extensions, dataFileOffer));
    case "columns":
      return name === "where"
        ? fixedKey(name, lineTestShape, (test) => shortened(describeTest(test)))
        : fixedKey(name, columnsShape);
    case "flag":
      return fixedKey(name, flag);
    case "formula": {
      const formula = refined(formulaText(key.variables.map(quoted), key.example), (_, node, reading) =>
        reading.spend(limits.densities, 1, node) ? readFormula(node, key.variables, reading)?.expression : undefined,
      );
      return fixedKey(name, formula);
    }
    case "components":
      return refined(
        offering(components, () => examples("two components", [exampleFor(key)])),
        (parts) => {
          const value = parts.map(({ weight, prior }) => ({ weight, prior: prior.description }));
          const shown = shortened(parts.map(({ weight, prior }) => `${weight} × ${prior.label}`).join(", "), 120);
          const notes = parts.flatMap(({ prior }) => prior.notes);
          return [single({ name, value, shown, swept: false, own: false, notes })];
        },
      );
    default:
      throw new Error(`A prior cannot have a key of the kind ${key.kind}.`);
  }
}

/** A list with no example of its own, such as the weights, goes with the one beside it. */
function numberLists({ example }: NumberListKey, { parent }: Place): Offer[] {
  const beside = parent?.children?.map(({ children }) => children?.[1]).find((value) => value?.type === "array");
  return examples("list", [example ?? beside?.children!.map(() => 1) ?? [1]]);
}

export const priorKeys = catalogueShape("prior", priorFamilies, shapeOf);

/** Faults of values that are each fine alone are reported when the sweep is made, and leave it empty. */
const priorSweep: JsonShape<Sweep<LabelledPrior>> = refined(priorKeys, (entry, _, reading) => {
  if (!entry.sound) return;
  const { keys } = priorFamilies.find(({ type }) => type === entry.type)!;
  const combinations = combinationsOf(entry, keys);
  return {
    count: combinations.count,
    values() {
      const priors: LabelledPrior[] = [];
      for (const keyValues of combinations.values()) {
        const prior = priorOf(entry, keys, keyValues, reading);
        if (!prior) return [];
        priors.push(prior);
      }
      return priors;
    },
  };
});

export const priorsShape = oneOrMore({ ...priorSweep, schema: componentKeys.fields.prior.shape.schema });

function priorOf(
  entry: CatalogueEntry,
  keys: Record<string, Key>,
  keyValues: WrittenValue[],
  reading: Reading,
): LabelledPrior | undefined {
  const { type, node, nodes } = entry;
  const values: Record<string, unknown> = { type };
  const scalars: LabelledPrior["keys"] = { type };
  const named: WrittenValue[] = [];
  // Keys are taken in the catalogue's order, so that the order of writing changes neither a label nor a seed.
  for (const name in keys) {
    const keyValue = keyValues.find((keyValue) => keyValue.name === name);
    if (!keyValue) continue;
    values[name] = keyValue.value;
    if (name === "columns" || keys[name].kind === "flag") continue;
    named.push(keyValue);
    if (!Array.isArray(keyValue.value)) scalars[name] = keyValue.shown;
  }
  const read = nodes.file
    ? readDataPrior(values, entry, reading)
    : { description: values as unknown as PriorDescription, notes: keyValues.flatMap(({ notes = [] }) => notes) };
  if (!read) return;
  const { description } = read;
  const fault = faultOf(description);
  if (fault) return reading.report(nodeAtFault(fault, entry) ?? node, fault.message);
  return { ...read, label: labelOf(type, keys, named), keys: scalars, span: spanOf(node) };
}

const densityFaults = new LRUCache<string, { fault?: Fault }>({ max: limits.densities.most });

/** Checking a density means integrating it, which is too slow to do again for each keystroke and each offer. */
function faultOf(description: PriorDescription): Fault | undefined {
  if (description.type !== "density") return priorFault(description);
  const key = JSON.stringify(description);
  if (!densityFaults.has(key)) densityFaults.set(key, { fault: priorFault(description) });
  return densityFaults.get(key)!.fault;
}

/** A label reads "beta(1, 1)", "beta(1, 1, max = 0.8)", or where no key is required, "uniform(0, 1)". */
function labelOf(type: string, keys: Record<string, Key>, keyValues: WrittenValue[]): string {
  const isRequired = ({ name }: WrittenValue): boolean => exampleFor(keys[name]) !== undefined;
  const allOptional = !keyValues.some(isRequired);
  const parts: (number | string)[] = [];
  for (const keyValue of keyValues) {
    if (allOptional || isRequired(keyValue)) parts.push(keyValue.shown);
    else if (keyValue.name === "where") parts.push(`where ${keyValue.shown}`);
    else if (keyValue.value !== defaultOf(keys[keyValue.name])) parts.push(`${keyValue.name} = ${keyValue.shown}`);
  }
  return `${type}(${parts.join(", ")})`;
}
