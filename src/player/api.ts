export interface OutcomeCounts {
  successes: number;
  failures: number;
}

/** A strategy as a spec writes it, with plain numbers. */
export type PlayerStrategy =
  string | { type: string; adapt?: boolean; subsample?: number; [key: string]: string | number | boolean | undefined };

/** A prior as a spec writes it, with plain numbers. */
export type PlayerPrior =
  | "uniform"
  | { type: "uniform" }
  | { type: "beta"; a: number; b: number }
  | { type: "discrete"; values: number[]; weights?: number[] }
  | { type: "mixture"; components: { weight: number; prior: PlayerPrior }[] };

/** An arm's record, split where it changed. The player goes by `after` from now on. */
export interface ArmChange {
  arm: string;
  before: OutcomeCounts;
  after: OutcomeCounts;
}

/** What a saved state cannot hold. */
export interface PlayerListeners {
  /** Hears when `adapt` forgets a record. */
  onChange?: (change: ArmChange) => void;
}

export interface NamedPlayerOptions extends PlayerListeners {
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
  /** A trial that starts when this many are in flight pushes out the oldest tenth of them. 250,000 by default. */
  maxInFlight?: number;
}

export interface CapacityOption {
  /** The most trials in flight on an arm: one number for all, or one by name for those that have a limit. */
  capacity?: number | Record<string, number>;
}

/** An arm must be `among` the one list, if that is given, and not in the other. */
export interface StartOptions {
  among?: readonly string[];
  exclude?: readonly string[];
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
  /** The posterior mean of its chance of success, from `sinceChange` and from the trials that are overdue. */
  estimate: number;
  /** The central 95% of that posterior. */
  interval: [number, number];
}

/** `WhenFull` is `null` for a player with a `capacity`. */
export interface NamedPlayer<WhenFull extends null = never> {
  /** Chooses the arm for a trial. */
  start(): Trial | WhenFull;
  /** Chooses among the arms that are allowed, and gives null if there is none. */
  start(options: StartOptions | undefined): Trial | null;
  /** Trials may finish in any order. */
  finish(id: number, success: boolean): void;
  /** Ends a trial that tells nothing of its arm. */
  cancel(id: number): void;
  /** How a batch of so many trials would fall, for the arms that get any. It changes nothing: `record` the outcomes. */
  allocate(count: number): Record<string, number>;
  /** Takes counts from elsewhere, such as an export or another player's `drain`. */
  record(arm: string, counts: OutcomeCounts): void;
  /** This player's own outcomes since the last call, for the arms that have any. */
  drain(): Record<string, OutcomeCounts>;
  /** The arm is tried soon, whatever the others' records. */
  add(arm: string, options?: { capacity?: number }): void;
  /** Forgets an arm. Its trials in flight can still be finished, to no effect. */
  retire(arm: string): void;
  /** Highest estimate first. */
  standings(): ArmStanding[];
  /** Plain JSON, for `restorePlayer`. */
  save(): SavedPlayer;
}

/** Counts by the number of the arm. */
export interface CountsByArm {
  successes: number[];
  failures: number[];
}

/** Every later release must open this format. An arm's number is its place in `tried`. */
export interface SavedPlayer {
  format: 2;
  strategy: Exclude<PlayerStrategy, string>;
  prior: PlayerPrior;
  horizon: number | null;
  maxInFlight: number;
  /** The capacity of an arm that has none in `capacities`. */
  capacity: number | null;
  capacities: Record<string, number>;
  /** Four words of xoshiro128++, and how many of the numbers after them have been used. */
  random: number[];
  /** The trials that were started and not cancelled, and those recorded before the first start. */
  trials: number;
  /** Oldest first. The arm is null if it has been retired. `presumed` is the share of a failure, or minus that of a success. */
  inFlight: [id: number, arm: number | null, presumed: number][];
  /** What has been learnt of how late outcomes are. */
  traffic: {
    lastStarted: number;
    lastFinished: number;
    clock: number;
    usualLag: number;
    probeLag: number;
    timed: number[];
    bandSums: number[];
    succeeded: number[];
    failed: number[];
    outlasted: number[];
  };
  /** The arms that have a past or have been chosen, and the others. */
  tried: string[];
  untried: string[];
  /** The untried arms that wait for their first trial, and the last few that were retired. */
  added: string[];
  retired: string[];
  /** An arm's whole record, the part that the strategy goes by with what it presumes, and the part not yet drained. */
  totals: CountsByArm;
  sinceChange: CountsByArm;
  undrained: CountsByArm;
  /** The strategy's own numbers, and one more for each arm. */
  memory: Record<string, number>;
  marks: number[];
  /** Null without `adapt`. By arm, the recent outcomes that may be a change and the open block; then the state of the retries. */
  watch: {
    recentSuccesses: number[];
    recentFailures: number[];
    recentAfter: number[];
    blockSuccesses: number[];
    blockFailures: number[];
    worsened: (OutcomeCounts & { arm: number; since: number; due: number })[];
    retrying: number | null;
    retryFailures: number;
    credit: number;
  } | null;
}
