import type { Job, Parameter, StrategyDescription } from "../engine/game/job";
import type { Key } from "../engine/keys";
import { strategies, strategyOf } from "../engine/strategies/catalogue";
import type { Strategy } from "../engine/strategies/strategy";
import { assumedHorizons } from "./conditions";
import type { Heading } from "./experiment";
import type { Formula } from "./formula";
import { moduleParameter, parametersShape, readFormulaWithParameters } from "./parameters";
import { priorsShape, type LabelledPrior } from "./priors";
import type { Reading } from "./reading";
import {
  boundsOf,
  catalogueShape,
  combinationsOf,
  defaultOf,
  fixedKey,
  sweptKey,
  type CatalogueEntry,
  type WrittenValue,
  type KeySweeps,
} from "./catalogue-entry";
import { path } from "./shapes/files";
import { list, oneOrMore } from "./shapes/lists";
import { choice, flagOffByDefault, formulaText, text } from "./shapes/scalars";
import { refined, type JsonShape } from "./shapes/shape";
import { sweepOf } from "./shapes/sweeps";
import { chained, mapped, single, type Sweep } from "./sweep";
import { fileToName } from "./trial-files";
import { tunableShape, valueAtHorizon } from "./tunable";
import { quoted, shortened } from "./wording";

type Keys = Record<string, Key>;

/** An entry of `strategies`, with one value for each of its sweeps. */
export interface StrategyChoice extends Pick<Heading, "series" | "family" | "written"> {
  entry: CatalogueEntry;
  keys: Keys;
  assumedPrior: LabelledPrior | null;
  assumedHorizon: Job["assumedHorizon"];
  keyValues: WrittenValue[];
}

function shapeOf(name: string, key: Key, { keys }: { keys: Keys }): JsonShape<KeySweeps> {
  switch (key.kind) {
    case "number":
      return sweptKey(name, sweepOf(tunableShape(key), boundsOf(key)), (value) =>
        typeof value === "object" ? value.text : value,
      );
    case "choice":
      return fixedKey(name, choice(key.choices));
    case "flag":
      return sweptKey(name, oneOrMore(refined(flagOffByDefault, single)), String);
    case "formula": {
      const formula = refined(
        formulaText([...key.variables.map(quoted), "the `parameters`"], key.example),
        (_, node, reading) => readFormulaWithParameters(node, key.variables, reading),
      );
      return fixedKey(name, formula);
    }
    case "file":
      return fixedKey(
        name,
        refined(path(key.extensions), (file, node, reading) =>
          // A file that is yet to be named must not hide from a trial whether the strategy can play here.
          reading.options.isTrial && file === fileToName
            ? key.example
            : reading.readFile(file, node, "module", (_, absolute) => absolute),
        ),
      );
    case "parameters":
      return parametersShape(keys);
    default:
      throw new Error(`A strategy cannot have a key of the kind ${key.kind}.`);
  }
}

export const commonStrategyFields = {
  label: {
    shape: fixedKey("label", text("My strategy")),
    help: "Its name in tables and charts. In a sweep it gains the swept value.",
  },
  assumedPrior: {
    shape: sweptKey("assumedPrior", priorsShape, ({ label }) => label),
    help: "The prior that the strategy is told, and tunes itself to. Arms still come from the experiment's `prior`.",
  },
  assumedHorizon: {
    shape: sweptKey("assumedHorizon", assumedHorizons, (horizon) => horizon),
    help: "The horizon that the strategy is told, and tunes itself to. It is the `n` of its expressions. The experiment's `horizon` is still what is played.",
  },
};

/** Says in Markdown how a strategy is tuned and estimated, and where it comes from. */
export function background({ autoRule, estimateFormula, citation }: Strategy): string {
  const paragraphs = [
    autoRule && `\`"auto"\`: ${autoRule}`,
    estimateFormula && `Estimate: ${estimateFormula}`,
    `Source: ${citation}`,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

const documented = strategies.map((strategy) => ({
  ...strategy,
  help: `${strategy.help}\n\n${background(strategy)}`,
  flagIfNeeded: "late" in strategy.keys ? "late" : undefined,
}));

export const strategyKeys = catalogueShape("strategy", documented, shapeOf, commonStrategyFields);

const choices = refined(strategyKeys, (entry) => {
  if (!entry.sound) return;
  const { keys } = strategyOf(entry.type);
  return mapped(combinationsOf(entry, keys), (keyValues) => choiceOf(entry, keys, keyValues));
});

export const strategiesShape: JsonShape<Sweep<StrategyChoice>> = refined(
  list(choices, "a list of strategies"),
  chained,
);

/** A strategy's names depend on its own entry alone, so that a row stays the same whatever else the file holds. */
function choiceOf(entry: CatalogueEntry, keys: Keys, keyValues: WrittenValue[]): StrategyChoice {
  const label = keyValues.find(({ name, own }) => name === "label" && !own);
  const assumed = keyValues.find(({ name, own }) => name === "assumedPrior" && !own);
  const written: StrategyChoice["written"] = {};
  let [inSeries, inFamily] = ["", ""];
  for (const keyValue of keyValues) {
    const { name, value, shown, swept, own } = keyValue;
    const isKey = keyValue !== label && keyValue !== assumed;
    if (isKey) written[name] = shown;
    if (!swept && (label || (name in keys && !own && value === defaultOf(keys[name])))) continue;
    const words = isKey ? `, ${name} = ${shortened(`${shown}`)}` : `, assumes ${shortened(`${shown}`, 120)}`;
    inSeries += words;
    if (!swept) inFamily += words;
  }
  const nameWith = (words: string): string => `${label?.shown ?? entry.type}${words && ` (${words.slice(2)})`}`;
  const assumedPrior = (assumed?.value as LabelledPrior) ?? null;
  const assumedHorizon = written.assumedHorizon as Job["assumedHorizon"];
  return {
    entry,
    keys,
    keyValues,
    assumedPrior,
    assumedHorizon,
    series: nameWith(inSeries),
    family: nameWith(inFamily),
    written,
  };
}

/** What the engine is told, with expressions in n worked out. */
export function describeStrategy(
  { entry, keys, keyValues, assumedHorizon }: StrategyChoice,
  horizon: number,
  reading: Reading,
): StrategyDescription | undefined {
  const description: StrategyDescription = { type: entry.type, settings: {}, parameters: {} };
  for (const name in keys) {
    const key = keys[name];
    const value = keyValues.find((keyValue) => keyValue.name === name)?.value as
      number | string | boolean | Formula | undefined;
    if (value === undefined || value === false) continue;
    const worked =
      typeof value !== "object"
        ? value
        : key.kind === "number"
          ? valueAtHorizon(value, key, assumedHorizon ?? horizon, reading)
          : value.expression;
    if (worked === undefined) return;
    description.settings[name] = worked;
  }
  const own = keyValues.filter(({ own }) => own).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const { name, value } of own) {
    const written = value as Parameter | Formula;
    const isFormula = typeof written === "object" && "text" in written;
    const worked = isFormula ? valueAtHorizon(written, moduleParameter, assumedHorizon ?? horizon, reading) : written;
    if (worked === undefined) return;
    description.parameters[name] = worked;
  }
  return description;
}
