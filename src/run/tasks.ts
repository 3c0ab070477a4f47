import { LRUCache } from "lru-cache";
import { allowance, within } from "../engine/budget";
import { boundFigure, exactFigure, theoryOf, withUnseen, type RateOrReason, type Theory } from "../engine/row-figures";
import type { ChartData, ChartDataKind, NoChartData } from "../engine/chart-data/kinds";
import { playChartData } from "../engine/chart-data/compute";
import { sketchOf } from "../engine/chart-data/prior-sketch";
import type { Job } from "../engine/job";
import { priorOf } from "../engine/priors/cache";
import { Random } from "../engine/random/generator";
import { Replicates } from "../engine/simulation/replicates";
import type { Tally } from "../engine/simulation/tally";
import { planOf, tune, tuneOrThrow, type Tuning } from "../engine/tuning";
import { worldOf } from "../engine/world";
import { seedOf } from "./keys";
import { withModule } from "./user-module";

// What a worker can be asked. Arguments and answers are plain data.

export interface Block {
  /** Tells this row from the others of its run. */
  row: number;
  seed: number[];
  index: number;
  replicates: number;
}

const recentRows = new LRUCache<number, Replicates>({ max: 16 });

export const tasks = {
  tune(job: Job): { tuning: Tuning; theory: Theory; seed: number[] } {
    const tuning = tuneOrThrow(job);
    return { tuning, theory: theoryOf(job, tuning), seed: seedOf(job, tuning) };
  },

  simulate: (job: Job, tuning: Tuning, { row, seed, index, replicates }: Block): Promise<Tally> =>
    withModule(job, (userStrategy) => {
      if (!recentRows.has(row)) recentRows.set(row, new Replicates(worldOf(job), planOf(job, tuning, userStrategy)));
      return withUnseen(recentRows.get(row)!.tally(new Random(...seed, index), replicates), job, tuning);
    }),

  exact: (job: Job, tuning: Tuning): RateOrReason => exactFigure(job, tuning, allowance.exact),

  bound: (job: Job): RateOrReason => boundFigure(job, allowance.lowerBound),

  /** Null if even tuning is not cheap. */
  preview(job: Job): { theory: Theory; exact?: RateOrReason } | null {
    const tuning = within(allowance.preview, (budget) => tune(job, budget));
    return (
      tuning && {
        theory: theoryOf(job, tuning),
        exact: job.exact ? exactFigure(job, tuning, allowance.preview) : undefined,
      }
    );
  },

  async chartData(job: Job, kind: ChartDataKind): Promise<ChartData | NoChartData> {
    if (kind === "prior") return sketchOf(priorOf(job.prior, 1));
    const tuning = tuneOrThrow(job);
    const random = new Random(...seedOf(job, tuning), 0);
    return withModule(job, (userStrategy) => playChartData(kind, job, planOf(job, tuning, userStrategy), random));
  },
};

export type Tasks = typeof tasks;
export type Request = { name: keyof Tasks; args: unknown[] };
export type Reply = { value: unknown } | { error: string } | { log: string };
