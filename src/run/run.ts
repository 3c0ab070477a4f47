import type { Case, Experiment } from "../spec/experiment";
import type { WorkerPool } from "./pool";
import type { Progress } from "./progress";
import { blankFigures, resultOf, resultsOf, rowOf } from "./results";
import type { Figures, Results, Row } from "./rows";
import { computeRows, type RowRequest } from "./schedule";
import type { KeptRows } from "./store/kept-rows";

export interface RunOptions {
  /** One for each processor by default. The rows are the same for any number. */
  threads?: number;
  /** On abort, the run resolves at once with what it has. */
  signal?: AbortSignal;
  /** Whether `module` strategies may run their JavaScript. If not, their rows fail. */
  allowModules?: boolean;
  /** A folder in which rows are kept as they finish, and looked up. It is made if it is not there. */
  store?: string;
  /** The same store, in memory. Hand one `Map` to several runs. What it holds is not for reading. */
  cache?: Map<string, string>;
  /** Computes every row, whatever the store holds, and renews it. */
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
  options: Omit<RunOptions, "store" | "cache" | "afresh">,
  kept?: KeptRows,
): Promise<Results> {
  const { allowModules, signal, onRow, onProgress, onLog } = options;
  // A row is made only once, as each draft of a large sweep's would stay in memory for long.
  const finished = experiments.map(({ cases }) => new Array<Row | undefined>(cases.length));
  const unfinished = new Map<Case, Figures>();
  const requests = experiments.flatMap(({ cases }, experiment) =>
    cases.map((row, index): RowRequest => {
      const onFigures = (figures: Figures, resumable: boolean): void => {
        if (resumable) kept?.keep(experiment, index, figures);
        if (figures.finished) {
          finished[experiment][index] = rowOf(row, figures);
          unfinished.delete(row);
        } else unfinished.set(row, figures);
        onRow?.(experiment, index, finished[experiment][index] ?? rowOf(row, figures));
      };
      const known = kept?.known[experiment][index];
      if (known) onFigures(known, false);
      return { job: row.job, known, onFigures };
    }),
  );
  const modulesRefusal = modulesRefusalUnless(allowModules);
  await computeRows(pool, requests, { signal, modulesRefusal, onProgress, onLog }).finally(() => kept?.close());
  const rowsOf = ({ cases }: Experiment, place: number): Row[] =>
    cases.map((row, index) => finished[place][index] ?? rowOf(row, unfinished.get(row) ?? blankFigures()));
  return resultsOf(experiments.map((experiment, place) => resultOf(experiment, rowsOf(experiment, place))));
}
