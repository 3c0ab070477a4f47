import { maxShape, minShape } from "../limits";
import { memoise } from "../numerics/memoise";
import { logRising } from "../numerics/rising";
import { clamp } from "../numerics/rounding";
import type { Shapes } from "../priors/distribution";

// Maximum-likelihood betas. Arms that differ no more than chance explains get the largest shapes allowed.

/** Beta-binomial. Its log-likelihood is a sum over successes, another over failures and a third over trials. */
export function fitBetaToCounts(rates: number[], trials: number[]): Shapes {
  const successes = rates.map((rate, i) => Math.round(rate * trials[i]));
  const failures = trials.map((count, i) => count - successes[i]);
  const [ofSuccesses, ofFailures, ofTrials] = [successes, failures, trials].map(summedOver);
  return likeliest(({ a, b }) => ofSuccesses(a) + ofFailures(b) - ofTrials(a + b));
}

/** Σ ln Γ(shape + count)/(Γ(shape)·count!). The factorial moves no peak, and keeps the digits of large counts. */
function summedOver(counts: number[]): (shape: number) => number {
  const lines = new Map<number, number>();
  for (const count of counts) lines.set(count, (lines.get(count) ?? 0) + 1);
  const [values, weights] = [Float64Array.from(lines.keys()), Float64Array.from(lines.values())];
  return memoise((shape) => {
    const logGamma = logRising(1, shape - 1);
    let sum = 0;
    for (let i = 0; i < values.length; i++) {
      const count = values[i];
      sum +=
        weights[i] *
        (count > shape ? logRising(count + 1, shape - 1) - logGamma : logRising(shape, count) - logRising(1, count));
    }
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
