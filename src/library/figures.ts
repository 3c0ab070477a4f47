import { allowance } from "../engine/budget";
import { viewOf, type PriorView } from "../engine/priors/view";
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

export function createPrior(prior: PriorSpec, options: SpecOptions = {}): PriorView {
  return viewOf(jobOf({ ...options, prior, horizon: 1, strategy: anyStrategy }).prior);
}
