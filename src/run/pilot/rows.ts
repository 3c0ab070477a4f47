// Times a little of a row, on a worker. What it cannot afford, it times at a shorter horizon and scales up.
import { soughtIn } from "../../engine/best-parameters";
import { allowance, Budget, within } from "../../engine/budget";
import { refitRate } from "../../engine/fit/interval";
import type { Job } from "../../engine/job";
import { maxPricedHorizon } from "../../engine/limits";
import type { Plan } from "../../engine/plans/plan";
import { Random } from "../../engine/random/generator";
import { boundFigure, theoryOf } from "../../engine/row-figures";
import { planOf, tune, type Tuning } from "../../engine/tuning";
import { isPlain, worldOf, type World } from "../../engine/world";
import { boundWork, tuningWork } from "../work";
import { affordableWork, timeCounted, Unaffordable } from "./counted";
import { timeReplicates, type ReplicateTimes } from "./replicates";
import { atHorizon, timed, type Now } from "./scale";

/** In milliseconds, on one thread. */
export interface RowTimes extends ReplicateTimes {
  tuning: number;
  /** Null if the row has no exact rate. */
  exact: number | null;
  /** Of its exact standard deviation. */
  variance: number;
}

export function timeRow(job: Job, now: Now): RowTimes {
  if (soughtIn(job.strategy.parameters).length > 0) {
    // The search is too long for a pilot at any horizon. The rule that it finds plays much as CBT does.
    const strategy = { type: "cbt", settings: { target: "auto" }, parameters: {} };
    return { ...timeRow({ ...job, strategy }, now), tuning: tuningWork(job) / 1e6 };
  }
  // Rows share the fitting of their prior, so it is left out.
  worldOf(job);
  const tunings = new Map<number, Tuning>();
  const tuning = timeCounted(job, now, allowance.tuning, (shorter, budget) => {
    const tuned = tune(shorter, budget);
    theoryOf(shorter, tuned);
    tunings.set(shorter.horizon, tuned);
  });
  const tuningOf = (shorter: Job): Tuning | null =>
    tunings.get(shorter.horizon) ?? within(affordableWork, (budget) => tune(shorter, budget));
  const longest = atHorizon(job, Math.max(...tunings.keys()));
  const plan = job.exact && job.arms === null && isPlain(job) ? planOf(longest, tuningOf(longest)!) : undefined;
  const timeExact = (compute: (plan: Plan, world: World, budget: Budget) => unknown): number | null =>
    timeCounted(job, now, allowance.exact, (shorter, budget) => {
      const tuned = tuningOf(shorter);
      if (!tuned) throw new Unaffordable();
      compute(planOf(shorter, tuned), worldOf(shorter), budget);
    });
  const exact = plan?.exact ? timeExact((plan, world, budget) => plan.exact!(world, budget)) : null;
  // Its cost does not depend on the mean that it is given.
  const variance =
    exact !== null && plan!.exactVariance && timeExact((plan, world, budget) => plan.exactVariance?.(world, 0, budget));
  return {
    tuning: tuning ?? 0,
    exact,
    variance: variance || 0,
    ...timeReplicates(job, now, longest.horizon, tuningOf),
  };
}

export function timeBound(job: Job, now: Now): number {
  if (boundWork(job) === 0) return 0;
  const shorter = atHorizon(job, job.horizon <= maxPricedHorizon ? 1000 : 30_000);
  const time = timed(now, () => boundFigure(shorter, allowance.lowerBound));
  return Math.min((time * boundWork(job)) / boundWork(shorter), allowance.lowerBound / 1e6);
}

/** Of one refit of the prior and its tables, which the rows on that prior share. */
export function timeRefit(job: Job, now: Now): number {
  const strategy = { type: "k-failure", settings: { k: 1 }, parameters: {} };
  const simple = { ...atHorizon(job, 1000), strategy, exact: false };
  if (!worldOf(simple).prior.distribution.refit) return 0;
  const plan = planOf(simple, tune(simple, new Budget(Infinity)));
  // The first also pays for compiling.
  return Math.min(...[0, 1].map((refit) => timed(now, () => refitRate(simple, plan, refit, new Random(refit), 2))));
}
