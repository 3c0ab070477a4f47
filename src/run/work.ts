// Rough work of each part of a row, in the units of a `Budget`, known before anything is computed.
import { soughtIn } from "../engine/analysis/best-parameters";
import { allowance } from "../engine/budget";
import { keeps } from "../engine/game/conditions";
import type { Job } from "../engine/game/job";
import { maxExactHorizon, maxPricedHorizon, shortHorizon } from "../engine/limits";
import { isFitted, refitCount, refitEffort } from "../engine/rows/fit-interval";
import { soughtKeyIn } from "../engine/rows/tuning";
import { jobWork } from "../engine/rows/work";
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

/** What any row costs for its messages and its formulas. */
export const rowOverhead = 3e5;

/** How many bring a 95% interval's half-width down to this precision. */
export const replicatesFor = (precision: number, deviation: number): number =>
  ((normalReach * deviation) / precision) ** 2;

/** Whether its exact rate takes about the same time at any longer horizon. */
const hasFlatExactWork = ({ horizon, strategy: { type, settings } }: Job): boolean =>
  horizon > shortHorizon && Boolean(strategyOf(type).exactAtAnyHorizon?.(settings));

export function exactWork(job: Job): number {
  const { exact, arms, horizon } = job;
  if (!exact || arms !== null) return 0;
  if (hasFlatExactWork(job)) return 3e7;
  // The deviation of a prepared policy takes about twice as long as its preparing.
  if (strategyOf(job.strategy.type).prepare) return 2 * tuningWork(job);
  return horizon <= maxExactHorizon ? 3000 * horizon : 0;
}

/** The optimal policy costs a little more than n². A search takes some 45 exact rates for each "best". */
export function tuningWork(job: Job): number {
  const { strategy, horizon } = job;
  const sought = soughtIn(strategy.parameters).length;
  const searching =
    sought > 0 ? 45 ** sought * (3e5 + 1000 * horizon) : horizon <= shortHorizon ? 100 * horizon ** 2 : 5e9;
  const isSearch = sought > 0 || soughtKeyIn(strategy.settings) !== undefined;
  const preparing = strategyOf(strategy.type).prepare ? 20 * horizon ** 2.3 : 0;
  return Math.min(isSearch ? searching : preparing, allowance.tuning);
}

export const ownWork = (job: Job): number => rowOverhead + tuningWork(job) + jobWork(job) + exactWork(job);

export function endlessBoundWork({ horizon, arms }: Job): number {
  if (arms === "data" || horizon > maxExactHorizon) return 0;
  const constantPrice = Math.min(200 * horizon ** 1.3, allowance.lowerBound);
  return constantPrice + (horizon <= maxPricedHorizon ? 30 * horizon ** 2 : 0);
}

/** A pool's own bound spends less on each price as the horizon grows, and at last is left out. */
export function poolBoundWork(job: Job): number {
  const { arms, horizon, prior } = job;
  if (arms === null || !keeps(job, "chances")) return 0;
  const most = allowance.lowerBound / 3;
  if (arms !== "data") return horizon <= 1e5 ? Math.min(1500 * horizon ** 1.5, most) : 0;
  return isFitted(prior) && horizon <= 1e4 ? Math.min(1.5e6 * horizon, most) : 0;
}

export const boundWork = (job: Job): number => endlessBoundWork(job) + poolBoundWork(job);

export const refitsInTask = 8;

const refitsWork = (job: Job): number =>
  jobWork(job) + refitCount * (3e6 + Math.min(exactWork(job), refitEffort(job, job.replicates, true)!.exactWork));

/** The work of the parts that are a row's alone, and so without its bound. */
export function rowWork(job: Job, { own, fitInterval }: Record<RowPart, boolean>): number {
  return (own ? ownWork(job) : 0) + (fitInterval ? refitsWork(job) : 0);
}

/** Rough peak memory of an exact rate or a lower bound. */
export const tableMegabytes = ({ horizon }: Job): number => (horizon <= maxExactHorizon ? horizon / 2700 : 0);
