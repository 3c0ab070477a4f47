// What a worker can be asked. Arguments and answers are plain data.
import { LRUCache } from "lru-cache";
import { assess } from "../engine/arms/assessment";
import { allowance, within } from "../engine/budget";
import type { Job } from "../engine/game/job";
import { worldOf } from "../engine/game/world";
import { priorOf } from "../engine/priors/cache";
import { Random } from "../engine/random/generator";
import { playChartData } from "../engine/rows/chart-data/compute";
import type { ChartData, ChartDataKind, NoChartData } from "../engine/rows/chart-data/kinds";
import { sketchOf } from "../engine/rows/chart-data/prior-sketch";
import {
  boundFigure,
  exactFigure,
  exactFigures,
  theoryOf,
  type RateOrReason,
  type Theory,
} from "../engine/rows/figures";
import { refitRate, type RefitEffort, type RefitRate } from "../engine/rows/fit-interval";
import { planOf, tune, tuneOrThrow, type Tuning } from "../engine/rows/tuning";
import { withUnseen } from "../engine/rows/unseen";
import { Replicates } from "../engine/simulation/replicates";
import type { Tally } from "../engine/simulation/tally";
import type { Plan } from "../engine/strategies/plan";
import type { UserStrategy } from "../engine/strategies/user-strategy";
import type { Block } from "./blocks";
import type { Clock } from "./clock";
import { armSeedOf, rowKey, seedOf } from "./keys";
import { moduleOf } from "./modules";
import { timeBound, timeRefit, timeRow, type RowTimes } from "./pilot";
import { tunedPlayerOf, type TunedPlayer } from "./snippet";

export interface TunedRow {
  /** Its `rowKey`. A worker outlives a run, so nothing less tells one row from another. */
  key: string;
  tuning: Tuning;
  seed: number[];
}

export interface Tasks {
  tune(job: Job): TunedRow & { theory: Theory };
  simulate(job: Job, row: TunedRow, block: Block): Promise<Tally>;
  exact(job: Job, tuning: Tuning): ReturnType<typeof exactFigures>;
  bound(job: Job): RateOrReason;
  refit(job: Job, row: TunedRow, refits: number[], effort: RefitEffort): Promise<RefitRate[]>;
  /** Null if even tuning is not cheap. */
  preview(job: Job): { theory: Theory; exact?: RateOrReason } | null;
  chartData(job: Job, kind: ChartDataKind): Promise<ChartData | NoChartData>;
  /** These pilots give milliseconds, and take no module. */
  timeRow(job: Job): RowTimes;
  timeBound(job: Job): number;
  timeRefit(job: Job): number;
  player(job: Job): TunedPlayer;
  assess: typeof assess;
}

export type WithModule = <T>(path: string, use: (userStrategy: UserStrategy) => T) => Promise<T>;

export function createTasks(withModule: WithModule, now: Clock["now"]): Tasks {
  const recentRows = new LRUCache<string, Replicates>({ max: 16 });

  async function playing<T>(job: Job, tuning: Tuning, play: (plan: () => Plan) => T): Promise<T> {
    const module = moduleOf(job);
    if (!module) return play(() => planOf(job, tuning));
    return withModule(module, (userStrategy) => play(() => planOf(job, tuning, userStrategy)));
  }

  return {
    tune(job) {
      const tuning = tuneOrThrow(job);
      return { key: rowKey(job), tuning, seed: seedOf(job, tuning), theory: theoryOf(job, tuning) };
    },

    simulate: (job, { key, tuning, seed }, { index, first, replicates }) =>
      playing(job, tuning, (plan) => {
        if (!recentRows.has(key)) recentRows.set(key, new Replicates(worldOf(job), plan(), armSeedOf(job)));
        return withUnseen(recentRows.get(key)!.tally(new Random(...seed, index), replicates, first), job, tuning);
      }),

    exact: exactFigures,

    bound: (job) => boundFigure(job, allowance.lowerBound),

    refit: (job, { tuning, seed }, refits, effort) =>
      // In a refit's world, the fit itself is only what the strategy assumes.
      playing({ ...job, assumedPrior: job.assumedPrior ?? job.prior }, tuning, (makePlan) => {
        const plan = makePlan();
        return refits.map((refit) => refitRate(job, plan, refit, new Random(...seed, -1 - refit), effort));
      }),

    preview(job) {
      const tuning = within(allowance.preview, (budget) => tune(job, budget));
      if (!tuning) return null;
      return {
        theory: theoryOf(job, tuning),
        exact: job.exact ? exactFigure(job, tuning, allowance.preview) : undefined,
      };
    },

    player: tunedPlayerOf,

    assess,

    async chartData(job, kind) {
      if (kind === "prior") return sketchOf(priorOf(job.prior, 1));
      const tuning = tuneOrThrow(job);
      return playing(job, tuning, (plan) => playChartData(kind, job, plan(), new Random(...seedOf(job, tuning), 0)));
    },

    timeRow: (job) => timeRow(job, now),
    timeBound: (job) => timeBound(job, now),
    timeRefit: (job) => timeRefit(job, now),
  };
}
