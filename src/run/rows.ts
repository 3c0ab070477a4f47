import type { Simulated } from "../engine/simulation/summary";
import type { ChartRequest, Heading } from "../spec/experiment";

export type { Simulated };

/** What is computed for one job. Figures are failure rates; one that does not apply or is too costly is null. */
export interface Figures {
  /** The values used. */
  parameters: Record<string, number | string>;
  simulated: Simulated | null;
  exact: number | null;
  /** The paper's formula, its "E". */
  estimate: number | null;
  /** The theorem's closed form. */
  asymptotic: number | null;
  /** No strategy can do better. */
  lowerBound: number | null;
  berryBound: number | null;
  /** 1 − x*, the failure rate of the best arm there can be. Regret is horizon × (rate − this). */
  bestArmRate: number | null;
  /**
   * What only some rows have: c_n, m_n, asymptoticBerryBound, asymptoticC_n, meanM, afterLearning,
   * and for a data prior dataLines, dataFailureRate, fittedA, fittedB.
   */
  details: Record<string, number | null>;
  /** Plain sentences, such as why a figure is null. */
  notes: string[];
  /** Why the row failed. */
  error: string | null;
  /** False while figures are still to come, and after a cancelled run. */
  finished: boolean;
}

/** A printed figure against ours. */
export interface Verdict {
  figure: string;
  printed: number;
  /** Null if we have no such figure, and then so is `agrees`. */
  ours: number | null;
  tolerance: number;
  agrees: boolean | null;
}

export interface Row extends Heading, Figures {
  verdicts: Verdict[];
}

export interface ExperimentResult {
  name: string;
  /** The experiment's JSON, which gives these rows again. */
  definition: string;
  seed: number;
  charts: ChartRequest[];
  /** One for each of the experiment's cases, in order. */
  rows: Row[];
}

export interface Results {
  format: 1;
  /** Of Many Arms. */
  version: string;
  experiments: ExperimentResult[];
}
