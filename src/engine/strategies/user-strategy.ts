import type { PriorView } from "../priors/view";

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
  /** The prior that the strategy is told. */
  prior: PriorView;
  random: UserRandom;
}

/** Plays one replicate: `choose`, pull that arm, `observe`, and again. Neither may be async. */
export interface UserPlayer {
  /** The arm to pull. Arms count from 0 in order of first use, so the next unused number is a fresh arm. */
  choose(): number;
  /** The outcome of the arm just chosen or, with `"late": true`, of an earlier trial of that `arm`. */
  observe(success: boolean, arm: number): void;
}

/** A fault that was seen from outside a user's function, so that only its text can say where it is. */
export class UserFunctionError extends Error {
  constructor(
    message: string,
    readonly functionText: string,
  ) {
    super(message);
  }
}

/** What a `module` strategy's file exports. It is called once for each replicate. */
export type UserStrategy = (context: UserContext) => UserPlayer;
