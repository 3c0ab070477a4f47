import { availableParallelism } from "node:os";
import { once } from "../engine/numerics/memoise";
import type { Experiment } from "../spec/experiment";
import { boundKey, cacheKey } from "./keys";
import { ProgressMeter, type Progress } from "./progress";
import { blankResult, resultsOf, rowOf } from "./results";
import { RowWork } from "./row-work";
import type { Figures, Results, Row } from "./rows";
import { computeRows } from "./schedule";
import { moduleOf } from "./user-module";

export interface RunOptions {
  /** One for each processor by default. The rows are the same for any number. */
  threads?: number;
  /** On abort, the run resolves at once with what it has. */
  signal?: AbortSignal;
  /** Whether `module` strategies may run their JavaScript. If not, their rows fail. */
  allowModules?: boolean;
  /** Finished figures by a hash of all that they depend on. A `Map` will do. */
  cache?: { get(key: string): Figures | undefined; set(key: string, figures: Figures): void };
  /** Computes every row, whatever the cache holds, and renews it. */
  afresh?: boolean;
  /** Called whenever a row gains figures. */
  onRow?(experiment: number, index: number, row: Row): void;
  onProgress?(progress: Progress): void;
  /** What modules print. */
  onLog?(text: string): void;
}

export async function runExperiments(experiments: Experiment[], options: RunOptions = {}): Promise<Results> {
  const { threads = availableParallelism(), allowModules = false, cache, afresh, signal, onLog } = options;
  if (!Number.isInteger(threads) || threads < 1)
    throw new RangeError(`threads must be a whole number from 1, not ${threads}.`);
  const results = experiments.map(blankResult);
  const meter = new ProgressMeter(options.onProgress);
  const bounds = new Map<string, number>();
  const rows: RowWork[] = [];

  experiments.forEach(({ cases }, experiment) =>
    cases.forEach((item, index) => {
      const show = (figures: Figures): void => {
        results[experiment].rows[index] = rowOf(item, figures);
        options.onRow?.(experiment, index, results[experiment].rows[index]);
      };
      // A module's code is not part of its job, so its rows are never cached.
      const store = moduleOf(item.job) ? undefined : cache;
      const key = once(() => cacheKey(item.job));
      const known = afresh ? undefined : store?.get(key());
      if (known) {
        if (known.lowerBound !== null) bounds.set(boundKey(item.job), known.lowerBound);
        return show(known);
      }
      const onChange = ({ figures }: RowWork, workDone: number): void => {
        if (figures.finished && !figures.error) store?.set(key(), figures);
        show(figures);
        meter.advance(workDone);
      };
      rows.push(new RowWork(item.job, rows.length, onChange));
    }),
  );

  await computeRows(rows, { threads, allowModules, meter, bounds, signal, onLog });
  return resultsOf(results);
}
