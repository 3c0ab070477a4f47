import type { ChooserMaker } from "../../game/ledger/ledger";
import type { PastRecord } from "../../game/player";
import { tunedKey, type FlagKey, type KeyValue, type Key } from "../../keys";
import { roundUp } from "../../numerics/rounding";
import type { BetaShapes } from "../../priors/distribution";

/** All that a rule may know of the prior. The live player can give this much without the engine's quadrature. */
export interface ToldPrior {
  /** The chance that an arm with this record fails next. */
  failureChance(successes: number, failures: number): number;
  /** The prior itself if it is a beta on [0, 1], the best single beta if it is fitted to data, and else beta(1, 1). */
  beta: BetaShapes;
}

export interface Told {
  prior: ToldPrior;
  /** Infinity if it is unknown. */
  horizon: number;
  /** The size of the pool, or Infinity. */
  arms: number;
  /** With no horizon, a table need not serve more trials than this. */
  mostAhead?: number;
}

/** What a number in a chooser's memory can be. A saved player is checked against it. */
export interface MemoryBounds {
  whole?: true;
  min?: number;
  max?: number;
}

/** A strategy that chooses among all its arms by their records. It is all that specs, both players and snippets need of it. */
export interface RankingRule<Values = Record<string, KeyValue>> {
  type: string;
  /** Markdown, as are the next two. */
  help: string;
  citation: string;
  autoRule?: string;
  /** `subsample` and `adapt` are carried out by the ledger's player. */
  keys: Record<string, Key>;
  /** What "auto" gives. */
  auto?(told: Told): Partial<Values>;
  chooser(values: Values, told: Told): ChooserMaker;
  /** The numbers that its chooser keeps in the ledger. */
  memory: Record<string, MemoryBounds>;
  /** Whether its chooser can place a whole batch at once. */
  splitsBatches?: true;
  /** How much of the prior its chooser reads, if any. */
  readsPrior?: "beta" | "whole";
  /** If it learns a prior: what it makes of these arms. */
  learntPrior?(records: PastRecord[]): BetaShapes;
  /** Rough nanoseconds for one replicate on about so many arms in the papers' game, if it is not 100 for each trial. */
  work?(horizon: number, arms: number): number;
}

export interface Subsample {
  subsample: number;
}

/** What the rules share that take some fresh arms and run a finite-armed algorithm on them. */
export const subsampled = {
  autoRule: "⌈√n⌉, after Bayati et al. (2020)",
  keys: { subsample: tunedKey("The arms to choose among. At most n, and at most the pool.", { named: ["auto"] }) },
  auto: ({ horizon }: Told): Subsample => ({ subsample: roundUp(Math.sqrt(horizon)) }),
};

export const adaptKey: FlagKey = {
  kind: "flag",
  help: "Whether to forget an arm's earlier record when it has clearly changed, and to try dropped arms again now and then. Off by default.",
};
