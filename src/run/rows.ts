import type { Simulated } from "../engine/simulation/summary";
import type { Heading, Measure } from "../spec/experiment";
import type { ChartRequest, TableRequest } from "../spec/presentation";

export type { Simulated };

/** A row's rate under each refit of its prior. The rows of one prior and horizon have the same refits, in order. */
export interface Refits {
  rates: number[];
  /** The standard error of each rate, from simulation. It is 0 where they are exact. */
  standardError: number;
}

/** What is computed for one job. Figures are failure rates; one that does not apply or is too costly is null. */
export interface Figures {
  /** The values used. */
  parameters: Record<string, number | string>;
  simulated: Simulated | null;
  exact: number | null;
  /** The deviation of the rate, from one replicate to the next. */
  exactStandardDeviation: number | null;
  /** The paper's formula, its "E". */
  estimate: number | null;
  /** The theorem's closed form. */
  asymptotic: number | null;
  /** No strategy can do better. */
  lowerBound: number | null;
  berryBound: number | null;
  /** The failure rate of the best arm there can be, or in a pool the expected best. Regret counts from it. */
  bestArmRate: number | null;
  /** On a fitted prior, a 95% interval for the rate of the strategy as it was tuned, given the fit's error. */
  fitInterval: [low: number, high: number] | null;
  refits: Refits | null;
  /** What only some rows have. The catalogue of figures lists their keys. */
  details: Record<string, number | null>;
  /** Plain sentences that a reader should see. */
  notes: string[];
  /** Why a figure is null, by its key. */
  whyNull: Record<string, string>;
  /** Why the row failed. */
  error: string | null;
  /** False while figures are still to come, and after a cancelled run. */
  finished: boolean;
}

/** A printed figure against ours. */
export interface PrintedCheck {
  figure: string;
  printed: number;
  /** Half its last written digit. Results that 0.1.0 stored lack it. */
  rounding?: number;
  /** Null if we have no such figure, and then so is `agrees`. */
  ours: number | null;
  tolerance: number;
  agrees: boolean | null;
}

export interface Row extends Heading, Figures {
  verdicts: PrintedCheck[];
}

export interface ExperimentResult {
  name: string;
  /** The experiment's JSON, which gives these rows again. */
  definition: string;
  seed: number;
  /** How its rates are to be shown. */
  measure: Measure;
  charts: ChartRequest[];
  /** It is there only if the spec has a `table`. */
  table?: TableRequest;
  /** One for each of the experiment's cases, in order. */
  rows: Row[];
}

export interface Results {
  format: 1;
  /** The version of Many Arms that computed them. */
  version: string;
  experiments: ExperimentResult[];
}
