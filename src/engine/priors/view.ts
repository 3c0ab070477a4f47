import { priorOf } from "./cache";
import type { PriorDescription } from "./description";
import type { Prior } from "./prior";

/** A prior over an arm's success chance p, as users' code sees it. */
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

export function viewOf(description: PriorDescription): PriorView {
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
