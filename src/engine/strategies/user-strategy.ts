import type { Player } from "../plans/player";

/** Seeded from the spec, so that rows come out the same each time. Use it in place of `Math.random`. */
export interface UserRandom {
  /** Strictly between 0 and 1. */
  uniform(): number;
  /** A whole number from 0 to count − 1. */
  below(count: number): number;
  beta(a: number, b: number): number;
}

export interface UserContext {
  horizon: number;
  /** The size of the pool, or Infinity. */
  arms: number;
  /** The spec's `parameters`, with one value of any sweep. */
  parameters: Record<string, number>;
  random: UserRandom;
}

/** What a `module` strategy's file exports. It is called once for each replicate. */
export type UserStrategy = (context: UserContext) => Player;
