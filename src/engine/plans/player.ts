import type { Random } from "../random/generator";

/** Plays a strategy one trial at a time. Simulations, timelines and live use all drive this one kind. */
export interface Player<State = unknown> {
  /** All that it remembers, as data that survives JSON. A player that is made with a copy goes on in the same way. */
  readonly state: State;
  /** The arm to pull. Arms count from 0 in order of first use, so the next unused number is a fresh arm. */
  choose(): number;
  observe(arm: number, success: boolean): void;
  /** Lets a simulation play many trials in one draw. Whoever drives the player may ignore it. */
  readonly stay?: Stay;
}

export interface Stay {
  /** The arm just chosen will be chosen again and again, at least until it has failed this many more times. Or 0. */
  patience(arm: number): number;
  /** In place of `observe`, for trials within that promise. */
  observeMany(arm: number, trials: number, successes: number): void;
}

/** Takes a figure of one replicate. Its mean over replicates goes in the row's details. */
export type Recorder = (name: string, value: number) => void;

export interface PlayerTools {
  random: Random;
  record: Recorder;
}
