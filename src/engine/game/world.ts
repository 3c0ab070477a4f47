import { memoise, perObject } from "../numerics/memoise";
import { priorOf } from "../priors/cache";
import type { DataDescription } from "../priors/description";
import type { ArmPool } from "../priors/distribution";
import { recordOf } from "../priors/fit/records";
import type { Prior } from "../priors/prior";
import { keeps, needs, withDefaults, withoutDefaults, type Conditions } from "./conditions";
import type { Job } from "./job";
import type { PastRecord } from "./player";

/** What really happens. Simulations and exact rates are of a plan in a world, and a player never sees one. */
export interface World extends Required<Conditions> {
  /** Where arms come from. */
  prior: Prior;
  /** The trials that are played. */
  horizon: number;
  /** The size of the pool, or Infinity. */
  arms: number;
  /** The pool, if it is the very arms that a data prior measured. */
  measured?: ArmPool;
  /** For a warm start: the record of each of those arms. */
  records?: PastRecord[];
  /** Whether it is the papers' game, but for a pool. Only that has exact rates. */
  isPlain: boolean;
  /** Whether a trial may start before the outcomes of earlier ones are known. */
  isLate: boolean;
}

/** What a strategy is told of the world, rightly or not. Its tuning and its plan come from this alone. */
export interface Beliefs {
  prior: Prior;
  /** The trials that it plans for, or Infinity when that is unknown. */
  horizon: number;
  arms: number;
  /** Whether a trial may start before the outcomes of earlier ones are known. */
  late: boolean;
  /** Whether a trial's outcome may be known before that of an earlier one. */
  outOfOrder: boolean;
  /** Whether it starts with records. */
  warm: boolean;
}

/** Infinity when there is no pool. */
export function poolSize({ arms, prior, newArms = 0 }: Job): number {
  if (arms === "data" && prior.type === "data") return prior.rates.length + newArms;
  return typeof arms === "number" ? arms : Infinity;
}

/** A pool that is never used up serves as well as endless arms, and no replicate can use more arms than it has trials. */
export const isAsIfEndless = ({ arms, horizon, measured }: World): boolean => arms >= horizon && !measured;

/** A job's world or, given another prior, the same with its arms from that. */
export function worldOf(job: Job, prior = priorOf(job.prior, job.horizon)): World {
  const measured = job.arms === "data" ? prior.distribution.measured : undefined;
  const records = job.warmStart && job.prior.type === "data" ? recordsIn(job.prior) : undefined;
  const kind = { isPlain: keeps(job, "exactRates"), isLate: needs(job, "late") };
  return { prior, horizon: job.horizon, arms: poolSize(job), measured, records, ...withDefaults(job), ...kind };
}

/** The records of a file's arms, in the file's order. */
export const recordsIn = perObject(({ rates, trials }: DataDescription): PastRecord[] =>
  rates.map((rate, arm) => recordOf(rate, trials![arm])),
);

/** The horizon that the strategy is told, or Infinity. */
export function horizonTold({ horizon, assumedHorizon = horizon }: Job): number {
  return assumedHorizon === "unknown" ? Infinity : assumedHorizon;
}

/** The longer of the horizon that is played and any that is assumed. */
export function longerHorizon({ horizon, assumedHorizon }: Job): number {
  return typeof assumedHorizon === "number" ? Math.max(horizon, assumedHorizon) : horizon;
}

export function beliefsOf(job: Job): Beliefs {
  return {
    prior: priorOf(job.assumedPrior ?? job.prior, longerHorizon(job)),
    horizon: horizonTold(job),
    arms: poolSize(job),
    late: needs(job, "late"),
    warm: needs(job, "warmStart"),
    outOfOrder: withoutDefaults(job).failureDelay !== undefined,
  };
}

const bestWithNewArms = perObject(({ distribution: { measured, shareAtMost } }: Prior) =>
  memoise((newArms) => measured!.bestRate((rate) => Math.exp(newArms * Math.log1p(-Math.min(1, shareAtMost(rate)))))),
);

/** The failure rate of the best arm there can be or, in a pool, the expected one of its best. No strategy does better. */
export function bestArmRateOf({ prior, arms, measured, newArms }: World): number {
  if (measured && newArms > 0) return bestWithNewArms(prior)(newArms);
  if (measured) return measured.bestRate();
  return arms === Infinity ? prior.distribution.bestArmRate : prior.order().bestOf(arms);
}
