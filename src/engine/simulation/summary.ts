import studentQuantile from "@stdlib/stats-base-dists-t-quantile";
import { memoise } from "../numerics/memoise";
import { clamp, roundUp } from "../numerics/rounding";
import { ratesAtRanks } from "./histogram";
import type { Tally } from "./tally";

export const quantileLevels = [0.05, 0.25, 0.5, 0.75, 0.95, 0.99] as const;
export type QuantileLevel = (typeof quantileLevels)[number];

/** The rank, from 1, of the least of so many values that at least this share of them do not exceed. */
export const rankAt = (level: number, count: number): number => Math.max(1, roundUp(level * count));

export interface Simulated {
  mean: number;
  /** Null for a single replicate, as is the standard deviation. */
  standardError: number | null;
  /** 95%. It leans towards the long tail, so it is not symmetric about the mean. */
  interval: [number, number];
  standardDeviation: number | null;
  replicates: number;
  /** By level: the least rate that this share of replicates do not exceed. Results that 0.1.0 stored lack them. */
  quantiles?: Record<QuantileLevel, number>;
  /** If it met the same arms as its rivals: the mean of each batch of replicates, by which they are compared. */
  batchMeans?: number[];
  /** The standard deviations of those of the row's details that are means over replicates. */
  detailDeviations?: Record<string, number>;
}

const criticalValue = memoise((count) => studentQuantile(0.975, Math.max(1, count - 1)));

export function summarise(tally: Tally): Simulated {
  const { count, mean, squares, batches } = tally;
  const standardDeviation = count > 1 ? Math.sqrt(squares / (count - 1)) : null;
  const standardError = standardDeviation === null ? null : standardDeviation / Math.sqrt(count);
  const interval = intervalOf(tally, standardError);
  const quantiles = quantilesOf(tally);
  const deviations = Object.entries(tally.records).map(([name, { count, sum, squares }]) => [
    name,
    Math.sqrt(Math.max(0, squares - (sum * sum) / count) / Math.max(1, count - 1)),
  ]);
  const detailDeviations = Object.fromEntries(deviations);
  const simulated = {
    mean,
    standardError,
    interval,
    standardDeviation,
    replicates: count,
    quantiles,
    detailDeviations,
  };
  if (!batches || count < batches.length) return simulated;
  return { ...simulated, batchMeans: batches.map((sum, batch) => sum / Math.ceil((count - batch) / batches.length)) };
}

function quantilesOf({ histogram, count }: Tally): Simulated["quantiles"] {
  const rates = ratesAtRanks(
    histogram,
    quantileLevels.map((level) => rankAt(level, count)),
  );
  return Object.fromEntries(quantileLevels.map((level, i) => [level, rates[i]])) as Simulated["quantiles"];
}

/**
 * A score interval: in a skewed sample, variance moves with the mean at the rate μ₃/μ₂, so the means that fit
 * solve (x − mean)² = t²(SE² + (x − mean)·μ₃/(μ₂·count)). For rates of 0 or 1 this is close to Wilson's.
 */
function intervalOf({ count, mean, squares, cubes, unseen }: Tally, standardError: number | null): [number, number] {
  const t = criticalValue(count);
  if (!standardError) {
    // Nothing varied, but a share of replicates this small could have gone unseen, and been anything.
    const share = (t * t) / (count + t * t);
    return [mean * (1 - share), mean + (1 - mean) * share];
  }
  const lean = (t * t * cubes) / (2 * squares * count);
  const reach = Math.hypot(t * standardError, lean);
  // Every sample lacks a little of the far tail, and the interval allows for that much.
  const beyond = unseen > reach / 4 ? unseen : 0;
  return [clamp(mean + lean - reach, 0, mean), clamp(mean + lean + reach + beyond, mean, 1)];
}
