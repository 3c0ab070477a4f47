// How long a run will take. The work model picks a sample of its rows, and pilots time a little of each.
import { greatest, sum } from "d3-array";
import { LRUCache } from "lru-cache";
import type { Job } from "../engine/game/job";
import { clamp } from "../engine/numerics/rounding";
import { refitCount, refitEffort } from "../engine/rows/fit-interval";
import { soughtKeyIn } from "../engine/rows/tuning";
import { maxWork, replicateWork } from "../engine/rows/work";
import { strategyOf } from "../engine/strategies/catalogue";
import { leastForPrecision } from "./blocks";
import { boundKey, rowKey } from "./keys";
import { moduleOf } from "./modules";
import type { RowTimes } from "./pilot";
import type { WorkerPool } from "./pool";
import type { Figures } from "./rows";
import { sampleOf } from "./sample";
import type { Tasks } from "./tasks";
import { boundWork, partsLeft, refitsInTask, replicatesFor, rowOverhead, rowWork, tuningWork } from "./work";

export interface PlannedRow {
  job: Job;
  /** What an earlier run gave, if that was resumable. */
  known?: Figures;
}

export interface LikelyTime {
  seconds: number;
  /** The key of the spec that causes most of it, if one does. */
  cause?: string;
  /** Whether it leaves out modules, which are never run for this. */
  withoutModules: boolean;
}

/** A run of less is not worth a word. */
const longSeconds = 10;
/** The model can be several times too low, so pilots start well below that. */
const suspectWork = 3e9;
const mostRowPilots = 12;
const mostBoundPilots = 3;

type Pilot = "timeRow" | "timeBound" | "timeRefit";

/** By the model alone, which is quick. */
export function mayBeLong(planned: PlannedRow[]): boolean {
  const { rows, bounds } = workLeft(planned);
  // The model cannot know how widely a rate varies, nor how much longer rare successes make tuning.
  const unforeseen = (job: Job): number =>
    10 * tuningWork(job) + (job.precision === null ? 0 : replicatesFor(job.precision, 0.15) * replicateWork(job));
  return sum(rows, ({ job, work }) => work + unforeseen(job)) + sum(bounds, ({ work }) => work) > suspectWork;
}

export class RunTimer {
  private readonly timed = new LRUCache<string, Promise<unknown>>({ max: 1000 });

  constructor(private readonly pool: WorkerPool) {}

  /** Undefined for a short run, and once it is no longer `wanted`. */
  async likelyTime(planned: PlannedRow[], wanted = (): boolean => true): Promise<LikelyTime | undefined> {
    const { threads } = this.pool.machine;
    const { rows, bounds } = workLeft(planned);
    // In milliseconds: of all the threads together, and of the longest stretch that they cannot share.
    let [total, longest] = [0, 0];
    const byCause = new Map<string | undefined, number>();
    const add = (cause: string | undefined, time: number, count: number, ways = 1): void => {
      total += time * count;
      longest = Math.max(longest, time / ways);
      byCause.set(cause, (byCause.get(cause) ?? 0) + time * count);
    };

    for (const [{ job, known, parts }, count] of sampleOf(rows, mostRowPilots)) {
      if (!wanted()) return undefined;
      const times = await this.pilot("timeRow", job);
      if (!times) continue;
      const replicates = known?.simulated?.replicates ?? replicatesOf(job, times);
      if (replicates > 0) add("horizon", times.setup, Math.min(threads, replicates));
      if (parts.own) {
        add(undefined, rowOverhead / 1e6, count);
        add(
          soughtKeyIn(job.strategy.settings) ??
            ("parameters" in strategyOf(job.strategy.type).keys ? "parameters" : "horizon"),
          times.tuning,
          count,
        );
        add("exact", times.exact ?? 0, count);
        add(job.precision === null ? "replicates" : "precision", replicates * times.replicate, count, replicates || 1);
      }
      if (parts.fitInterval)
        add("fitInterval", refitCount * refitTime(job, times, replicates), count, refitCount / refitsInTask);
    }
    for (const [{ job }, count] of sampleOf(bounds, mostBoundPilots)) {
      if (!wanted()) return undefined;
      add("exact", (await this.pilot("timeBound", job)) ?? 0, count);
    }
    // Each thread refits a prior for itself.
    const refitted = rows.filter(({ parts }) => parts.fitInterval);
    if (refitted.length > 0) {
      const count = Math.min(refitted.length, threads * new Set(refitted.map(({ job }) => job.prior)).size);
      add("fitInterval", refitCount * ((await this.pilot("timeRefit", refitted[0].job)) ?? 0), count);
    }

    const seconds = Math.max(total / threads, longest) / 1000;
    const [cause, caused] = greatest(byCause, ([, time]) => time) ?? [undefined, 0];
    const withoutModules = planned.some(({ job, known }) => moduleOf(job) && !known?.finished);
    return seconds >= longSeconds
      ? { seconds, cause: caused > (2 / 3) * total ? cause : undefined, withoutModules }
      : undefined;
  }

  /** Undefined if it fails. Saying why is left to a run. */
  private pilot<Name extends Pilot>(name: Name, job: Job): Promise<ReturnType<Tasks[Name]> | undefined> {
    const key = `${name} ${rowKey({ ...job, replicates: 0, precision: null, seed: 0 })}`;
    if (!this.timed.has(key))
      this.timed.set(
        key,
        this.pool.ask<Pilot>(name, [job], { priority: "pilot" }).catch(() => {}),
      );
    return this.timed.get(key) as Promise<ReturnType<Tasks[Name]> | undefined>;
  }
}

interface RowLeft extends PlannedRow {
  parts: ReturnType<typeof partsLeft>;
  work: number;
}

function workLeft(planned: PlannedRow[]): { rows: RowLeft[]; bounds: { job: Job; work: number }[] } {
  const rows: RowLeft[] = [];
  const bounds = new Map<string, { job: Job; work: number }>();
  for (const { job, known } of planned) {
    const parts = partsLeft(job, known);
    const work = rowWork(job, parts);
    if (work > 0 && !moduleOf(job)) rows.push({ job, known, parts, work });
    if (parts.bound) bounds.set(boundKey(job), { job, work: boundWork(job) });
  }
  for (const { job, known } of planned) if (known && known.lowerBound !== null) bounds.delete(boundKey(job));
  return { rows, bounds: [...bounds.values()].filter(({ work }) => work > 0) };
}

function replicatesOf(job: Job, { deviation }: RowTimes): number {
  if (job.precision === null) return job.replicates;
  return clamp(replicatesFor(job.precision, deviation), leastForPrecision, maxWork / replicateWork(job));
}

/** A refit's rate is exact if that is cheap, and is otherwise simulated. */
function refitTime(job: Job, { exact, replicate }: RowTimes, rowReplicates: number): number {
  const effort = refitEffort(job, rowReplicates, exact !== null);
  if (!effort) return 0;
  return exact !== null && exact < effort.exactWork / 1e6 ? exact : effort.replicates * replicate;
}
