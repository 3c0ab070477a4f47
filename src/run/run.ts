import { availableParallelism } from "node:os";
import type { Job } from "../engine/job";
import type { Experiment } from "../spec/experiment";
import { boundKey, cacheKey } from "./keys";
import { ProgressMeter, type Progress } from "./progress";
import { blankResult, resultsOf, rowOf } from "./results";
import { RowWork } from "./row-work";
import type { ExperimentResult, Figures, Results, Row } from "./rows";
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

interface Place {
  experiment: number;
  index: number;
}

export async function runExperiments(experiments: Experiment[], options: RunOptions = {}): Promise<Results> {
  const results = experiments.map(blankResult);
  await fillIn(results, experiments, options);
  return resultsOf(results);
}

/** Replaces the rows of each experiment's blank result as they gain figures. */
export async function fillIn(
  results: ExperimentResult[],
  experiments: Experiment[],
  options: RunOptions,
): Promise<void> {
  const { threads = availableParallelism(), allowModules = false, cache, afresh, signal, onLog } = options;
  if (!Number.isInteger(threads) || threads < 1)
    throw new RangeError(`threads must be a whole number from 1, not ${threads}.`);
  const meter = new ProgressMeter(options.onProgress);
  const bounds = new Map<string, number>();
  const rows: RowWork[] = [];
  const places: Place[] = [];

  // A module's code is not part of its job, so its rows are never cached.
  const storeOf = (job: Job): RunOptions["cache"] => (moduleOf(job) ? undefined : cache);
  const show = ({ experiment, index }: Place, figures: Figures): void => {
    const row = rowOf(experiments[experiment].cases[index], figures);
    results[experiment].rows[index] = row;
    options.onRow?.(experiment, index, row);
  };
  const onChange = ({ id, job, figures }: RowWork, workDone: number): void => {
    if (figures.finished && !figures.error) storeOf(job)?.set(cacheKey(job), figures);
    show(places[id], figures);
    meter.advance(workDone);
  };

  experiments.forEach(({ cases }, experiment) =>
    cases.forEach(({ job }, index) => {
      const known = afresh ? undefined : storeOf(job)?.get(cacheKey(job));
      if (known) {
        if (known.lowerBound !== null) bounds.set(boundKey(job), known.lowerBound);
        return show({ experiment, index }, known);
      }
      places.push({ experiment, index });
      rows.push(new RowWork(job, rows.length, onChange));
    }),
  );

  await computeRows(rows, { threads, allowModules, meter, bounds, signal, onLog });
}
