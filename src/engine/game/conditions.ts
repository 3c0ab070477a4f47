// The ways in which a world can depart from the papers' game. Specs' keys, sweeps, rows' names and keys, and which figures
// still hold all follow from an entry here. Its effect on play is in `Environment` or `LateOutcomes`.
import { grouped } from "../../text/numbers";
import { maxArms, maxHorizon, maxSteppedHorizon } from "../limits";

/** What a strategy may be able to cope with: late outcomes, past records, and no known number of trials. */
export type Ability = "late" | "warmStart" | "unknownHorizon";

/**
 * What holds in the papers' game, and may survive a condition:
 * - `exactRates`: the exact rates and the papers' formulas;
 * - `accelerators`: the simulators that skip trials and keep no records;
 * - `bound`: the lower bound of the same arms without the condition;
 * - `chances`: an arm's chance of success never changes.
 */
export type Guarantee = "exactRates" | "accelerators" | "bound" | "chances";

interface Entry {
  /** The spec reference and hovers show this. */
  help: string;
  /** Its value in the papers' game. It is also the default, unless that is the value of the condition that it `follows`. */
  plain: number | boolean;
  follows?: string;
  needs?: Ability;
  keeps: Guarantee[];
}

/** A number can sweep, and so has a column. */
interface NumberEntry extends Entry {
  plain: number;
  bounds: { whole?: boolean; min: number; max: number; example: number };
  column: { title: string; help: string };
}

interface FlagEntry extends Entry {
  plain: false;
}

const entries = {
  delay: {
    help: "An outcome is known only this many trials later. With 8 trials always in flight, it is 7.",
    column: { title: "Delay", help: "The further trials that are made before an outcome is known" },
    bounds: { whole: true, min: 0, max: maxSteppedHorizon, example: 10 },
    plain: 0,
    needs: "late",
    keeps: ["bound", "chances"],
  },
  failureDelay: {
    help: "The delay of failures, such as a timeout, where `delay` is that of successes. It is `delay` unless written, and may be less or more.",
    column: { title: "Failure delay", help: "The further trials that are made before a failure is known" },
    bounds: { whole: true, min: 0, max: maxSteppedHorizon, example: 1000 },
    plain: 0,
    follows: "delay",
    needs: "late",
    keeps: ["bound", "chances"],
  },
  batch: {
    help: "Outcomes arrive together after each so many trials. With a `delay`, each waits that long and then for a batch's end.",
    column: { title: "Batch size", help: "Outcomes arrive only after each so many trials" },
    bounds: { whole: true, min: 1, max: maxHorizon, example: 50 },
    plain: 1,
    needs: "late",
    keeps: ["bound", "chances"],
  },
  breakRate: {
    help: "The chance, at each trial, that each arm, pulled or not, has its chance of success drawn afresh from the prior. The strategy is not told.",
    column: { title: "Break rate", help: "The chance, at each trial, that an arm's chance is drawn afresh" },
    bounds: { min: 0, max: 1, example: 0.001 },
    plain: 0,
    keeps: ["bound"],
  },
  warmStart: {
    help: 'With `"arms": "data"`, whether the strategy starts with each line\'s record.',
    plain: false,
    needs: "warmStart",
    keeps: ["chances"],
  },
  newArms: {
    help: 'With `"arms": "data"`, so many untried arms from the fitted prior join the file\'s. The verdict says which number did best.',
    column: { title: "New arms", help: "The untried arms that join the file's" },
    bounds: { whole: true, min: 0, max: maxArms, example: 10 },
    plain: 0,
    // It only enlarges a pool, and pools have no exact rates anyway.
    keeps: ["exactRates", "accelerators", "chances"],
  },
  pick: {
    help: "Whether, at the end, the tried arm with the best posterior mean under the told prior is picked. Rows then say how far it is from the best arm there is and, on a pool, how often it is that arm.",
    plain: false,
    keeps: ["exactRates", "bound", "chances"],
  },
} satisfies Record<string, NumberEntry | FlagEntry>;

type Entries = typeof entries;
export type ConditionKey = keyof Entries;
export type SweptKey = { [Key in ConditionKey]: Entries[Key] extends { bounds: object } ? Key : never }[ConditionKey];

/** In a job, a condition is absent at its default. */
export type Conditions = { [Key in ConditionKey]?: Key extends SweptKey ? number : boolean };

export const conditionList = Object.entries(entries).map(([key, entry]) => ({ key, ...entry })) as (
  (NumberEntry & { key: SweptKey }) | (FlagEntry & { key: Exclude<ConditionKey, SweptKey> })
)[];
type ConditionEntry = (typeof conditionList)[number];

export const conditionKeys = conditionList.map(({ key }) => key);

/** What a row says of its world, besides its prior and horizon. */
export interface NamedWorld extends Conditions {
  arms?: number | "data" | null;
  /** It is set only in an experiment that has pools of several sizes. */
  sweepsArms?: true;
}

/** A number of a world that can sweep, as tables, the filter, charts and `published` files name it. */
interface SweptNumber {
  key: SweptKey | "arms";
  title: string;
  help: string;
  /** Undefined if the row's experiment does not write it. */
  read(row: NamedWorld): number | undefined;
}

export const sweptNumbers: SweptNumber[] = [
  {
    key: "arms",
    title: "Pool size",
    help: "The arms in the pool",
    read: (row) => row.sweepsArms && (row.arms as number),
  },
  ...conditionList.flatMap((each) =>
    "column" in each ? { key: each.key, ...each.column, read: (row: NamedWorld) => row[each.key] } : [],
  ),
];

const defaultOf = ({ plain, follows }: ConditionEntry, given: Conditions): number | boolean =>
  given[follows as ConditionKey] ?? plain;

const valuesOf = (list: ConditionEntry[], valueOf: (condition: ConditionEntry) => unknown): Conditions =>
  Object.fromEntries(list.map((condition) => [condition.key, valueOf(condition)]));

export const withDefaults = (given: Conditions): Required<Conditions> =>
  valuesOf(conditionList, (each) => given[each.key] ?? defaultOf(each, given)) as Required<Conditions>;

/** The papers' game. */
export const plainConditions = withDefaults({});

/** The conditions that are not at their defaults. */
export const activeIn = (given: Conditions): ConditionEntry[] =>
  conditionList.filter((each) => given[each.key] !== undefined && given[each.key] !== defaultOf(each, given));

export const withoutDefaults = (given: Conditions): Conditions => valuesOf(activeIn(given), ({ key }) => given[key]);

export const keeps = (given: Conditions, guarantee: Guarantee): boolean =>
  activeIn(given).every((each) => each.keeps.includes(guarantee));

export const needs = (given: Conditions, ability: Ability): boolean =>
  activeIn(given).some((each) => each.needs === ability);

/** The conditions that a row or a job has. */
export function conditionsIn(source: Conditions): Conditions {
  const conditions: Record<string, unknown> = {};
  for (const key of conditionKeys) if (source[key] !== undefined) conditions[key] = source[key];
  return conditions;
}

/** Such as ", delay = 20, batch = 5", to follow another name. A flag tells no two rows apart, so it is left out. */
export function conditionsSuffix(row: NamedWorld): string {
  let words = "";
  for (const { key, read } of sweptNumbers) if (read(row) !== undefined) words += `, ${key} = ${grouped(read(row)!)}`;
  return words;
}
