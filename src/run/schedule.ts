import { group } from "d3-array";
import { boundKey } from "./keys";
import type { ProgressMeter } from "./progress";
import { exactWork, type RowWork } from "./row-work";
import { moduleOf, modulesForbidden } from "./user-module";
import { Workers } from "./workers";

export interface Resources {
  threads: number;
  allowModules: boolean;
  meter: ProgressMeter;
  /** Lower bounds that are already known, by `boundKey`. */
  bounds: Map<string, number>;
  signal?: AbortSignal;
  onLog?(text: string): void;
}

type Step = (workers: Workers) => Promise<void>;

/**
 * Rows come first, in order, then the lower bounds, so that those hold nothing up. Users' modules come last, each on
 * fresh workers of its own, so that one that never returns costs only its own rows.
 */
export async function computeRows(rows: RowWork[], resources: Resources): Promise<void> {
  const { allowModules, signal, meter } = resources;
  const rowStep =
    (row: RowWork): Step =>
    async (workers) => {
      if (moduleOf(row.job) && !allowModules) return row.fail(modulesForbidden);
      await row.compute(workers).catch((error: Error) => signal?.aborted || row.fail(error.message));
    };
  for (const row of rows) meter.expect(row.work);

  const byModule = group(rows, ({ job }) => moduleOf(job));
  const bounded = rows.filter(({ job }) => job.exact);
  const bounds = [...group(bounded, ({ job }) => boundKey(job))];
  const builtIn = byModule.get(undefined) ?? [];
  byModule.delete(undefined);
  await take(
    [...builtIn.map(rowStep), ...bounds.map(([key, sharing]) => boundStep(key, sharing, resources))],
    resources,
  );
  const threads = Math.ceil(resources.threads / byModule.size);
  await Promise.all([...byModule.values()].map((own) => take(own.map(rowStep), { ...resources, threads })));
}

function boundStep(key: string, rows: RowWork[], { meter, bounds, signal }: Resources): Step {
  const [{ job }] = rows;
  meter.expect(exactWork(job));
  return async (workers) => {
    const bound = bounds.has(key)
      ? { rate: bounds.get(key)! }
      : await workers
          .ask("bound", [job])
          .catch((error: Error) => ({ rate: null, reason: `The lower bound failed. ${error.message}` }));
    if (signal?.aborted) return;
    for (const row of rows) row.setBound(bound);
    meter.advance(exactWork(job));
  };
}

/** Twice as many steps as threads are under way, so that a worker always has its next task waiting. */
async function take(steps: Step[], { threads, signal, onLog }: Resources): Promise<void> {
  const workers = new Workers(threads, onLog);
  const stop = (): void => workers.close();
  signal?.addEventListener("abort", stop);
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < steps.length && !signal?.aborted) await steps[next++](workers);
  };
  try {
    await Promise.all(Array.from({ length: 2 * threads }, lane));
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
