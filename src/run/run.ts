import { version } from "../../package.json";
import type { Case, Experiment } from "../spec/experiment";
import { rowKey } from "./keys";
import { moduleOf } from "./modules";
import type { WorkerPool } from "./pool";
import type { Progress } from "./progress";
import { blankFigures, resultOf, resultsOf, rowOf } from "./results";
import type { Figures, Results, Row } from "./rows";
import { computeRows, type RowRequest } from "./schedule";

export interface RunOptions {
  /** One for each processor by default. The rows are the same for any number. */
  threads?: number;
  /** On abort, the run resolves at once with what it has. */
  signal?: AbortSignal;
  /** Whether `module` strategies may run their JavaScript. If not, their rows fail. */
  allowModules?: boolean;
  /** Rows' figures by a hash of all that they depend on. A `Map` will do. */
  cache?: { get(key: string): Figures | undefined; set(key: string, figures: Figures): void };
  /** Computes every row, whatever the cache holds, and renews it. */
  afresh?: boolean;
  /** Called whenever a row gains figures. */
  onRow?(experiment: number, index: number, row: Row): void;
  onProgress?(progress: Progress): void;
  /** What modules print. */
  onLog?(text: string): void;
}

export const modulesRefusalUnless = (allowModules: boolean | undefined): string | undefined =>
  allowModules
    ? undefined
    : "This strategy runs JavaScript, so it needs --allow-modules on the command line, or allowModules in the library.";

export async function runExperiments(
  pool: WorkerPool,
  experiments: Experiment[],
  options: RunOptions,
): Promise<Results> {
  const { allowModules, afresh, signal, onRow, onProgress, onLog } = options;
  // A row is made only once, as each draft of a large sweep's would stay in memory for long.
  const finished = experiments.map(({ cases }) => new Array<Row | undefined>(cases.length));
  const unfinished = new Map<Case, Figures>();
  const requests = experiments.flatMap(({ cases }, experiment) =>
    cases.map((row, index): RowRequest => {
      // A module's code is not part of its job, so its rows are never cached.
      const cache = moduleOf(row.job) ? undefined : options.cache;
      const key = cache ? `${version} ${rowKey(row.job)}` : "";
      const onFigures = (figures: Figures, resumable: boolean): void => {
        if (resumable) cache?.set(key, figures);
        if (figures.finished) {
          finished[experiment][index] = rowOf(row, figures);
          unfinished.delete(row);
        } else unfinished.set(row, figures);
        onRow?.(experiment, index, finished[experiment][index] ?? rowOf(row, figures));
      };
      const known = afresh ? undefined : cache?.get(key);
      if (known) onFigures(known, false);
      return { job: row.job, known, onFigures };
    }),
  );
  await computeRows(pool, requests, { signal, modulesRefusal: modulesRefusalUnless(allowModules), onProgress, onLog });
  const rowsOf = ({ cases }: Experiment, place: number): Row[] =>
    cases.map((row, index) => finished[place][index] ?? rowOf(row, unfinished.get(row) ?? blankFigures()));
  return resultsOf(experiments.map((experiment, place) => resultOf(experiment, rowsOf(experiment, place))));
}
