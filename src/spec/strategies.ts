import { findNodeAtLocation, type Node } from "jsonc-parser";
import { constants, functions } from "../engine/expression";
import type { StrategyDescription } from "../engine/job";
import type { Key } from "../engine/keys";
import { strategies, strategyOf } from "../engine/strategies/catalogue";
import type { Heading } from "./experiment";
import { type Prior, priorsShape } from "./priors";
import type { Reading } from "./reading";
import {
  catalogueShape,
  combinationsOf,
  defaultOf,
  type Entry,
  type Formula,
  readFormula,
  type Setting,
  setting,
  type Settings,
  sweptSetting,
} from "./settings";
import { list } from "./shapes/lists";
import { propertiesOf } from "./shapes/record";
import { choice, number, text } from "./shapes/scalars";
import { refined, reportMismatch, type Shape } from "./shapes/shape";
import { sweepOf } from "./shapes/sweeps";
import { chained, mapped, product, type Sweep } from "./sweep";
import { tuningShape, valueAtHorizon } from "./tuning";
import { joined, quoted, shortened } from "./wording";

type Keys = Record<string, Key>;

/** An entry of `strategies`, with one value for each of its sweeps. */
export interface Contender extends Pick<Heading, "series" | "family" | "written"> {
  entry: Entry;
  keys: Keys;
  assumedPrior: Prior | null;
  settings: Setting[];
}

const anyNumbers = sweepOf(number(), {});

function parametersShape(keys: Keys): Shape<Settings> {
  const variables = Object.values(keys).flatMap((key) => (key.kind === "formula" ? key.variables : []));
  const taken = [...Object.keys(keys), ...variables, ...Object.keys(constants), ...Object.keys(functions)];
  const takes = "names, each with a number or a sweep";
  return {
    takes,
    hints: {
      additionalProperties: anyNumbers.hints,
      defaultSnippets: [{ label: "named numbers", bodyText: '{ "${1:c}": ${2:[0.5, 1, 2]} }' }],
    },
    read(node, reading) {
      if (node.type !== "object") return reportMismatch(node, reading, `${takes}, such as { "c": 2 }`);
      const sweeps = [...propertiesOf(node, reading)].map(([name, [key, value]]) => {
        if (taken.includes(name))
          return reading.report(key, `${quoted(name)} has a meaning already: use another name.`);
        if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(name)) {
          return reading.report(key, "A parameter's name is a letter, followed by any letters, digits and `_`.");
        }
        return value && sweptSetting(name, anyNumbers, Number).read(value, reading);
      });
      const combinations = product(sweeps.filter((sweep) => sweep !== undefined));
      return mapped(combinations, (settings) => settings.map(([setting]) => ({ ...setting, own: true })));
    },
  };
}

/** The names under `parameters`, in the strategy that this value belongs to. */
function parameterNames(value: Node): string[] {
  const parameters = findNodeAtLocation(value.parent!.parent!, ["parameters"]);
  return parameters?.type === "object" ? parameters.children!.map(({ children }) => children![0].value) : [];
}

function shapeOf(name: string, key: Key, { keys }: { keys: Keys }): Shape<Settings> {
  switch (key.kind) {
    case "number":
      return sweptSetting(name, sweepOf(tuningShape(key), key), (value) =>
        typeof value === "object" ? value.text : value,
      );
    case "choice":
      return setting(name, choice(key.choices));
    case "formula": {
      const takes = `an expression in ${joined([...key.variables.map(quoted), "the `parameters`"], "and")}`;
      const formula = refined({ ...text, takes }, (_, node, reading) =>
        readFormula(node, [...key.variables, ...parameterNames(node)], reading),
      );
      return setting(name, formula, ({ text }) => text);
    }
    case "file": {
      const file = refined({ ...text, takes: "a path from the spec's folder" }, (text, node, reading) =>
        reading.readFile(text, node, "module", (_, path) => path),
      );
      return refined(setting(name, file), (settings, node) =>
        mapped(settings, ([file]) => [{ ...file, shown: node.value }]),
      );
    }
    case "parameters":
      return parametersShape(keys);
    default:
      throw new Error(`A strategy cannot have a key of the kind ${key.kind}.`);
  }
}

export const commonStrategyFields = {
  label: {
    shape: setting("label", text),
    help: "Its name in tables and charts. In a sweep it gains the swept value.",
  },
  assumedPrior: {
    shape: sweptSetting("assumedPrior", priorsShape, ({ label }) => label),
    help: "The prior that the strategy is told, and tunes itself to. Arms still come from the experiment's `prior`.",
  },
};

const documented = strategies.map(({ type, keys, help, autoRule, estimateFormula, citation }) => ({
  type,
  keys,
  help: [
    help,
    autoRule && `\`"auto"\`: ${autoRule}`,
    estimateFormula && `Estimate: ${estimateFormula}`,
    `Source: ${citation}`,
  ]
    .filter(Boolean)
    .join("\n\n"),
}));

export const strategyKeys = catalogueShape("strategy", documented, shapeOf, commonStrategyFields);

const contenders = refined(strategyKeys, (entry) => {
  if (!entry.sound) return;
  const { keys } = strategyOf(entry.type);
  return mapped(combinationsOf(entry, keys), (settings) => contenderOf(entry, keys, settings));
});

export const strategiesShape: Shape<Sweep<Contender>> = refined(list(contenders, "a list of strategies"), chained);

function contenderOf(entry: Entry, keys: Keys, all: Setting[]): Contender {
  const [label, assumed] = ["label", "assumedPrior"].map((key) => all.find(({ name, own }) => name === key && !own));
  const settings = all.filter((setting) => setting !== label && setting !== assumed);
  // A name depends on this entry alone, so that a row stays the same whatever else the file holds.
  const isUsual = ({ name, value, own }: Setting): boolean => !own && name in keys && value === defaultOf(keys[name]);
  const telling = all.filter((setting) => setting.swept || (!label && !isUsual(setting)));
  const nameWith = (parts: Setting[]): string => {
    const words = parts.map((part) =>
      part === assumed ? `assumes ${part.shown}` : `${part.name} = ${shortened(String(part.shown))}`,
    );
    return `${label?.shown ?? entry.type}${words.length > 0 ? ` (${words.join(", ")})` : ""}`;
  };
  return {
    entry,
    keys,
    settings,
    assumedPrior: (assumed?.value as Prior) ?? null,
    series: nameWith(telling),
    family: nameWith(telling.filter(({ swept }) => !swept)),
    written: Object.fromEntries(settings.map(({ name, shown }) => [name, shown])),
  };
}

/** What the engine is told, with expressions in n worked out. */
export function describeStrategy(
  { entry, keys, settings }: Contender,
  horizon: number,
  reading: Reading,
): StrategyDescription | undefined {
  const description: StrategyDescription = { type: entry.type, settings: {}, parameters: {} };
  for (const name in keys) {
    const key = keys[name];
    const value = settings.find((setting) => setting.name === name)?.value as number | string | Formula | undefined;
    if (value === undefined) continue;
    const worked =
      typeof value !== "object"
        ? value
        : key.kind === "number"
          ? valueAtHorizon(value, key, horizon, reading)
          : value.expression;
    if (worked === undefined) return;
    description.settings[name] = worked;
  }
  const own = settings.filter(({ own }) => own).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const { name, value } of own) description.parameters[name] = value as number;
  return description;
}
