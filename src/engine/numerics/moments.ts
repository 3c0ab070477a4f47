export interface Moments {
  mean: number;
  variance: number;
}

/** Of the values from `first` to before `end`. Their weights need not add up to 1, and no weight at all gives 0s. */
export function weightedMoments(values: Float64Array, weights: Float64Array, first = 0, end = weights.length): Moments {
  let total = 0,
    sum = 0,
    squares = 0;
  for (let i = first; i < end; i++) {
    total += weights[i];
    sum += weights[i] * values[i];
  }
  if (!(total > 0)) return { mean: 0, variance: 0 };
  const mean = sum / total;
  for (let i = first; i < end; i++) squares += weights[i] * (values[i] - mean) ** 2;
  return { mean, variance: squares / total };
}

export const meanSquare = ({ mean, variance }: Moments): number => mean * mean + variance;

export const certainly = (value: number): Moments => ({ mean: value, variance: 0 });

// What the exact variances share. Each is E[(F − μ)²], for the failures F and their exact mean μ.

/** E[q(1 − q)]: the variance of one outcome that is left once the failure chance q is known. */
export const outcomeNoise = ({ mean, variance }: Moments): number => mean * (1 - mean) - variance;

/** Of the failures of an arm that is played for a number of trials which does not depend on its failure chance. */
export function keptFailures(trials: Moments, chance: Moments): Moments {
  return {
    mean: trials.mean * chance.mean,
    variance:
      trials.mean * outcomeNoise(chance) + chance.variance * meanSquare(trials) + chance.mean ** 2 * trials.variance,
  };
}

/** E[(offset + X)²]. */
export const squareAfter = (offset: number, { mean, variance }: Moments): number => (offset + mean) ** 2 + variance;

/** For a sum of terms as large as n², from series that are good to 1e-12 or so. Null if too few digits are left. */
export const unlessCancelled = (variance: number, horizon: number): number | null =>
  variance > 1e-8 * horizon ** 2 ? variance : null;
