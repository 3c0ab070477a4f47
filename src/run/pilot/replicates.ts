// Times a row's replicates, at ever longer horizons.
import type { Job } from "../../engine/game/job";
import { worldOf } from "../../engine/game/world";
import { clamp } from "../../engine/numerics/rounding";
import { Random } from "../../engine/random/generator";
import { planOf, type Tuning } from "../../engine/rows/tuning";
import { replicateWork } from "../../engine/rows/work";
import { Replicates } from "../../engine/simulation/replicates";
import { emptyTally, merge } from "../../engine/simulation/tally";
import { atHorizon, timed, type Now } from "./scale";

/** In milliseconds, on one thread. */
export interface ReplicateTimes {
  replicate: number;
  /** What a thread's first replicates take beyond that, for tables that the later ones and other rows reuse. */
  setup: number;
  /** The standard deviation of a replicate's failure rate. */
  deviation: number;
}

/** In milliseconds: what one replicate may take, the least that is worth timing, and when no more are begun. */
const longestReplicate = 15;
const shortestTimed = 6;
const longestPlay = 2000;
/** Code may be as slow as at first for several rounds, while it waits for the compiler. */
const shortestPlay = 150;
/** A replicate that takes this long is the last, even if the model is in doubt. */
const longestDoubted = 150;
/** Fewer replicates than this may all be slow, as their code is not yet compiled. */
const warmUpReplicates = 100;

/** From a horizon that is sure to be cheap, up to the longest whose replicates it can afford. */
export function timeReplicates(
  job: Job,
  now: Now,
  longestTuned: number,
  tuningOf: (job: Job) => Tuning | null,
): ReplicateTimes {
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

/**
 * Early replicates pay for compiling and for tables, so it doubles their number until they no longer get quicker. The
 * time is the least mean from some round to the last, since a short round may lack the few replicates that cost most.
 */
function play(job: Job, tuning: Tuning, least: number, now: Now): Played {
  const started = now();
  const replicates = new Replicates(worldOf(job), planOf(job, tuning));
  const random = new Random(1);
  const sinceRound: { taken: number; count: number }[] = [];
  let [tally, time, settled] = [emptyTally(), Infinity, 0];
  const isEnough = (): boolean => {
    const taken = now() - started;
    return (settled >= 2 && tally.count >= least && taken >= shortestPlay) || taken > longestPlay;
  };
  for (let count = 1; time === Infinity || !isEnough(); count *= 2) {
    const taken = timed(now, () => (tally = merge(tally, replicates.tally(random, count))));
    if (taken < shortestTimed) continue;
    settled = taken / count > 0.8 * time ? settled + 1 : 0;
    sinceRound.push({ taken: 0, count: 0 });
    for (const total of sinceRound) {
      total.taken += taken;
      total.count += count;
    }
    time = Math.min(...sinceRound.map((total) => total.taken / total.count));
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
