import type { Key } from "../engine/keys";
import { priorFamilies, priorFault } from "../engine/priors/catalogue";
import type { PriorDescription } from "../engine/priors/description";
import { columnsShape, readArms } from "./csv/arms";
import type { Heading, Span } from "./experiment";
import { limits } from "./limits";
import { type Reading, spanOf } from "./reading";
import {
  catalogueShape,
  combinationsOf,
  defaultOf,
  type Entry,
  exampleFor,
  nodeAtFault,
  readFormula,
  type Setting,
  setting,
  type Settings,
  sweptSetting,
} from "./settings";
import { list, oneOrMore } from "./shapes/lists";
import { record } from "./shapes/record";
import { choice, describeBounds, number, text } from "./shapes/scalars";
import { refined, type Shape } from "./shapes/shape";
import { sweepOf } from "./shapes/sweeps";
import type { Sweep } from "./sweep";
import { quoted, shortened } from "./wording";

export interface Prior {
  description: PriorDescription;
  label: string;
  keys: Heading["priorKeys"];
  span: Span;
}

export const componentKeys = record("a component", {
  weight: { shape: number({ min: 0 }), required: true, help: "Its share of the arms. Weights need not add up to 1." },
  prior: {
    // The long way round lets a prior hold a prior.
    shape: {
      takes: "a prior with no sweep in it",
      hints: { allOf: [{ $ref: "#/definitions/prior" }] },
      read(node, reading): Prior | undefined {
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

function shapeOf(name: string, key: Key): Shape<Settings> {
  const valueOnly = (shape: Shape<{ value: unknown; shown: string }>): Shape<Settings> =>
    refined(shape, (parts) => ({ count: 1, values: () => [[{ name, ...parts }]] }));
  switch (key.kind) {
    case "number":
      return sweptSetting(name, sweepOf(number(key), key), Number);
    case "numbers":
      return setting(
        name,
        list(number(key), `a list, each ${describeBounds(key)}`),
        (all) => `[${shortened(all.join(", "))}]`,
      );
    case "choice":
      return setting(name, choice(key.choices));
    case "file":
      return setting(name, { ...text, takes: "a path from the spec's folder" });
    case "columns":
      return setting(name, columnsShape);
    case "formula":
      return valueOnly(
        refined({ ...text, takes: `an expression in ${key.variables.map(quoted)}` }, (shown, node, reading) => {
          const formula = reading.spend(limits.densities, 1, node) && readFormula(node, key.variables, reading);
          return formula ? { value: formula.expression, shown } : undefined;
        }),
      );
    case "components":
      return valueOnly(
        refined(components, (parts) => ({
          value: parts.map(({ weight, prior }) => ({ weight, prior: prior.description })),
          shown: shortened(parts.map(({ weight, prior }) => `${weight} × ${prior.label}`).join(", "), 120),
        })),
      );
    default:
      throw new Error(`A prior cannot have a key of the kind ${key.kind}.`);
  }
}

export const priorKeys = catalogueShape("prior", priorFamilies, shapeOf);

/** Faults of values that are each fine alone are reported when the sweep is made, and leave it empty. */
const priorSweep: Shape<Sweep<Prior>> = refined(priorKeys, (entry, _, reading) => {
  if (!entry.sound) return;
  const { keys } = priorFamilies.find(({ type }) => type === entry.type)!;
  const combinations = combinationsOf(entry, keys);
  return {
    count: combinations.count,
    values() {
      const priors: Prior[] = [];
      for (const settings of combinations.values()) {
        const prior = priorOf(entry, keys, settings, reading);
        if (!prior) return [];
        priors.push(prior);
      }
      return priors;
    },
  };
});

export const priorsShape = oneOrMore({ ...priorSweep, hints: componentKeys.fields.prior.shape.hints });

function priorOf(entry: Entry, keys: Record<string, Key>, settings: Setting[], reading: Reading): Prior | undefined {
  const { type, node, nodes } = entry;
  // In the catalogue's order, so that the order of writing changes neither a label nor a seed.
  const ordered = Object.keys(keys).flatMap((name) => settings.filter((setting) => setting.name === name));
  const values = Object.fromEntries(ordered.map(({ name, value }) => [name, value]));
  const contents = nodes.file ? readArms(values as Parameters<typeof readArms>[0], nodes.file, reading) : values;
  if (!contents) return;
  const description = { type, ...contents } as PriorDescription;
  const fault = priorFault(description);
  if (fault) return reading.report(nodeAtFault(fault, entry) ?? node, fault.message);
  const scalars = ordered.filter(({ name }) => !["numbers", "components", "columns"].includes(keys[name].kind));
  return {
    description,
    label: labelOf(type, keys, ordered),
    keys: { type, ...Object.fromEntries(scalars.map(({ name, shown }) => [name, shown])) },
    span: spanOf(node),
  };
}

/** "beta(1, 1)", "beta(1, 1, max = 0.8)", or where no key is required, "uniform(0, 1)". */
function labelOf(type: string, keys: Record<string, Key>, settings: Setting[]): string {
  const required = settings.filter(({ name }) => exampleFor(keys[name]) !== undefined);
  const parts = settings.flatMap((setting) => {
    if (keys[setting.name].kind === "columns") return [];
    if (required.length === 0 || required.includes(setting)) return setting.shown;
    return setting.value === defaultOf(keys[setting.name]) ? [] : `${setting.name} = ${setting.shown}`;
  });
  return `${type}(${parts.join(", ")})`;
}
