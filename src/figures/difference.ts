// Rivals that meet the same arms err together, so their difference is better known than either. Each row keeps the means
// of a few batches of its replicates, which tell by how much, and so needs no other row to be computed.
import { deviation } from "d3-array";
import type { Figures, Simulated } from "../run/rows";
import type { Interval } from "./figure";
import { normalReach } from "./mean-error";

type Rated = Pick<Figures, "exact" | "simulated">;

/**
 * A 95% interval for one row's failure rate less another's, by Zou and Donner's rule (2008), which keeps the lean of each
 * row's own: an end lies √(a² + b² − 2rab) from the difference, where a and b are the reaches of the two that way.
 */
export function differenceInterval(one: Rated, other: Rated): Interval {
  const [[rate, below, above], [otherRate, otherBelow, otherAbove]] = [reachesOf(one), reachesOf(other)];
  const r = one.exact === null && other.exact === null ? correlationOf(one.simulated!, other.simulated!) : 0;
  const reach = (a: number, b: number): number => Math.sqrt((a - b) ** 2 + 2 * (1 - r) * a * b);
  return [rate - otherRate - reach(below, otherAbove), rate - otherRate + reach(above, otherBelow)];
}

function reachesOf({ exact, simulated }: Rated): [rate: number, below: number, above: number] {
  if (exact !== null) return [exact, 0, 0];
  const { mean, interval } = simulated!;
  return [mean, mean - interval[0], interval[1] - mean];
}

/** Student's t for 32 batches, over the normal's. */
const allowanceForBatches = 2.04 / normalReach;

/** The r at which the rule gives the t-interval of the batches' differences. It is 0 for rows that were not paired. */
function correlationOf(one: Simulated, other: Simulated): number {
  const [a, b] = [one.standardError, other.standardError];
  if (!one.batchMeans || !other.batchMeans || !a || !b) return 0;
  const differences = one.batchMeans.map((mean, batch) => mean - other.batchMeans![batch]);
  const error = (allowanceForBatches * deviation(differences)!) / Math.sqrt(differences.length);
  return Math.max(-1, Math.min(1, (a * a + b * b - error * error) / (2 * a * b)));
}
