import type { ClosedForm } from "../analysis/theorems";
import type { Budget } from "../budget";
import type { Ability } from "../game/conditions";
import type { Parameter } from "../game/job";
import type { Beliefs, World } from "../game/world";
import type { Fault, Key, KeyValue } from "../keys";
import type { PriorDescription } from "../priors/description";
import type { BetaShapes } from "../priors/distribution";
import type { Plan } from "./plan";
import type { UserStrategy } from "./user-strategy";

export interface TheoremContext {
  horizon: number;
  /** S, computed only if asked for. */
  meanArmLife(): number;
}

export interface PlanContext<Prepared> extends Beliefs {
  /** The user's own named numbers. */
  parameters: Record<string, number>;
  prepared: Prepared;
  /** No arm gets more pulls than this, whatever horizon is believed. It may bound a table, but not tune a rule. */
  mostPulls: number;
  /** The trials that are really played. It may index a table, but not tune a rule. */
  trials: number;
  /** Whether the assumed prior and horizon are the true ones. */
  toldTruth: boolean;
  /** The prior that it is told. */
  priorDescription: PriorDescription;
  /** The loaded file of a strategy that runs user code. */
  userStrategy?: UserStrategy;
}

/** Rough nanoseconds for one replicate. They weigh progress and set the work limit, and no figure depends on them. */
export const work = {
  /** Arms are drawn in batches. */
  scan: (horizon: number): number => 100 + 6 * Math.sqrt(horizon),
  /** Arms are drawn one by one, until a good one lasts. */
  search: (horizon: number): number => 100 + 2 * horizon ** 0.75,
  /** Arms are drawn one by one, perhaps to the end. */
  everyArm: (horizon: number): number => 100 + horizon,
  everyTrial: (horizon: number): number => 200 + 10 * horizon,
  ranked: (horizon: number): number => 500 + 100 * horizon,
  ledger: (horizon: number): number => 2000 + 400 * horizon,
};

/** `Values` are its keys once every named value has become a number. */
export interface Strategy<Values = Record<string, KeyValue>, Prepared = unknown> {
  type: string;
  /** Markdown, as are the next three. */
  help: string;
  citation: string;
  estimateFormula?: string;
  autoRule?: string;
  keys: Record<string, Key>;
  runsUserCode?: true;
  /** What it can cope with, given its settings. */
  takes?(settings: Record<string, KeyValue>): Ability[];
  /** The longest horizon that it takes, if that is less than the general limit. */
  longestHorizon?: number;
  /** Whether its plan has a `policy`, whose boundary can be drawn. */
  hasBoundary?: true;
  /** Whether its play depends on the assumed prior even once its keys have values. */
  readsPrior?: true;
  /** Rough work for one replicate. Before tuning, a setting may still be a named value. */
  work(horizon: number, settings: Record<string, KeyValue>): number;
  /** Whether its exact rate costs no more at any longer horizon, with these settings, named values included. */
  exactAtAnyHorizon?(settings: Record<string, KeyValue>): boolean;
  /** What the keys' own ranges cannot say. It must be cheap. */
  fault?(values: Values, horizon: number, parameters: Record<string, Parameter>): Fault | undefined;

  /** What "auto" gives. Keys without a named value are already in `given`. */
  auto?(beliefs: Beliefs, given: Values): Partial<Values>;
  /** The most that a key may be here. A larger value is lowered to it. */
  ceilings?(beliefs: Beliefs): Partial<Values>;
  /** The user's parameters, with a number for each that is "best". */
  bestParameters?(
    values: Values,
    parameters: Record<string, Parameter>,
    beliefs: Beliefs,
    budget: Budget,
  ): Record<string, number>;
  /** Anything else that it takes from the assumed prior, as plain data. */
  prepare?(beliefs: Beliefs, budget: Budget): Prepared;
  plan(values: Values, context: PlanContext<Prepared>): Plan;

  /** The most arms that it tries, if there is a limit. */
  mostArms?(values: Values): number;
  /** The paper's formula, in failures. */
  estimate?(values: Values, world: World): number;
  /** Where a theorem covers this beta prior. Its parameter is that of the key which may be "asymptotic". */
  theorem?(shapes: BetaShapes, context: TheoremContext, values: Values): ClosedForm | undefined;
  /** What its rows add to their details. */
  details?(values: Values, world: World): Record<string, number | null>;
}
