// Times a little of a row, on a worker. What it cannot afford, it times at a shorter horizon and scales up.
import { soughtIn } from "../../engine/best-parameters";
import { allowance, Budget, within } from "../../engine/budget";
import { refitCount, refitRate } from "../../engine/fit/interval";
import type { Job } from "../../engine/job";
import { maxPricedHorizon } from "../../engine/limits";
import type { Plan } from "../../engine/plans/plan";
import { Random } from "../../engine/random/generator";
import { boundFigure, theoryOf } from "../../engine/row-figures";
import { planOf, soughtKeyIn, tune, type Tuning } from "../../engine/tuning";
import { isPlain, plainConditions, worldOf, type World } from "../../engine/world";
import { boundWork, hasFlatExactWork, tuningWork } from "../work";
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

/** About how many exact rates it takes to find one "best" value. */
const ratesInSearch = 45;

export function timeRow(job: Job, now: Now): RowTimes {
  const { settings, parameters } = job.strategy;
  const sought = soughtIn(parameters).length;
  // The rule that a formula's search finds plays much as CBT does.
  if (sought > 0) return timeSearch(job, { type: "cbt", settings: { target: "auto" }, parameters: {} }, sought, now);
  const key = soughtKeyIn(settings);
  if (key && hasFlatExactWork(job))
    return timeSearch(job, { ...job.strategy, settings: { ...settings, [key]: "auto" } }, 1, now);
  return timeTunable(job, now);
}

/** For a search that no shorter horizon can foretell. It goes by the exact rate of a like strategy that needs none. */
function timeSearch(job: Job, strategy: Job["strategy"], sought: number, now: Now): RowTimes {
  const { exact } = timeFigures({ ...job, ...plainConditions, strategy, arms: null, exact: true }, now);
  const tuning = exact === null ? tuningWork(job) / 1e6 : ratesInSearch ** sought * exact;
  return { ...timeTunable({ ...job, strategy }, now), tuning: Math.min(tuning, (2 * allowance.tuning) / 1e6) };
}

function timeTunable(job: Job, now: Now): RowTimes {
  const { longestTuned, tuningOf, ...times } = timeFigures(job, now);
  return { ...times, ...timeReplicates(job, now, longestTuned, tuningOf) };
}

/** The times of all but the replicates, with the tunings that were found on the way. */
interface FigureTimes extends Omit<RowTimes, keyof ReplicateTimes> {
  longestTuned: number;
  tuningOf(job: Job): Tuning | null;
}

function timeFigures(job: Job, now: Now): FigureTimes {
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
  return { tuning: tuning ?? 0, exact, variance: variance || 0, longestTuned: longest.horizon, tuningOf };
}

export function timeBound(job: Job, now: Now): number {
  if (boundWork(job) === 0) return 0;
  const shorter = atHorizon(job, job.horizon <= maxPricedHorizon ? 1000 : 30_000);
  const time = timed(now, () => boundFigure(shorter, allowance.lowerBound));
  return Math.min((time * boundWork(job)) / boundWork(shorter), (2 * allowance.lowerBound) / 1e6);
}

/** Of one refit of the prior and its tables, which the rows on that prior share. */
export function timeRefit(job: Job, now: Now): number {
  const strategy = { type: "k-failure", settings: { k: 1 }, parameters: {} };
  const simple = { ...atHorizon(job, 1000), strategy };
  const effort = { exactWork: 0, replicates: 2 };
  const plan = planOf(simple, tune(simple, new Budget(Infinity)));
  const [first, second] = [0, 1].map((refit) =>
    timed(now, () => refitRate(simple, plan, refit, new Random(refit), effort)),
  );
  // The first also pays for drawing them all.
  return first / refitCount + Math.min(first, second);
}
