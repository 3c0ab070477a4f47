import type { Expression } from "../expression";

// Priors as plain data, with every default filled in. All chances here are chances of success.

export interface BetaDescription {
  type: "beta";
  a: number;
  b: number;
  min: number;
  max: number;
}

export interface UniformDescription {
  type: "uniform";
  min: number;
  max: number;
}

export interface DiscreteDescription {
  type: "discrete";
  values: number[];
  weights?: number[];
}

export interface MixtureDescription {
  type: "mixture";
  components: { weight: number; prior: PriorDescription }[];
}

export interface DensityDescription {
  type: "density";
  pdf: Expression;
}

/** What was read from the file, so that no name or path reaches a seed. */
export interface DataDescription {
  type: "data";
  fit: "empirical" | "beta" | "mixture";
  /** The success rate of each arm. Times its trials, it need not be whole. */
  rates: number[];
  /** The trials (at least 1) behind each rate, if the file has counts. */
  trials?: number[];
}

export type PriorDescription =
  | BetaDescription
  | UniformDescription
  | DiscreteDescription
  | MixtureDescription
  | DensityDescription
  | DataDescription;
