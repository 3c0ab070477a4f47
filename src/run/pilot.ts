// Times a little of a row, on a worker. What it cannot afford, it times at a shorter horizon and scales by the work model.
// No growth is ever inferred from two timings, as a busy machine would then be taken for a steep one.
import { allowance, Budget, within } from "../engine/budget";
import { keeps } from "../engine/game/conditions";
import type { Job } from "../engine/game/job";
import { worldOf } from "../engine/game/world";
import { maxPricedHorizon } from "../engine/limits";
import { Random } from "../engine/random/generator";
import { boundFigure, theoryOf } from "../engine/rows/figures";
import { refitCount, refitRate } from "../engine/rows/fit-interval";
import { planOf, tune, type Tuning } from "../engine/rows/tuning";
import { replicateWork } from "../engine/rows/work";
import { Replicates } from "../engine/simulation/replicates";
import { emptyTally, merge } from "../engine/simulation/tally";
import { endlessBoundWork, exactWork, poolBoundWork, tuningWork } from "./work";

type Now = () => number;

/** Times are in milliseconds, on one thread. */
export interface RowTimes {
  tuning: number;
  /** The exact rate with its deviation. Null if the row has none. */
  exact: number | null;
  replicate: number;
  /** What a thread's first replicates take beyond that, for tables that the later ones and other rows reuse. */
  setup: number;
  /** The standard deviation of a replicate's failure rate. */
  deviation: number;
}

/** What one tuning or exact rate may spend. */
const affordableWork = 2e8;
/** In milliseconds: what one replicate may take, and how long replicates are played at least and at most. */
const longestReplicate = 100;
const shortestPlay = 150;
const longestPlay = 1000;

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

/** Times counted work at the longest horizon that a pilot can afford, and gives that horizon too. */
function timeCounted(
  job: Job,
  now: Now,
  workOf: (job: Job) => number,
  compute: (job: Job, budget: Budget) => unknown,
): [time: number, horizon: number] {
  for (let shorter = job; ; shorter = atHorizon(job, shorter.horizon / 3)) {
    const attempt = (): number | null => within(affordableWork, (budget) => timed(now, () => compute(shorter, budget)));
    const first = attempt();
    // The first time also pays for compiling, and for tables that rows share.
    if (first !== null) return [Math.min(first, attempt()!) * (workOf(job) / workOf(shorter) || 1), shorter.horizon];
    if (shorter.horizon < 30) return [workOf(job) / 1e6, 0];
  }
}

export function timeRow(job: Job, now: Now): RowTimes {
  // Rows share the fitting of their prior, so it is left out.
  worldOf(job);
  const [tuning, longestTuned] = timeCounted(job, now, tuningWork, (shorter, budget) =>
    theoryOf(shorter, tune(shorter, budget)),
  );
  if (longestTuned === 0) return { tuning, exact: null, replicate: replicateWork(job) / 1e6, setup: 0, deviation: 0.1 };
  const tunable = atHorizon(job, longestTuned);
  return { tuning, exact: timeExact(job, tunable, now), ...timeReplicates(job, tunable, now) };
}

const tuned = (job: Job): Tuning => tune(job, new Budget(Infinity));

function timeExact(job: Job, tunable: Job, now: Now): number | null {
  if (exactWork(job) === 0 || !keeps(job, "exactRates") || !planOf(tunable, tuned(tunable)).exact) return null;
  const tunings = new Map<number, Tuning>();
  const [time] = timeCounted(tunable, now, exactWork, (shorter, budget) => {
    if (!tunings.has(shorter.horizon)) tunings.set(shorter.horizon, tuned(shorter));
    const [plan, world] = [planOf(shorter, tunings.get(shorter.horizon)!), worldOf(shorter)];
    const mean = plan.exact!(world, budget);
    plan.exactVariance?.(world, mean, budget);
  });
  return Math.min((time * exactWork(job)) / exactWork(tunable), (4 * allowance.exact) / 1e6);
}

/** It goes from a horizon that is sure to be cheap up to the longest whose replicates it can afford. */
function timeReplicates(job: Job, tunable: Job, now: Now): Omit<RowTimes, "tuning" | "exact"> {
  const longestWithin = (work: number, shorter: Job): Job =>
    shorter.horizon <= 100 || replicateWork(shorter) <= work
      ? shorter
      : longestWithin(work, atHorizon(job, shorter.horizon / 2));
  for (let played = longestWithin(2e5, tunable); ;) {
    const { replicate, setup, deviation } = play(played, now);
    const next = longestWithin(
      (replicateWork(played) * longestReplicate) / replicate,
      atHorizon(tunable, 100 * played.horizon),
    );
    if (next.horizon >= 4 * played.horizon) {
      played = next;
      continue;
    }
    const scale = replicateWork(job) / replicateWork(played);
    // On endless arms a rate steadies as the horizon grows. In a pool, the luck of the draw stays.
    const steadying = job.arms === null ? Math.sqrt(played.horizon / job.horizon) : 1;
    return { replicate: replicate * scale, setup: setup * Math.sqrt(scale), deviation: deviation * steadying };
  }
}

/** Early replicates pay for compiling and for tables, so their number doubles until they no longer get quicker. */
function play(job: Job, now: Now): Omit<RowTimes, "tuning" | "exact"> {
  const replicates = new Replicates(worldOf(job), planOf(job, tuned(job)));
  const [random, started] = [new Random(1), now()];
  let [tally, replicate, steadyRounds] = [emptyTally(), Infinity, 0];
  const isEnough = (): boolean => now() - started > (steadyRounds >= 3 ? shortestPlay : longestPlay);
  for (let count = 1; count <= 2 || !isEnough(); count *= 2) {
    const before = replicate;
    replicate = timed(now, () => (tally = merge(tally, replicates.tally(random, count)))) / count;
    steadyRounds = replicate > 0.8 * before ? steadyRounds + 1 : 0;
  }
  return {
    replicate,
    setup: Math.max(0, now() - started - tally.count * replicate),
    deviation: Math.sqrt(tally.squares / (tally.count - 1)),
  };
}

export function timeBound(job: Job, now: Now): number {
  const scaled = (workOf: (job: Job) => number, shorter: Job): number =>
    workOf(job) && (timed(now, () => boundFigure(shorter, allowance.lowerBound)) * workOf(job)) / workOf(shorter);
  const endless = atHorizon({ ...job, arms: null }, job.horizon <= maxPricedHorizon ? 1000 : 30_000);
  const pool = atHorizon(job, job.arms === "data" ? 100 : 500);
  return Math.min(scaled(endlessBoundWork, endless) + scaled(poolBoundWork, pool), (2 * allowance.lowerBound) / 1e6);
}

/** The time of one refit of the prior and its tables, which the rows on that prior share. */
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
