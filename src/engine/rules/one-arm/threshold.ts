import { memoise } from "../../numerics/memoise";
import { firstWhere } from "../../numerics/search";

/**
 * A threshold rule. At its f-th failure, an arm with fewer successes than this is dropped for good. Whole or infinite,
 * and never falling as f grows: an arm that has met one need has met every lower one.
 */
export type Need = (failures: number) => number;

/** Thrown by the need of a formula, where that is not a number. */
export class UndefinedNeed extends Error {}

/** The need that asks for the fewest successes that pass a test. More successes must never fail it. */
export function needToPass(horizon: number, passes: (successes: number, failures: number) => boolean): Need {
  return memoise((failures) => firstWhere(0, horizon, (successes) => passes(successes, failures)));
}
