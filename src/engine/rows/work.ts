// Rough work of a job's simulation, in the units of a `Budget`. It may be corrected freely, as no figure depends on it.
import { keeps, needs } from "../game/conditions";
import type { Job } from "../game/job";
import { poolSize } from "../game/world";
import { perObject } from "../numerics/memoise";
import { meanSuccessOf } from "../priors/catalogue";
import { rankingRuleOf } from "../rules/catalogue";
import { strategyOf } from "../strategies/catalogue";
import { splitsBatches } from "../strategies/ranking";
import { work } from "../strategies/strategy";

/** This much work takes about two days on one thread. */
export const maxWork = 2e14;

const meanSuccess = perObject(meanSuccessOf);

export const isInBatches = (job: Job): boolean =>
  splitsBatches(rankingRuleOf(job.strategy.type), job.strategy.settings, job);

/** Rough work for one of a job's replicates. */
export function replicateWork(job: Job): number {
  const { strategy, horizon, arms } = job;
  const own = strategyOf(strategy.type).work(horizon, strategy.settings);
  // More arms are tried where successes are rare, though never more than one a trial.
  const searching = Math.max(own, Math.min(work.ranked(horizon), (own * 0.5) / meanSuccess(job.prior)));
  const picking = job.pick && poolSize(job) < Infinity ? 50 * poolSize(job) : 0;
  const warming = needs(job, "warmStart") ? work.ledger(poolSize(job)) : 0;
  if (isInBatches(job)) {
    const { batch = 1 } = job;
    const arms = Math.min(
      poolSize(job),
      strategy.settings.subsample === undefined ? batch + Math.sqrt(horizon) : Math.sqrt(horizon),
    );
    return Math.min(work.ledger(horizon), (horizon / batch + 20) * (10_000 + 2000 * arms)) + warming + picking;
  }
  if (keeps(job, "accelerators")) {
    const isEndless = arms !== "data" && poolSize(job) >= horizon;
    return isEndless
      ? searching
      : Math.max(searching, Math.min(work.everyTrial(horizon), 500 * poolSize(job) + work.scan(horizon)));
  }
  const stepped = rankingRuleOf(strategy.type) ? work.ledger(horizon) : work.ranked(horizon);
  return Math.max(searching, stepped) + warming + picking;
}

/** Rough work of a job's simulation. For a precision, it supposes a standard deviation of 1/√n. */
export function jobWork(job: Job): number {
  const replicates = job.precision === null ? job.replicates : Math.max(1000, 4 / (job.horizon * job.precision ** 2));
  return replicates * replicateWork(job);
}
