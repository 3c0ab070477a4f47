import type { Fault, Key } from "../keys";
import type { Random } from "../random/generator";
import type { PriorDescription } from "./description";

/** A point mass. It keeps both chances, because 1 − x loses the digits of a small one. */
export interface Atom {
  success: number;
  failure: number;
  weight: number;
}

export interface BetaShapes {
  a: number;
  b: number;
}

export interface WeightedBeta extends BetaShapes {
  weight: number;
}

/** The arms of a data file, for use as a pool. */
export interface ArmPool {
  /** Their success rates, as measured. */
  rates: number[];
  /** Starts one replicate, and returns what draws an arm's true failure chance in it. */
  chances(random: Random): (arm: number) => number;
  /** If their chances are uncertain: under each prior that a replicate may take, the posterior of each record. */
  posteriors?(): { arms: number; betas: WeightedBeta[] }[][];
  /** The expected failure chance of the best of them, and of any other arms that are `allAbove` a rate with such a chance. */
  bestRate(allAbove?: (rate: number) => number): number;
}

/** A prior F itself, in terms of an arm's failure chance q. */
export interface Distribution {
  /** 1 − x*, the least q there can be. */
  bestArmRate: number;
  /** P(q ≤ rate). */
  shareAtMost(rate: number): number;
  /** The values of q at which `shareAtMost` jumps, bends or changes fast. */
  breaks: number[];
  /** Point masses that this many trials cannot tell from F. Their weights add up to 1. */
  atoms(horizon: number): Atom[];
  /** Set for a beta on all of [0, 1], which has closed forms. */
  shapes?: BetaShapes;
  /** Set for such a beta, and for a mixture of nothing else. */
  betas?: WeightedBeta[];
  /** Set for a data prior. */
  measured?: ArmPool;
  /** Set for a fitted prior: the best single beta, for strategies that can take no other prior. */
  fittedBeta?: BetaShapes;
  /** For a prior that was fitted, in whole or in part: draws priors that may be the truth, given the data. */
  refits?(random: Random, count: number): Distribution[];
  /** What results should say of it. */
  details?: Record<string, number>;
  note?: string;
}

export interface PriorFamily<Description extends PriorDescription = PriorDescription> {
  type: Description["type"];
  help: string;
  keys: Record<string, Key>;
  fault?(description: Description): Fault | undefined;
  /** The shapes of a beta on all of [0, 1], if the description alone tells them. */
  shapes?(description: Description): BetaShapes | undefined;
  /** Where that is quicker than making the distribution. */
  meanSuccess?(description: Description, ofPart: (part: PriorDescription) => number): number;
  distribution(description: Description, build: (part: PriorDescription) => Distribution): Distribution;
}

export function normalised(atoms: Atom[]): Atom[] {
  const total = atoms.reduce((sum, { weight }) => sum + weight, 0);
  return atoms.filter(({ weight }) => weight > 0).map((atom) => ({ ...atom, weight: atom.weight / total }));
}
