// The keys with which an experiment departs from the papers' game.
import type { Conditions } from "../engine/game/job";
import { plainConditions } from "../engine/game/world";
import { maxHorizon, maxSteppedHorizon } from "../engine/limits";
import { conditionKeys, sweptConditions } from "../figures/conditions";
import { wordOffer } from "./shapes/offers";
import { flag, number, numberOr, type Bounds } from "./shapes/scalars";
import { offering, type Shape } from "./shapes/shape";
import { sweepOf } from "./shapes/sweeps";
import { mapped, product, type Sweep } from "./sweep";

const numbers = (bounds: Bounds): Shape<Sweep<number>> => sweepOf(number(bounds), bounds);

export const conditionFields = {
  delay: {
    shape: numbers({ whole: true, min: 0, max: maxSteppedHorizon, example: 10 }),
    default: plainConditions.delay,
    help: "An outcome is known only this many trials later. With 8 trials always in flight, it is 7.",
  },
  failureDelay: {
    shape: numbers({ whole: true, min: 0, max: maxSteppedHorizon, example: 1000 }),
    help: "The delay of failures, such as a timeout, where `delay` is that of successes. It is `delay` unless written, and may be less or more.",
  },
  batch: {
    shape: numbers({ whole: true, min: 1, max: maxSteppedHorizon, example: 50 }),
    default: plainConditions.batch,
    help: "Outcomes arrive together after each so many trials. With a `delay`, each waits that long and then for a batch's end.",
  },
  breakRate: {
    shape: numbers({ min: 0, max: 1, example: 0.001 }),
    default: plainConditions.breakRate,
    help:
      "The chance, at each trial, that each arm, pulled or not, has its chance of success drawn afresh from the " +
      "prior. The strategy is not told.",
  },
  warmStart: {
    shape: offering(flag, () => [wordOffer(true), wordOffer(false)]),
    default: plainConditions.warmStart,
    help: 'With `"arms": "data"`, whether the strategy starts with each line\'s record.',
  },
};

const horizonBounds = { whole: true, min: 1, max: maxHorizon, example: 100 };

export const assumedHorizons = sweepOf(
  numberOr(horizonBounds, "unknown", "It plays as if the trials had no end."),
  horizonBounds,
);

type WrittenConditions = Partial<Record<(typeof sweptConditions)[number]["key"], Sweep<number>>> &
  Pick<Conditions, "warmStart">;

/** Every combination of those that are written. */
export function conditionsOf(written: WrittenConditions): Sweep<Conditions> {
  const sweeps = sweptConditions.flatMap(({ key }) =>
    written[key] ? mapped(written[key], (value): Conditions => ({ [key]: value })) : [],
  );
  return mapped(product(sweeps), (parts) => Object.assign({}, ...parts, written.warmStart && { warmStart: true }));
}

/** As a job has them: a default that is written out means the same as none. */
export function withoutDefaults(conditions: Conditions): Conditions {
  const defaults = { ...plainConditions, failureDelay: conditions.delay ?? 0 };
  const keys = conditionKeys.filter((key) => (conditions[key] ?? defaults[key]) !== defaults[key]);
  return Object.fromEntries(keys.map((key) => [key, conditions[key]]));
}
