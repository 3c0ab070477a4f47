import { allowance } from "../engine/budget";
import { priorOf } from "../engine/priors/cache";
import type { Prior } from "../engine/priors/prior";
import { boundFigure, exactFigure, exactFigures, theoryOf, type Theory } from "../engine/rows/figures";
import { tuneOrThrow } from "../engine/rows/tuning";
import { anyStrategy, jobOf, type PriorSpec, type Question, type Setup } from "./question";
import type { SpecOptions } from "./specs";

// These compute on the caller's thread, and throw a SpecError on bad input.

/** The expected failure rate on infinitely many arms. Null if the strategy has none, or it is too costly. */
export function exactRate(question: Question): number | null {
  const job = jobOf(question);
  return exactFigure(job, tuneOrThrow(job), allowance.exact).rate;
}

/** Of the failure rate, from one run of n trials to the next. Null if it is not known for the strategy, or too costly. */
export function exactStandardDeviation(question: Question): number | null {
  const job = jobOf(question);
  return exactFigures(job, tuneOrThrow(job)).exactStandardDeviation.rate;
}

/** A failure rate that no strategy can beat. */
export function lowerBound(setup: Setup): number {
  return boundFigure(jobOf({ ...setup, strategy: anyStrategy }), allowance.lowerBound).rate!;
}

/** The parameters that a strategy would use, and what the papers' formulas say of it. */
export function theory(question: Question): Theory {
  const job = jobOf(question);
  return theoryOf(job, tuneOrThrow(job));
}

/** Berry's figure, which is not always a bound. */
export function berryBound(setup: Setup): number {
  return theory({ ...setup, strategy: anyStrategy }).berryBound!;
}

/** A prior over an arm's success chance p. */
export interface PriorView {
  mean: number;
  /** x*, the top of its support. */
  best: number;
  /** P(p ≥ chance). */
  shareAtLeast(chance: number): number;
  /** E[p^s (1 − p)^f], the chance of one given sequence of outcomes from a fresh arm. */
  moment(successes: number, failures?: number): number;
  /** The chance that an arm with this record succeeds next. */
  posteriorMean(successes: number, failures: number): number;
  /** For a `data` prior, what was read and fitted. */
  details: Record<string, number>;
}

export function createPrior(prior: PriorSpec, options: SpecOptions = {}): PriorView {
  const description = jobOf({ ...options, prior, horizon: 1, strategy: anyStrategy }).prior;
  const after = (successes: number, failures: number): Prior => {
    if (successes >= 0 && failures >= 0 && successes + failures < Infinity)
      return priorOf(description, successes + failures + 1);
    throw new RangeError(`Counts must be 0 or more, not ${successes} and ${failures}.`);
  };
  const posteriorMean = (successes: number, failures: number): number =>
    1 - after(successes, failures).posterior().failureChance(successes, failures);
  const { bestArmRate, shareAtMost, details } = after(0, 0).distribution;
  return {
    mean: posteriorMean(0, 0),
    best: 1 - bestArmRate,
    shareAtLeast: (chance) => shareAtMost(1 - chance),
    moment: (successes, failures = 0) =>
      Math.exp(after(successes, failures).posterior().logMoment(successes, failures)),
    posteriorMean,
    details: { ...details },
  };
}
