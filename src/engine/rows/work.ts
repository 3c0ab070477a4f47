// Rough work of a job's simulation, in the units of a `Budget`.
import type { Job } from "../game/job";
import { isLate, isPlain, poolSize } from "../game/world";
import { strategyOf } from "../strategies/catalogue";
import { effort } from "../strategies/plan";

/** About two days on one thread. */
export const maxWork = 2e14;

/** Rough work for one of a job's replicates. */
export function replicateWork(job: Job, values = job.strategy.settings): number {
  const { strategy, horizon, arms } = job;
  const work = strategyOf(strategy.type).effort(horizon, values);
  if (isPlain(job))
    return arms !== "data" && poolSize(job) >= horizon ? work : Math.max(work, effort.everyTrial(horizon));
  // No trial is skipped, and with outcomes awaited or a past, each is chosen from a ledger.
  const stepped = isLate(job) || job.warmStart ? effort.ledger(horizon) : effort.heap(horizon);
  return Math.max(work, stepped) + (job.warmStart ? effort.ledger(poolSize(job)) : 0);
}

/** Rough work of a job's simulation. For a precision, it supposes a standard deviation of 1/√n. */
export function jobWork(job: Job): number {
  const replicates = job.precision === null ? job.replicates : Math.max(1000, 4 / (job.horizon * job.precision ** 2));
  return replicates * replicateWork(job);
}
