import type { Budget } from "../budget";
import type { PlayerMaker } from "../game/player";
import type { ReplicateInPlay, Simulator } from "../game/simulator";
import type { World } from "../game/world";
import type { Prior } from "../priors/prior";
import type { Policy } from "../rules/one-arm/policy";

/** A tuned strategy. Only the player is required; the rest make it fast and exact in the papers' game. */
export interface Plan {
  player: PlayerMaker;
  /** Whether that player never asks for more arms than the pool has, and whether it takes late outcomes by itself. */
  keepsToPool?: true;
  takesLate?: true;
  /** If it comes to keep one arm for good: how many of that arm's failures come before, as part of the search. */
  commitsAfter?: number;
  /** Gives a quicker way to the player's distribution, if it has one for this world. It is asked only where accelerators hold. */
  accelerator?(world: World, inPlay: ReplicateInPlay): Simulator | false;
  /** The same for a world with conditions, where they allow it. It keeps the records for a pick. */
  underConditions?(world: World, inPlay: ReplicateInPlay): Simulator | false;
  /** The prior that it is told. */
  believed?: Prior;
  /** The expected failures on infinitely many arms. */
  exact?(world: World, budget: Budget): number;
  /** The variance of the failures, given their mean. Null if rounding would leave too few of its digits. */
  exactVariance?(world: World, mean: number, budget: Budget): number | null;
  /** A keep-or-drop boundary that moves as the trials run out. */
  policy?: Policy;
  /** A learning stage, after which the failure rate is also recorded alone. */
  learning?: { arms: number; trials: number };
}
