export interface OutcomeCounts {
  successes: number;
  failures: number;
}

/** As a spec writes it, with plain numbers. */
export type PlayerStrategy = string | { type: string; adapt?: boolean; subsample?: number; epsilon?: number };

/** As a spec writes it, with plain numbers. */
export type PlayerPrior =
  | "uniform"
  | { type: "uniform" }
  | { type: "beta"; a: number; b: number }
  | { type: "discrete"; values: number[]; weights?: number[] }
  | { type: "mixture"; components: { weight: number; prior: PlayerPrior }[] };

export interface NamedPlayerOptions {
  /** Their names, in any order. */
  arms: readonly string[];
  /** By default `empirical-gittins` or, given a prior, `gittins`, with `adapt`. */
  strategy?: PlayerStrategy;
  /** What `gittins` and `thompson` take arms to be like. Uniform by default. */
  prior?: PlayerPrior;
  /** The trials that it plans for. Past them, it plays on as if it had been given none. */
  horizon?: number;
  /** What is known of some of the arms, by name. */
  records?: Record<string, OutcomeCounts>;
  /** Random by default. */
  seed?: number;
  /** A trial that starts when this many are in flight cancels the oldest tenth of them. 10,000 by default. */
  maxInFlight?: number;
}

export interface Trial {
  id: number;
  arm: string;
}

/** An arm's whole record, its past included, and what is made of it. */
export interface ArmStanding extends OutcomeCounts {
  arm: string;
  inFlight: number;
  /** The part of the record that the player goes by: all of it, until `adapt` notices a change. */
  sinceChange: OutcomeCounts;
  /** Of its chance of success, from `sinceChange`. */
  estimate: number;
  /** 95%. */
  interval: [number, number];
}

export interface NamedPlayer {
  /** Chooses the arm for a trial. */
  start(): Trial;
  /** Trials may finish in any order. */
  finish(id: number, success: boolean): void;
  /** Ends a trial that tells nothing of its arm. */
  cancel(id: number): void;
  add(arm: string): void;
  /** Its trials in flight can still be finished, to no effect. */
  retire(arm: string): void;
  /** Highest estimate first. */
  standings(): ArmStanding[];
  /** Plain JSON, for `restorePlayer`. */
  save(): SavedPlayer;
}

/** Every later release must open this format. An arm's number is its place in `tried`. */
export interface SavedPlayer {
  format: 1;
  strategy: Exclude<PlayerStrategy, string>;
  prior: PlayerPrior;
  horizon: number | null;
  maxInFlight: number;
  /** The generator's state. */
  random: number[];
  /** The trials that were started and not cancelled. */
  trials: number;
  nextId: number;
  /** Oldest first. The arm is null if it has been retired. */
  inFlight: [id: number, arm: number | null][];
  untried: string[];
  tried: string[];
  /** By arm: its whole record, and the part that the strategy goes by. */
  totals: { successes: number[]; failures: number[] };
  sinceChange: { successes: number[]; failures: number[] };
  /** The strategy's own numbers. */
  memory: Record<string, number>;
  /** Null without `adapt`. */
  watch: {
    recentSuccesses: number[];
    recentFailures: number[];
    worsened: number[];
    retrying: number | null;
    credit: number;
  } | null;
}
