import { maxShape, minShape } from "../limits";
import { logRising } from "../numerics/rising";
import { clamp } from "../numerics/rounding";
import type { Shapes } from "../priors/distribution";
import { BetaPosterior } from "../priors/posterior";

// Maximum-likelihood betas. Arms that differ no more than chance explains get the largest shapes allowed.

/** Beta-binomial. */
export function fitBetaToCounts(rates: number[], trials: number[]): Shapes {
  const records = new Map<string, { successes: number; failures: number; lines: number }>();
  rates.forEach((rate, i) => {
    const successes = Math.round(rate * trials[i]);
    const key = `${successes}/${trials[i]}`;
    records.set(key, { successes, failures: trials[i] - successes, lines: (records.get(key)?.lines ?? 0) + 1 });
  });
  return likeliest((shapes) => {
    const posterior = new BetaPosterior(shapes);
    let sum = 0;
    for (const { successes, failures, lines } of records.values())
      sum += lines * posterior.logMoment(successes, failures);
    return sum;
  });
}

/** For rates strictly between 0 and 1. */
export function fitBetaToRates(rates: number[]): Shapes {
  const logSuccess = rates.reduce((sum, rate) => sum + Math.log(rate), 0) / rates.length;
  const logFailure = rates.reduce((sum, rate) => sum + Math.log1p(-rate), 0) / rates.length;
  return likeliest(({ a, b }) => a * logSuccess + b * logFailure + logRising(a, b) - logRising(1, b - 1));
}

/** Searches over the log of a + b, and for each over the log of a / b. The two are nearly independent. */
function likeliest(logLikelihood: (shapes: Shapes) => number): Shapes {
  const bestOfSize = (logSize: number): Shapes => {
    const share = (logOdds: number): number => clamp(Math.exp(logSize) / (1 + Math.exp(-logOdds)), minShape, maxShape);
    const shapesAt = (logOdds: number): Shapes => ({ a: share(logOdds), b: share(-logOdds) });
    const widest = logSize - Math.log(minShape);
    return shapesAt(peakOf((logOdds) => logLikelihood(shapesAt(logOdds)), -widest, widest));
  };
  return bestOfSize(
    peakOf((logSize) => logLikelihood(bestOfSize(logSize)), Math.log(2 * minShape), Math.log(maxShape)),
  );
}

/** Golden-section search. */
function peakOf(f: (x: number) => number, near: number, far: number): number {
  const golden = (3 - Math.sqrt(5)) / 2;
  let best = near + golden * (far - near);
  let height = f(best);
  while (Math.abs(far - near) > 1e-6) {
    const probe = best + golden * (far - best);
    const value = f(probe);
    if (value > height) [near, best, height] = [best, probe, value];
    else [near, far] = [probe, near];
  }
  return best;
}
