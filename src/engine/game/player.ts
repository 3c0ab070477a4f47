import type { Random } from "../random/generator";

/** Plays a strategy one trial at a time. Simulations, timelines and live use all drive this one kind. */
export interface Player {
  /**
   * The arm to pull. Arms count from 0, first those with a past and then in order of first use, so the next unused
   * number is a fresh arm. If its beliefs say `late`, each call starts a trial, and any number may be in flight.
   */
  choose(): number;
  /** Late outcomes may come in any order, so they come with the trial's `id`, which counts calls of `choose` from 1. */
  observe(arm: number, success: boolean, id?: number): void;
  /** If it comes to keep one arm for good: the failures of the arm in play, since it was last taken up. */
  keptFailures?(): number;
  readonly shortcut?: Shortcut;
}

/** Lets a simulation play many trials of one arm without asking the player. Whoever drives the player may ignore it. */
export interface Shortcut {
  /**
   * The arm just chosen will be chosen again and again, until this many more of its failures have been told, provided
   * that no more than `awaited` trials are in flight and all are its own. With 0, nothing is promised.
   */
  patience(arm: number, awaited: number): number;
  /** The most trials that the promise covers, counting the one just chosen. */
  mostTrials?(): number;
  /** Stands for `observe`, and for all but the first `choose`: so many outcomes were told, and so many trials `started`. */
  observeMany(arm: number, told: number, successes: number, started: number): void;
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
  /** In a warm start, the records of arms 0, 1, 2… Their order gives none an edge. */
  past?: PastRecord[];
}

export type PlayerMaker = (tools: PlayerTools) => Player;
