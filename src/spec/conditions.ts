// The keys with which an experiment departs from the papers' game.
import { type ConditionKey, conditionList, type Conditions, type SweptKey } from "../engine/game/conditions";
import { maxHorizon } from "../engine/limits";
import { flagOffByDefault, number, numberOr } from "./shapes/scalars";
import type { Field } from "./shapes/shape";
import { sweepOf } from "./shapes/sweeps";
import { mapped, product, type Sweep } from "./sweep";

type WrittenConditions = { [Key in ConditionKey]: Key extends SweptKey ? Sweep<number> : boolean };

export const conditionFields = Object.fromEntries(
  conditionList.map((condition) => {
    const { key, help, plain, follows } = condition;
    const shape = "bounds" in condition ? sweepOf(number(condition.bounds), condition.bounds) : flagOffByDefault;
    return [key, { shape, help, default: follows ? undefined : plain }];
  }),
) as { [Key in ConditionKey]: Field<WrittenConditions[Key]> };

const horizonBounds = { whole: true, min: 1, max: maxHorizon, example: 100 };

export const assumedHorizons = sweepOf(
  numberOr(horizonBounds, "unknown", "It plays as if the trials had no end."),
  horizonBounds,
);

/** Gives every combination of the conditions that are written. */
export function conditionsOf(written: Partial<WrittenConditions>): Sweep<Conditions> {
  const sweeps = conditionList.flatMap(({ key }) => {
    const sweep = written[key];
    return typeof sweep === "object" ? mapped(sweep, (value): Conditions => ({ [key]: value })) : [];
  });
  const flags = conditionList.filter(({ key }) => written[key] === true).map(({ key }) => ({ [key]: true }));
  return mapped(product(sweeps), (parts) => Object.assign({}, ...parts, ...flags));
}
