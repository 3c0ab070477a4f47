import type { Job } from "./job";
import { priorOf } from "./priors/cache";
import type { ArmPool } from "./priors/distribution";
import type { Prior } from "./priors/prior";

/** What really happens. Simulations and exact rates are of a plan in a world, and a player never sees one. */
export interface World {
  /** Where arms come from. */
  prior: Prior;
  /** The trials that are played. */
  horizon: number;
  /** The size of the pool, or Infinity. */
  arms: number;
  /** The pool, if it is the very arms that a data prior measured. */
  measured?: ArmPool;
}

/** What a strategy is told of the world, rightly or not. Its tuning and its plan come from this alone. */
export interface Beliefs {
  prior: Prior;
  /** The trials that it plans for, or Infinity when that is unknown. */
  horizon: number;
  arms: number;
  /** Whether a trial may start before the outcomes of earlier ones are known. */
  late: boolean;
}

/** Infinity when there is no pool. */
export function poolSize({ arms, prior }: Job): number {
  return arms === "data" && prior.type === "data" ? prior.rates.length : typeof arms === "number" ? arms : Infinity;
}

/** A job's world or, given another prior, the same with its arms from that. */
export function worldOf(job: Job, prior = priorOf(job.prior, job.horizon)): World {
  const measured = job.arms === "data" ? prior.distribution.measured : undefined;
  return { prior, horizon: job.horizon, arms: poolSize(job), measured };
}

export function beliefsOf(job: Job): Beliefs {
  return {
    prior: priorOf(job.assumedPrior ?? job.prior, job.horizon),
    horizon: job.horizon,
    arms: poolSize(job),
    late: false,
  };
}

/** The failure rate of the best arm there can be or, in a pool, the expected one of its best. No strategy does better. */
export function bestArmRateOf({ prior, arms, measured }: World): number {
  if (measured) return measured.bestRate();
  return arms === Infinity ? prior.distribution.bestArmRate : prior.order().bestOf(arms);
}
