// Rough work of each part of a row, in the units of a `Budget`, known before anything is computed.
import { soughtIn } from "../engine/best-parameters";
import { allowance } from "../engine/budget";
import { jobWork, replicateWork } from "../engine/work";
import { isFitted, refitCount, refitEffort } from "../engine/fit/interval";
import type { Job } from "../engine/job";
import { maxExactHorizon, maxPricedHorizon, shortHorizon } from "../engine/limits";
import { perObject } from "../engine/numerics/memoise";
import { effort } from "../engine/plans/plan";
import { meanSuccessOf } from "../engine/priors/catalogue";
import { strategyOf } from "../engine/strategies/catalogue";
import { normalReach } from "../figures/mean-error";
import type { Figures } from "./rows";

/** A row's own figures, a bound that it shares, and its fit's interval. */
export type RowPart = "own" | "bound" | "fitInterval";

/** What is still to be computed. `known` are figures from an earlier run that got at least as far as the row's own. */
export function partsLeft(job: Job, known: Figures | undefined): Record<RowPart, boolean> {
  const lacks = (key: "lowerBound" | "fitInterval"): boolean => !known || (known[key] === null && !known.whyNull[key]);
  return {
    own: !known,
    bound: job.exact && lacks("lowerBound"),
    fitInterval: job.fitInterval && isFitted(job.prior) && lacks("fitInterval"),
  };
}

/** Of any row, for its messages and its formulas. */
export const rowOverhead = 3e5;

const wideDeviation = 0.15;

const isOneFailure = ({ strategy }: Job): boolean =>
  strategy.type === "k-failure" && [1, "auto"].includes(strategy.settings.k as number | string);

const meanSuccess = perObject(meanSuccessOf);

/**
 * A strategy's `effort` knows no prior, and cannot be changed without changing its blocks. This adds what it misses:
 * more arms are tried where successes are rare, and 1-failure never settles on one. Neither costs more than each trial.
 */
export function simulationWork(job: Job): number {
  const slowdown = isOneFailure(job) && job.horizon > shortHorizon ? 100 : 0.5 / meanSuccess(job.prior);
  return jobWork(job) * Math.max(1, Math.min(slowdown, effort.heap(job.horizon) / replicateWork(job)));
}

/** How many bring a 95% interval's half-width down to this precision. */
export const replicatesFor = (precision: number, deviation: number): number =>
  ((normalReach * deviation) / precision) ** 2;

/**
 * What the model leaves out if a search meets rare successes, or a precision meets a failure rate that varies widely, as
 * it does in a small pool.
 */
export function unforeseenWork(job: Job): number {
  const replicates = job.precision === null ? 0 : replicatesFor(job.precision, wideDeviation);
  return 10 * tuningWork(job) + simulationWork({ ...job, precision: null, replicates });
}

/** Whether its exact rate takes about the same time at any longer horizon. */
export const hasFlatExactWork = ({ horizon, strategy: { type, settings } }: Job): boolean =>
  horizon > shortHorizon && Boolean(strategyOf(type).exactAtAnyHorizon?.(settings));

function exactWork(job: Job): number {
  const { exact, arms, horizon } = job;
  if (!exact || arms !== null) return 0;
  if (hasFlatExactWork(job)) return 3e7;
  return horizon <= maxExactHorizon ? 3000 * horizon : 0;
}

/** Policies and "best" take a search that grows about as n². A formula's takes some 40 exact rates for each "best". */
export function tuningWork({ strategy, horizon }: Job): number {
  const sought = soughtIn(strategy.parameters).length;
  if (sought > 0) return Math.min(40 ** sought * (3e5 + 1000 * horizon), allowance.tuning);
  const searches = strategy.type === "optimal-non-recalling" || Object.values(strategy.settings).includes("best");
  return searches ? Math.min(horizon <= shortHorizon ? 100 * horizon ** 2 : 1e10, allowance.tuning) : 0;
}

export const ownWork = (job: Job): number => rowOverhead + tuningWork(job) + simulationWork(job) + exactWork(job);

export function boundWork({ horizon, arms }: Job): number {
  if (arms === "data" || horizon > maxExactHorizon) return 0;
  const constantPrice = Math.min(200 * horizon ** 1.3, allowance.lowerBound);
  return constantPrice + (horizon <= maxPricedHorizon ? 30 * horizon ** 2 : 0);
}

export const refitsInTask = 8;

const refitsWork = (job: Job): number =>
  simulationWork(job) +
  refitCount * (3e6 + Math.min(exactWork(job), refitEffort(job, job.replicates, true)!.exactWork));

/** Of the parts that are a row's alone, and so without its bound. */
export function rowWork(job: Job, { own, fitInterval }: Record<RowPart, boolean>): number {
  return (own ? ownWork(job) : 0) + (fitInterval ? refitsWork(job) : 0);
}

/** Rough peak memory of an exact rate or a lower bound. */
export const tableMegabytes = ({ horizon }: Job): number => (horizon <= maxExactHorizon ? horizon / 2700 : 0);
