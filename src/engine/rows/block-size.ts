// How many replicates share a random stream. Seeded figures depend on this, so none of it may ever change, even where
// it misjudges a cost: `work.ts` is the place to correct that.
import { keeps, needs } from "../game/conditions";
import type { Job } from "../game/job";
import { poolSize } from "../game/world";
import { clamp } from "../numerics/rounding";
import type { Tuning } from "./tuning";

/** Enough that a message costs little beside it, and little enough to share between threads. */
const blockWeight = 2e7;

const onLedger = (n: number): number => 2000 + 400 * n;

/** A strategy that is not named here needs no entry. */
function weightOf(type: string, n: number, values: Tuning["values"]): number {
  const { k, target, subsample } = values as Record<string, number>;
  const arms = Math.min(n, Number(subsample) || Math.sqrt(n));
  const [scan, search, everyArm] = [100 + 6 * Math.sqrt(n), 100 + 2 * n ** 0.75, 100 + n];
  const weights: Record<string, number> = {
    "k-failure": k === 1 ? scan : everyArm,
    "beta-rate": everyArm,
    "m-run": scan,
    "non-recalling-m-run": scan,
    "n-learning": scan,
    "i-i": 200 + 30 * Math.sqrt(n),
    "round-robin": 100,
    "empirical-non-recalling-m-run": 5000 + 500 * Math.sqrt(n),
    "optimal-non-recalling": 100 + 5 * n ** 0.75,
    "two-target": search,
    cbt: target * target * n >= 1 ? search : everyArm,
    "empirical-cbt": 200 + 10 * n,
    gittins: values.adapt ? onLedger(n) : 1000 + 700 * n ** 0.7,
    "empirical-gittins": values.adapt ? onLedger(n) : 2000 + 1400 * n ** 0.7,
    greedy: 1000 + 150 * arms + 3 * n,
    "epsilon-greedy": 500 + 70 * n,
    ucb1: 1000 + 8 * n + Math.min(800 * arms, 130 * n),
    "kl-ucb": 500 + 450 * n,
    thompson: 1000 * arms + n * Math.min(500, 60 * arms),
    threshold: everyArm,
  };
  return weights[type] ?? 500 + 100 * n;
}

/** What one replicate was once thought to cost. */
export function frozenWeight(job: Job, values: Tuning["values"]): number {
  const { strategy, horizon: n, arms } = job;
  const isEndless = arms !== "data" && poolSize(job) >= n;
  const isWarm = needs(job, "warmStart");
  const underConditions = isWarm || needs(job, "late") ? onLedger(n) : 500 + 100 * n;
  const least = keeps(job, "exactRates") ? (isEndless ? 0 : 200 + 10 * n) : underConditions;
  return Math.max(weightOf(strategy.type, n, values), least) + (isWarm ? onLedger(poolSize(job)) : 0);
}

export const blockSize = (job: Job, values: Tuning["values"]): number =>
  clamp(Math.floor(blockWeight / frozenWeight(job, values)), 1, 100_000);
