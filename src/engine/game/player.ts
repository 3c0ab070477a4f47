import type { Random } from "../random/generator";

/** Plays a strategy one trial at a time. Simulations, timelines and live use all drive this one kind. */
export interface Player<State = unknown> {
  /** All that it remembers, as data that survives JSON. A player that is made with a copy goes on in the same way. */
  readonly state: State;
  /**
   * The arm to pull. Arms count from 0, first those with a past and then in order of first use, so the next unused
   * number is a fresh arm. If its beliefs say `late`, each call starts a trial, and any number may be in flight.
   */
  choose(): number;
  /** Late outcomes may come in any order, so they come with the trial's `id`, which counts calls of `choose` from 1. */
  observe(arm: number, success: boolean, id?: number): void;
  /** Of a plan that commits: the failures of the arm in play, since it was last taken up. */
  keptFailures?(): number;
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

/** The counts need not be whole. */
export interface PastRecord {
  successes: number;
  failures: number;
}

export interface PlayerTools {
  random: Random;
  record: Recorder;
  /** A warm start: the records of arms 0, 1, 2… Their order gives none an edge. A player given a state ignores it. */
  past?: PastRecord[];
}
