import { availableParallelism } from "node:os";
import type { Experiment } from "../spec/experiment";
import { boundKey, cacheKey } from "./keys";
import { ProgressMeter, type Progress } from "./progress";
import { blankResult, resultsOf, rowOf } from "./results";
import { RowWork } from "./row-work";
import type { Figures, Results, Row } from "./rows";
import { computeRows } from "./schedule";
import { moduleOf } from "./user-module";

export { blankResult, resultsOf };

export interface RunOptions {
  /** One for each processor by default. The rows are the same for any number. */
  threads?: number;
  /** On abort, the run resolves at once with what it has. */
  signal?: AbortSignal;
  /** Whether `module` strategies may run their JavaScript. If not, their rows fail. */
  allowModules?: boolean;
  /** Finished figures by a hash of all that they depend on. A `Map` will do. */
  cache?: { get(key: string): Figures | undefined; set(key: string, figures: Figures): void };
  /** Called whenever a row gains figures. */
  onRow?(experiment: number, index: number, row: Row): void;
  onProgress?(progress: Progress): void;
  /** What modules print. */
  onLog?(text: string): void;
}

export async function runExperiments(experiments: Experiment[], options: RunOptions = {}): Promise<Results> {
  const { threads = availableParallelism(), allowModules = false, cache, signal, onLog } = options;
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
      const key = cache && !moduleOf(item.job) ? cacheKey(item.job) : undefined;
      const known = key && cache?.get(key);
      if (known) {
        if (known.lowerBound !== null) bounds.set(boundKey(item.job), known.lowerBound);
        return show(known);
      }
      const onChange = ({ figures }: RowWork, workDone: number): void => {
        if (key && figures.finished && !figures.error) cache?.set(key, figures);
        show(figures);
        meter.advance(workDone);
      };
      rows.push(new RowWork(item.job, rows.length, onChange));
    }),
  );

  await computeRows(rows, { threads, allowModules, meter, bounds, signal, onLog });
  return resultsOf(results);
}
