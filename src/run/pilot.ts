// Times a little of a row, on a worker. What it cannot afford, it times at a shorter horizon and scales up.
import { soughtIn } from "../engine/best-parameters";
import { allowance, Budget, TooCostly, within } from "../engine/budget";
import { replicateWork } from "../engine/faults";
import { refitRate } from "../engine/fit/interval";
import type { Job } from "../engine/job";
import { maxPricedHorizon } from "../engine/limits";
import { clamp } from "../engine/numerics/rounding";
import type { Plan } from "../engine/plans/plan";
import { Random } from "../engine/random/generator";
import { boundFigure, theoryOf } from "../engine/row-figures";
import { Replicates } from "../engine/simulation/replicates";
import { emptyTally, merge } from "../engine/simulation/tally";
import { planOf, tune, type Tuning } from "../engine/tuning";
import { isPlain, worldOf, type World } from "../engine/world";
import { boundWork, hasFlatExactWork, tuningWork } from "./work";

/** In milliseconds, on one thread. */
export interface RowTimes {
  tuning: number;
  /** Null if the row has no exact rate. */
  exact: number | null;
  /** Of its exact standard deviation. */
  variance: number;
  replicate: number;
  /** What a thread's first replicates take beyond that, for tables that the later ones and other rows reuse. */
  setup: number;
  /** The standard deviation of a replicate's failure rate. */
  deviation: number;
}

type Now = () => number;

/** In milliseconds: what one replicate may take, the least that is worth timing, and when no more are begun. */
const longestReplicate = 15;
const shortestTimed = 6;
const longestPlay = 2000;
/** A replicate that takes this long is the last, even if the model is in doubt. */
const longestDoubted = 150;
/** Fewer replicates than this may all be slow, as their code is not yet compiled. */
const warmUpReplicates = 100;
/** What one tuning or exact rate may spend. */
const affordableWork = 6e7;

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

function timed(now: Now, work: () => unknown): number {
  const started = now();
  work();
  return now() - started;
}

/** The job itself, if its horizon is no longer. */
function atHorizon(job: Job, most: number): Job {
  if (job.horizon <= most) return job;
  const horizon = Math.ceil(most);
  const { assumedHorizon: told } = job;
  return {
    ...job,
    horizon,
    assumedHorizon: typeof told === "number" ? Math.ceil((told * horizon) / job.horizon) : told,
  };
}

class Unaffordable extends Error {}

/** It refuses what a run's budget would, but breaks off long before that is spent. */
class PilotBudget extends Budget {
  spent = 0;
  /** Without the charge at which it broke off, whose work may not have been begun. */
  done = 0;

  override spend(work: number): void {
    super.spend(work);
    if ((this.spent += work) > affordableWork) throw new Unaffordable();
    this.done = this.spent;
  }
}

interface Attempt {
  horizon: number;
  time: number;
  work: number;
  done: number;
  error?: Error;
}

/** Of work that spends from a budget. Its count at shorter horizons gives the power by which it grows. */
function timeCounted(job: Job, now: Now, allowed: number, compute: (job: Job, budget: Budget) => void): number | null {
  const attempt = (horizon: number): Attempt => {
    const [budget, started] = [new PilotBudget(allowed), now()];
    let error: Error | undefined;
    try {
      compute(atHorizon(job, horizon), budget);
    } catch (thrown) {
      if (!(thrown instanceof TooCostly || thrown instanceof Unaffordable)) throw thrown;
      error = thrown;
    }
    return { horizon, time: now() - started, work: Math.max(1, budget.spent), done: budget.done, error };
  };
  const whole = attempt(job.horizon);
  // The first time pays for compiling, and for tables that rows share.
  if (!whole.error) return Math.min(whole.time, attempt(job.horizon).time);

  let [last, power] = [attempt(Math.min(50, job.horizon / 2)), 2];
  while (!last.error && 3 * last.horizon < job.horizon && last.work * 3 ** power < 2 * affordableWork) {
    const next = attempt(3 * last.horizon);
    if (next.error) break;
    [last, power] = [next, clamp(Math.log(next.work / last.work) / Math.log(3), 1, 3)];
  }
  if (whole.error instanceof TooCostly) return null;
  // Shorter horizons take another method, so they say nothing of this one, which needs a few seconds at most.
  if (hasFlatExactWork(job)) return 10 * whole.time;
  const work = clamp(last.work * (job.horizon / last.horizon) ** power, whole.work, allowed);
  // The quicker pace is the one that paid less for compiling.
  const time = Math.min(last.time, attempt(last.horizon).time);
  const pace = Math.min(time / last.work, whole.done > affordableWork / 2 ? whole.time / whole.done : Infinity);
  return work * pace;
}

/** From a horizon that is sure to be cheap, up to the longest whose replicates it can afford. */
function timeReplicates(
  job: Job,
  now: Now,
  longestTuned: number,
  tuningOf: (job: Job) => Tuning | null,
): Pick<RowTimes, "replicate" | "setup" | "deviation"> {
  /** The longest horizon at which the model expects no more than this work. */
  const horizonFor = (work: number, horizon = longestTuned): number =>
    horizon <= 100 || replicateWork(atHorizon(job, horizon)) <= work ? horizon : horizonFor(work, horizon / 2);
  const playAt = (horizon: number, least: number): Played => {
    const shorter = atHorizon(job, horizon);
    return play(shorter, tuningOf(shorter)!, least, now);
  };
  const started = now();
  const first = playAt(horizonFor(2e5), warmUpReplicates);
  let [before, last] = [first, first];
  while (last.horizon < longestTuned) {
    // Where tables take most of the time, or it has grown far less than the model says, the model is no guide.
    const doubtful = last === first || last.mostlySetup || excessOf(before, last) < 0.5;
    const checks = doubtful && last.time < longestDoubted && now() - started < 2.5 * longestPlay;
    const next = Math.max(horizonFor((last.work * longestReplicate) / last.time), checks ? 16 * last.horizon : 0);
    if (next < 1.5 * last.horizon) break;
    [before, last] = [last, playAt(Math.min(next, longestTuned), 1)];
  }

  // A deviation falls with the horizon no faster than 1/n.
  const fall = last.deviation > 0 && last !== first ? Math.log(first.deviation / last.deviation) : undefined;
  const power = fall === undefined ? 0.5 : clamp(fall / Math.log(last.horizon / first.horizon), 0, 1);
  return {
    replicate: last.time * growthOf(job, before, last),
    // Tables grow more slowly than the replicates that use them.
    setup: last.setup * Math.sqrt(replicateWork(job) / last.work),
    deviation: (last.deviation || first.deviation) * (last.horizon / job.horizon) ** power,
  };
}

/** How many times more the time grew than the model says. */
const excessOf = (before: Played, last: Played): number => last.time / last.work / (before.time / before.work);

/**
 * From the last horizon played to the job's. An excess is taken to go on, the more fully the longer the step that showed
 * it, since it may be noise. Nothing outgrows the horizon itself, unless the model does.
 */
function growthOf(job: Job, before: Played, last: Played): number {
  const [modelled, longer] = [replicateWork(job) / last.work, job.horizon / last.horizon];
  const power = Math.log(excessOf(before, last)) / (1 + Math.log(last.horizon / before.horizon));
  return Math.max(modelled, Math.min(longer, modelled * longer ** power));
}

interface Played {
  horizon: number;
  /** Of one replicate: what it took, and what the model expects. */
  time: number;
  work: number;
  setup: number;
  mostlySetup: boolean;
  deviation: number;
}

/** Early replicates pay for compiling and for tables, so it doubles their number until they no longer get quicker. */
function play(job: Job, tuning: Tuning, least: number, now: Now): Played {
  const started = now();
  const replicates = new Replicates(worldOf(job), planOf(job, tuning));
  const random = new Random(1);
  let [tally, time, settled] = [emptyTally(), Infinity, 0];
  const isEnough = (): boolean => (settled >= 2 && tally.count >= least) || now() - started > longestPlay;
  for (let count = 1; time === Infinity || !isEnough(); count *= 2) {
    const taken = timed(now, () => (tally = merge(tally, replicates.tally(random, count))));
    if (taken < shortestTimed) continue;
    settled = taken / count > 0.8 * time ? settled + 1 : 0;
    time = Math.min(time, taken / count);
  }
  const deviation = Math.sqrt(tally.squares / Math.max(1, tally.count - 1));
  const setup = now() - started - tally.count * time;
  return {
    horizon: job.horizon,
    time,
    work: replicateWork(job),
    setup,
    mostlySetup: setup > tally.count * time,
    deviation,
  };
}
