// Rough work of a job's simulation, in the units of a `Budget`. It may be corrected freely, as no figure depends on it.
import { keeps, needs } from "../game/conditions";
import type { Job } from "../game/job";
import { poolSize } from "../game/world";
import { perObject } from "../numerics/memoise";
import { meanSuccessOf } from "../priors/catalogue";
import { rankingRuleOf } from "../rules/catalogue";
import { strategyOf } from "../strategies/catalogue";
import { work } from "../strategies/strategy";

/** About two days on one thread. */
export const maxWork = 2e14;

const meanSuccess = perObject(meanSuccessOf);

/** Rough work for one of a job's replicates. */
export function replicateWork(job: Job): number {
  const { strategy, horizon, arms } = job;
  const own = strategyOf(strategy.type).work(horizon, strategy.settings);
  // More arms are tried where successes are rare, though never more than one a trial.
  const searching = Math.max(own, Math.min(work.ranked(horizon), (own * 0.5) / meanSuccess(job.prior)));
  if (keeps(job, "exactRates")) {
    const isEndless = arms !== "data" && poolSize(job) >= horizon;
    return isEndless ? searching : Math.max(searching, work.everyTrial(horizon));
  }
  const stepped = rankingRuleOf(strategy.type) ? work.ledger(horizon) : work.ranked(horizon);
  return Math.max(searching, stepped) + (needs(job, "warmStart") ? work.ledger(poolSize(job)) : 0);
}

/** Rough work of a job's simulation. For a precision, it supposes a standard deviation of 1/√n. */
export function jobWork(job: Job): number {
  const replicates = job.precision === null ? job.replicates : Math.max(1000, 4 / (job.horizon * job.precision ** 2));
  return replicates * replicateWork(job);
}
