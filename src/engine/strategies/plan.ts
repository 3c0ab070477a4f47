import type { Budget } from "../budget";
import type { Player, PlayerTools } from "../game/player";
import type { Course } from "../game/simulator";
import type { World } from "../game/world";
import type { Random } from "../random/generator";
import type { Policy } from "../rules/one-arm/policy";

/** Plays one replicate, and returns its failures. The rest of what happened is left in its `Course`. */
export type Simulator = (random: Random) => number;

/** A tuned strategy's rule. Only the player is required; the rest make it fast and exact on infinitely many arms. */
export interface Plan<State = unknown> {
  /** A new player or, given the state of an earlier one, one that goes on from there. */
  player(tools: PlayerTools, state?: State): Player<State>;
  /** The most arms that its player asks for, if there is a limit. */
  arms?: number;
  /** Whether that player takes late outcomes by itself. */
  takesLate?: true;
  /** If it comes to keep one arm for good: how many of that arm's failures come before, as part of the search. */
  commitsAfter?: number;
  simulator?(world: World, course: Course): Simulator;
  /** Whether that simulator also serves a pool that may run out. */
  simulatesPools?: true;
  /** Expected failures. */
  exact?(world: World, budget: Budget): number;
  /** The variance of the failures, given their mean. Null if rounding would leave too few of its digits. */
  exactVariance?(world: World, mean: number, budget: Budget): number | null;
  /** A keep-or-drop boundary that moves as the trials run out. */
  policy?: Policy;
  /** A learning stage, after which the failure rate is also recorded alone. */
  learning?: { arms: number; trials: number };
}

// Rough work for one replicate, in the units of a `Budget`. It sizes blocks, weighs progress and sets the work limit.
export const effort = {
  /** Arms are drawn in batches. */
  scan: (horizon: number): number => 100 + 6 * Math.sqrt(horizon),
  /** Arms are drawn one by one, until a good one lasts. */
  search: (horizon: number): number => 100 + 2 * horizon ** 0.75,
  /** Arms are drawn one by one, perhaps to the end. */
  everyArm: (horizon: number): number => 100 + horizon,
  everyTrial: (horizon: number): number => 200 + 10 * horizon,
  ledger: (horizon: number): number => 2000 + 400 * horizon,
  heap: (horizon: number): number => 500 + 100 * horizon,
};
