import studentQuantile from "@stdlib/stats-base-dists-t-quantile";
import { memoise } from "../numerics/memoise";
import { clamp } from "../numerics/rounding";
import type { Tally } from "./tally";

export interface Simulated {
  mean: number;
  /** Null for a single replicate, as is the standard deviation. */
  standardError: number | null;
  /** 95%. It leans towards the long tail, so it is not symmetric about the mean. */
  interval: [number, number];
  standardDeviation: number | null;
  replicates: number;
  /** The standard deviations of those of the row's details that are means over replicates, if it has any. */
  detailDeviations?: Record<string, number>;
}

const criticalValue = memoise((count) => studentQuantile(0.975, Math.max(1, count - 1)));

export function summarise(tally: Tally): Simulated {
  const { count, mean, squares } = tally;
  const standardDeviation = count > 1 ? Math.sqrt(squares / (count - 1)) : null;
  const standardError = standardDeviation === null ? null : standardDeviation / Math.sqrt(count);
  const interval = intervalOf(tally, standardError);
  const simulated = { mean, standardError, interval, standardDeviation, replicates: count };
  const deviations = Object.entries(tally.records).map(([name, { count, sum, squares }]) => [
    name,
    Math.sqrt(Math.max(0, squares - (sum * sum) / count) / Math.max(1, count - 1)),
  ]);
  return deviations.length > 0 ? { ...simulated, detailDeviations: Object.fromEntries(deviations) } : simulated;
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
