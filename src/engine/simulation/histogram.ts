/**
 * How many replicates had each count of failures. Past `mostBins` different counts, each keeps only its leading `bits`,
 * as many as fit. So memory is bounded, a narrow spread stays finely resolved, and the order of merging changes nothing.
 */
export interface Histogram {
  bits: number;
  /** The least count of failures in each bin, rising. */
  starts: number[];
  counts: number[];
}

const mostBins = 4096;
const allBits = 35;

export const emptyHistogram = (): Histogram => ({ bits: allBits, starts: [], counts: [] });

/** `failures` lie from `least` to `most`, and may be reordered. */
export function histogramOf(failures: Float64Array, least: number, most: number): Histogram {
  const histogram = emptyHistogram();
  if (most - least < 16 * failures.length) {
    const counts = new Int32Array(most - least + 1);
    for (let i = 0; i < failures.length; i++) counts[failures[i] - least]++;
    for (let i = 0; i < counts.length; i++) if (counts[i] > 0) append(histogram, least + i, counts[i]);
  } else {
    failures.sort();
    for (let i = 0; i < failures.length; i++) append(histogram, failures[i], 1);
  }
  return fitted(histogram);
}

export function mergeHistograms(first: Histogram, second: Histogram): Histogram {
  const merged = { ...emptyHistogram(), bits: Math.min(first.bits, second.bits) };
  const [one, other] = [first, second].map((each) => coarsened(each, merged.bits));
  for (let i = 0, j = 0; i < one.starts.length || j < other.starts.length;) {
    const takesOne = j === other.starts.length || (i < one.starts.length && one.starts[i] <= other.starts[j]);
    if (takesOne) append(merged, one.starts[i], one.counts[i++]);
    else append(merged, other.starts[j], other.counts[j++]);
  }
  return fitted(merged);
}

/** For each of these rising ranks, counted from 1, the failures of that replicate. A bin's are taken as evenly spread. */
export function failuresAtRanks({ bits, starts, counts }: Histogram, ranks: number[]): number[] {
  let [bin, before] = [0, 0];
  return ranks.map((rank) => {
    while (before + counts[bin] < rank) before += counts[bin++];
    return starts[bin] + Math.floor((binWidth(starts[bin], bits) * (rank - before - 0.5)) / counts[bin]);
  });
}

function append({ starts, counts }: Histogram, start: number, count: number): void {
  const last = starts.length - 1;
  if (last >= 0 && starts[last] === start) counts[last] += count;
  else [starts[last + 1], counts[last + 1]] = [start, count];
}

const lengthInBits = (whole: number): number =>
  (whole < 2 ** 32 ? 32 : 64) - Math.clz32(whole < 2 ** 32 ? whole : whole / 2 ** 32);
const binWidth = (failures: number, bits: number): number => 1 << Math.max(0, lengthInBits(failures) - bits);

function coarsened(histogram: Histogram, bits: number): Histogram {
  if (bits === histogram.bits) return histogram;
  const coarse = { ...emptyHistogram(), bits };
  histogram.starts.forEach((start, bin) =>
    append(coarse, start - (start % binWidth(start, bits)), histogram.counts[bin]),
  );
  return coarse;
}

function fitted(histogram: Histogram): Histogram {
  const { bits, starts } = histogram;
  if (starts.length <= mostBins) return histogram;
  return fitted(coarsened(histogram, Math.min(bits, lengthInBits(starts.at(-1)!)) - 1));
}
