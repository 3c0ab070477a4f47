import type { KeyValue } from "../keys";
import type { PriorDescription } from "../priors/description";
import type { Conditions } from "./conditions";

/** A parameter that is "best", within these ends if it has any. */
export interface Sought {
  from?: number;
  to?: number;
}

export type Parameter = number | Sought;

export interface StrategyDescription {
  type: string;
  /** One for each key of the strategy but `parameters`, defaults filled in, expressions in n worked out. */
  settings: Record<string, KeyValue>;
  /** The user's own named numbers. */
  parameters: Record<string, Parameter>;
}

/** Everything that one row's figures depend on, as plain data. It holds no name, label or position. */
export interface Job extends Conditions {
  prior: PriorDescription;
  /** Null when the strategy is told the truth. */
  assumedPrior: PriorDescription | null;
  horizon: number;
  /** Absent when the strategy is told the truth. Each of the conditions is likewise absent at its default. */
  assumedHorizon?: number | "unknown";
  strategy: StrategyDescription;
  /** The size of a finite pool, "data" for the very lines of a data prior, or null for infinitely many arms. */
  arms: number | "data" | null;
  /** Ignored when there is a precision. */
  replicates: number;
  precision: number | null;
  seed: number;
  exact: boolean;
  /** Whether to work out how far the error of a fitted prior moves the rate. */
  fitInterval: boolean;
}
