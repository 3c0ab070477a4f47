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
