/**
 * How many replicates had each count of failures. Past `mostBins` different counts, each is known only by the leading
 * `bits` of its failures or its successes, whichever are fewer, and as many bits as fit. So memory is bounded, a narrow
 * spread stays finely resolved, and the order of merging changes nothing.
 */
export interface Histogram {
  horizon: number;
  bits: number;
  /** The fewest failures in each bin, rising. */
  starts: number[];
  counts: number[];
}

const mostBins = 4096;

export const emptyHistogram = (horizon: number, bits = lengthInBits(horizon)): Histogram => ({
  horizon,
  bits,
  starts: [],
  counts: [],
});

/** With a bin for every count that occurs, until it is `fitted`. It may reorder the failures. */
export function histogramOf(failures: Float64Array, horizon: number): Histogram {
  const histogram = emptyHistogram(horizon);
  if (horizon < 16 * failures.length) {
    const counts = countsOf(failures, horizon);
    for (let i = 0; i < counts.length; i++) if (counts[i] > 0) append(histogram, i, counts[i]);
  } else {
    failures.sort();
    for (let i = 0; i < failures.length; i++) append(histogram, failures[i], 1);
  }
  return histogram;
}

/** Apart from its caller, whose later code is not yet known when this loop is compiled. */
function countsOf(failures: Float64Array, horizon: number): Int32Array {
  const counts = new Int32Array(horizon + 1);
  for (let i = 0; i < failures.length; i++) counts[failures[i] | 0]++;
  return counts;
}

export function mergeHistograms(first: Histogram, second: Histogram): Histogram {
  const merged = emptyHistogram(first.horizon, Math.min(first.bits, second.bits));
  const [one, other] = [first, second].map((each) => coarsened(each, merged.bits));
  for (let i = 0, j = 0; i < one.starts.length || j < other.starts.length;) {
    const takesOne = j === other.starts.length || (i < one.starts.length && one.starts[i] <= other.starts[j]);
    if (takesOne) append(merged, one.starts[i], one.counts[i++]);
    else append(merged, other.starts[j], other.counts[j++]);
  }
  return fitted(merged);
}

/** For each of these rising ranks, counted from 1, the rate of that replicate. A bin's are taken as evenly spread. */
export function ratesAtRanks(histogram: Histogram, ranks: number[]): number[] {
  const { starts, counts, horizon } = histogram;
  let bin = 0,
    before = 0;
  return ranks.map((rank) => {
    while (before + counts[bin] < rank) before += counts[bin++];
    const [start, end] = binAround(starts[bin], histogram);
    return (start + Math.floor(((end - start + 1) * (rank - before - 0.5)) / counts[bin])) / horizon;
  });
}

function append({ starts, counts }: Histogram, start: number, count: number): void {
  const last = starts.length - 1;
  if (last >= 0 && starts[last] === start) return void (counts[last] += count);
  starts.push(start);
  counts.push(count);
}

function lengthInBits(whole: number): number {
  return whole < 2 ** 32 ? 32 - Math.clz32(whole) : 64 - Math.clz32(whole / 2 ** 32);
}

/** The fewest and the most failures in a bin. None crosses the middle of the horizon. */
function binAround(failures: number, { bits, horizon }: Histogram): [start: number, end: number] {
  const middle = Math.floor(horizon / 2);
  const fewer = failures > middle ? horizon - failures : failures;
  const width = 1 << Math.max(0, lengthInBits(fewer) - bits);
  const from = fewer - (fewer % width);
  const to = from + width - 1;
  return failures > middle ? [Math.max(middle + 1, horizon - to), horizon - from] : [from, Math.min(middle, to)];
}

function coarsened(histogram: Histogram, bits: number): Histogram {
  if (bits === histogram.bits) return histogram;
  const coarse = emptyHistogram(histogram.horizon, bits);
  histogram.starts.forEach((start, bin) => append(coarse, binAround(start, coarse)[0], histogram.counts[bin]));
  return coarse;
}

export function fitted(histogram: Histogram): Histogram {
  const { bits, starts } = histogram;
  // Bits that no count has are dropped at once.
  return starts.length <= mostBins
    ? histogram
    : fitted(coarsened(histogram, Math.min(bits, lengthInBits(starts.at(-1)!)) - 1));
}
