import digamma from "@stdlib/math-base-special-digamma";
import { logRising } from "../../numerics/rising";
import type { BetaShapes } from "../distribution";
import { trialsOf, type ArmRecord } from "./records";

/** For each record under one beta: the log of its likelihood, and the derivatives of that by a and by b. */
export type Likelihood = (shapes: BetaShapes) => Record<"logs" | "byA" | "byB", number[]>;

/** Beta-binomial: T(s, a) + T(f, b) − T(s + f, a + b), where T(count, x) = ln Γ(x + count)/(Γ(x)·count!). */
export function likelihoodOfCounts(records: ArmRecord[]): Likelihood {
  const ofSuccesses = termsOf(records.map(({ successes }) => successes));
  const ofFailures = termsOf(records.map(({ failures }) => failures));
  const ofTrials = termsOf(records.map(trialsOf));
  return ({ a, b }) => {
    const [s, f, n] = [ofSuccesses(a), ofFailures(b), ofTrials(a + b)];
    return {
      logs: records.map((_, i) => s[i].value + f[i].value - n[i].value),
      byA: records.map((_, i) => s[i].slope - n[i].slope),
      byB: records.map((_, i) => f[i].slope - n[i].slope),
    };
  };
}

/** T and its derivative at each count. Many records share a count, and each is worked out once. */
function termsOf(counts: number[]): (x: number) => { value: number; slope: number }[] {
  const distinct = [...new Set(counts)];
  const placeOf = new Map(distinct.map((count, place) => [count, place]));
  const places = counts.map((count) => placeOf.get(count)!);
  const logFactorials = distinct.map((count) => logRising(1, count));
  return (x) => {
    const [logGamma, slopeAtZero] = [logRising(1, x - 1), digamma(x)];
    const terms = distinct.map((count, place) => ({
      // Each form keeps the digits that the other would lose.
      value: count > x ? logRising(count + 1, x - 1) - logGamma : logRising(x, count) - logFactorials[place],
      slope: digamma(x + count) - slopeAtZero,
    }));
    return places.map((place) => terms[place]);
  };
}

/** The beta density itself, for records that stand for rates strictly between 0 and 1. */
export function likelihoodOfRates(records: ArmRecord[]): Likelihood {
  const logSuccess = records.map((record) => Math.log(record.successes / trialsOf(record)));
  const logFailure = records.map((record) => Math.log(record.failures / trialsOf(record)));
  return ({ a, b }) => {
    const logScale = logRising(a, b) - logRising(1, b - 1);
    const [ofA, ofB, ofSum] = [a, b, a + b].map((x) => digamma(x));
    return {
      logs: records.map((_, i) => (a - 1) * logSuccess[i] + (b - 1) * logFailure[i] + logScale),
      byA: logSuccess.map((log) => log + ofSum - ofA),
      byB: logFailure.map((log) => log + ofSum - ofB),
    };
  };
}
