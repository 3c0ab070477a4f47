import { LRUCache } from "lru-cache";
import type { Job } from "../../engine/game/job";
import type { ChartData, NoChartData } from "../../engine/rows/chart-data/kinds";
import { rowKey } from "../../run/keys";
import type { WorkerPool } from "../../run/pool";
import { chartDataOf, previewOf } from "../../run/questions";
import { blankFigures } from "../../run/results";
import type { Figures } from "../../run/rows";

/** The figures that are cheap enough to show as a spec is typed. */
export interface Previews {
  figures(job: Job): Promise<Figures>;
  sketch(job: Job): Promise<ChartData | NoChartData>;
}

export function createPreviews(pool: WorkerPool): Previews {
  const known = new LRUCache<string, Promise<Figures>>({ max: 5_000 });
  return {
    figures(job) {
      const key = rowKey({ ...job, replicates: 0, precision: null, seed: 0 });
      // Saying why a row fails is left to a run.
      if (!known.has(key)) known.set(key, previewOf(pool, job).catch(blankFigures));
      return known.get(key)!;
    },
    sketch: (job) => chartDataOf(pool, job, "prior"),
  };
}
