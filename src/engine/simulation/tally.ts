import { emptyHistogram, fitted, histogramOf, mergeHistograms, type Histogram } from "./histogram";

export interface Sums {
  count: number;
  sum: number;
  squares: number;
}

export const noSums = (): Sums => ({ count: 0, sum: 0, squares: 0 });

/** A summary of replicates' failure rates that can be merged, as plain data. */
export interface Tally {
  count: number;
  mean: number;
  /** Sums of the second and third powers of the distance from the mean. */
  squares: number;
  cubes: number;
  /** The highest rate of any replicate. */
  worst: number;
  /** What replicates worse than that are known to add to the true mean. */
  unseen: number;
  histogram: Histogram;
  /** By name, the sums of the details that are means over replicates. */
  records: Record<string, Sums>;
  /** If the arms are those that rivals meet: the sum of the rates in each batch. */
  batches?: number[];
}

export const emptyTally = (): Tally => ({
  count: 0,
  mean: 0,
  squares: 0,
  cubes: 0,
  worst: 0,
  unseen: 0,
  histogram: emptyHistogram(0),
  records: {},
});

/** It may reorder the failures. */
export function tallyOf(failures: Float64Array, horizon: number): Tally {
  const histogram = histogramOf(failures, horizon);
  const { starts, counts } = histogram;
  let sum = 0,
    squares = 0,
    cubes = 0;
  for (let bin = 0; bin < starts.length; bin++) sum += counts[bin] * starts[bin];
  const mean = sum / failures.length;
  for (let bin = 0; bin < starts.length; bin++) {
    const offset = starts[bin] - mean;
    squares += counts[bin] * offset * offset;
    cubes += counts[bin] * offset * offset * offset;
  }
  return {
    count: failures.length,
    mean: mean / horizon,
    squares: squares / horizon ** 2,
    cubes: cubes / horizon ** 3,
    worst: starts.at(-1)! / horizon,
    unseen: 0,
    histogram: fitted(histogram),
    records: {},
  };
}

const batchCount = 32;

/** For replicates from number `first` on. Replicate r is in batch r mod 32, so rows of any lengths can be compared. */
export function batchSums(failures: Float64Array, first: number, horizon: number): number[] {
  const sums = new Array<number>(batchCount).fill(0);
  failures.forEach((each, i) => (sums[(first + i) % batchCount] += each));
  return sums.map((sum) => sum / horizon);
}

/** Pébay (2008). Rounding depends on the order, so blocks are always merged in theirs. */
export function merge(one: Tally, other: Tally): Tally {
  if (one.count === 0) return other;
  const count = one.count + other.count;
  const gap = other.mean - one.mean;
  const pairs = (one.count * other.count) / count;
  const records = { ...one.records };
  for (const [name, added] of Object.entries(other.records)) {
    const { count, sum, squares } = records[name] ?? noSums();
    records[name] = { count: count + added.count, sum: sum + added.sum, squares: squares + added.squares };
  }
  return {
    count,
    mean: one.mean + (gap * other.count) / count,
    squares: one.squares + other.squares + gap * gap * pairs,
    cubes:
      one.cubes +
      other.cubes +
      (gap ** 3 * pairs * (one.count - other.count) +
        3 * gap * (one.count * other.squares - other.count * one.squares)) /
        count,
    worst: Math.max(one.worst, other.worst),
    unseen: (one.worst >= other.worst ? one : other).unseen,
    histogram: mergeHistograms(one.histogram, other.histogram),
    records,
    batches: one.batches?.map((sum, batch) => sum + other.batches![batch]),
  };
}
