// The conditions of a row's world, as specs, tables, the filter, charts, the CSV and `published` files name them.
import type { Conditions } from "../engine/game/job";
import { grouped } from "../text/numbers";

/** Those that are numbers, and so can sweep. */
export const sweptConditions = [
  { key: "delay", title: "Delay", help: "The further trials that are made before an outcome is known" },
  { key: "failureDelay", title: "Failure delay", help: "The further trials that are made before a failure is known" },
  { key: "batch", title: "Batch size", help: "Outcomes arrive only after each so many trials" },
  { key: "breakRate", title: "Break rate", help: "The chance, at each trial, that an arm's chance is drawn afresh" },
] as const;

export const conditionKeys = [...sweptConditions.map(({ key }) => key), "warmStart"] as const;

/** Those that a row or a job has. */
export function conditionsIn(source: Conditions): Conditions {
  const conditions: Record<string, unknown> = {};
  for (const key of conditionKeys) if (source[key] !== undefined) conditions[key] = source[key];
  return conditions;
}

/** Such as ", delay = 20, batch = 5", to follow another name. A warm start tells no two rows apart, so it is left out. */
export function conditionsSuffix(conditions: Conditions): string {
  let words = "";
  for (const { key } of sweptConditions)
    if (conditions[key] !== undefined) words += `, ${key} = ${grouped(conditions[key])}`;
  return words;
}
