// The order in which a run's rows, bounds and refits are computed.
import { group, rollup } from "d3-array";
import type { Job } from "../engine/game/job";
import type { RateOrReason } from "../engine/rows/figures";
import { jobWork } from "../engine/rows/work";
import { boundKey } from "./keys";
import { moduleOf } from "./modules";
import type { Ask, WorkerPool } from "./pool";
import { ProgressMeter, type Progress } from "./progress";
import { RowWork } from "./row-work";
import type { Figures } from "./rows";
import { boundWork, ownWork, partsLeft, rowWork, tableMegabytes } from "./work";

export interface RowRequest {
  job: Job;
  /** What an earlier run gave, if that was resumable. */
  known?: Figures;
  /** Called whenever the row gains figures. */
  onFigures(figures: Figures, resumable: boolean): void;
}

export interface ScheduleOptions {
  /** On abort, the run resolves at once. */
  signal?: AbortSignal;
  /** Why modules may not be run, if so. Their rows then fail with it. */
  modulesRefusal?: string;
  /** Called as each task gets a worker. */
  onStart?(): void;
  onProgress?(progress: Progress): void;
  onLog?(text: string): void;
}

/** A row that waits long for its bound leaves its drafts in the collector's old space. */
const mostRowsBeforeBound = 50;
/** These are units of work, of which a thread does about 1e9 a second. The head start is capped, as rows that could finish wait for it. */
const [longSimulation, mostHeadStart] = [2e8, 2e9];

/**
 * The cheap figures of long simulations come first, so that a run that is stopped has them. Then
 * rows come in order, and a bound follows the first few of the rows that share it. Fits' intervals and users'
 * modules come last. Each module has fresh workers of its own, so that one that never returns costs only its own rows.
 */
export async function computeRows(pool: WorkerPool, requests: RowRequest[], options: ScheduleOptions): Promise<void> {
  const { signal, modulesRefusal, onStart, onLog } = options;
  const { threads, clock } = pool.machine;
  const meter = new ProgressMeter(clock, options.onProgress);
  const asking =
    (sandbox?: object): Ask =>
    (name, args, more) =>
      pool.ask(name, args, { signal, onStart, onLog, sandbox, ...more });
  const unfinished = requests.filter(({ known }) => !known?.finished);
  for (const { job, known } of unfinished) meter.expect(rowWork(job, partsLeft(job, known)));
  const boundOf = sharedBounds(requests, meter, asking(), signal);
  async function setBound(row: RowWork): Promise<void> {
    const bound = row.awaits("bound") && (await boundOf(row.job));
    if (bound && !signal?.aborted) row.setBound(bound);
  }
  // A row is begun only in its turn, and let go once it is finished, as a sweep may have very many.
  const begin = ({ job, known, onFigures }: RowRequest): RowWork =>
    new RowWork(job, known, (row, workDone) => {
      onFigures(row.figures, row.resumable);
      meter.advance(workDone);
    });

  /** Twice as many steps as threads are under way, so that a worker always has its next task waiting. */
  async function forEach<Item>(some: Item[], step: (item: Item) => Promise<unknown>): Promise<void> {
    let next = 0;
    const lane = async (): Promise<void> => {
      while (next < some.length && !signal?.aborted) await step(some[next++]);
    };
    await Promise.all(Array.from({ length: 2 * threads }, lane));
  }
  const computeOwn = async (row: RowWork, ask: Ask): Promise<unknown> =>
    row.awaits("own") &&
    row.computeOwn(ask, threads).catch((error: Error) => signal?.aborted || row.fail(error.message));
  const computeFitInterval = async (row: RowWork, ask: Ask): Promise<unknown> =>
    row.awaits("fitInterval") &&
    !signal?.aborted &&
    row
      .computeFitInterval(ask)
      .catch((error: Error) => signal?.aborted || row.forgoFitInterval(`A refit failed. ${error.message}`));

  async function computeModule(own: RowRequest[]): Promise<void> {
    const sandbox = {};
    await forEach(own, async (request) => {
      const row = begin(request);
      if (modulesRefusal) row.fail(modulesRefusal);
      await computeOwn(row, asking(sandbox));
      await setBound(row);
      await computeFitInterval(row, asking(sandbox));
    });
    pool.release(sandbox);
  }

  const byModule = group(unfinished, ({ job }) => moduleOf(job));
  const builtIn = byModule.get(undefined) ?? [];
  byModule.delete(undefined);
  const settings = rollup(
    builtIn,
    ({ length }) => ({ beforeBound: Math.min(length, mostRowsBeforeBound), computed: [] as RowWork[], served: false }),
    ({ job }) => boundKey(job),
  );
  const { forExact, forBound } = withHeadStart(builtIn);
  const begun = new Map(forExact.map((request) => [request, begin(request)]));
  // A row that fails here says so in its turn.
  await forEach([...begun.values()], (row) => row.computeCheap(asking()).catch(() => {}));
  await forEach(forBound, async (request) => {
    const bound = await boundOf(request.job);
    // A missing bound's reason waits for its turn, so that a row's notes are always in one order.
    if (bound.rate !== null && !signal?.aborted) begun.get(request)!.setBound(bound);
  });

  const refitted: RowWork[] = [];
  await forEach(builtIn, async (request) => {
    const row = begun.get(request) ?? begin(request);
    if (row.awaits("fitInterval")) refitted.push(row);
    await computeOwn(row, asking());
    const setting = settings.get(boundKey(row.job))!;
    setting.computed.push(row);
    // Only one lane waits for a bound, so that the others go on with rows.
    if (--setting.beforeBound > 0 || setting.served) return;
    setting.served = true;
    while (setting.computed.length > 0) await Promise.all(setting.computed.splice(0).map(setBound));
    setting.served = false;
  });
  await Promise.all([
    forEach(refitted, (row) => computeFitInterval(row, asking())),
    ...[...byModule.values()].map(computeModule),
  ]);
}

/** The first rows whose exact rates, and those whose bounds, cost little beside their simulations. */
function withHeadStart(requests: RowRequest[]): Record<"forExact" | "forBound", RowRequest[]> {
  let workLeft = mostHeadStart;
  const affords = (work: number, job: Job): boolean => {
    const isCheap = work <= Math.min(workLeft, jobWork(job) / 4);
    if (isCheap) workLeft -= work;
    return isCheap;
  };
  // The rows before a long one go too, or a table would fill from the middle.
  const forExact = requests
    .slice(0, requests.findLastIndex(({ job }) => jobWork(job) > longSimulation) + 1)
    .filter(({ job, known }) => !known && job.exact && affords(ownWork(job) - jobWork(job), job));
  const bySetting = [...group(forExact, ({ job }) => boundKey(job)).values()];
  return { forExact, forBound: bySetting.filter(([{ job }]) => affords(boundWork(job), job)).flat() };
}

/** Each bound is computed once, and not at all if a row that shares it has it already. */
function sharedBounds(
  requests: RowRequest[],
  meter: ProgressMeter,
  ask: Ask,
  signal?: AbortSignal,
): (job: Job) => Promise<RateOrReason> {
  const bounds = new Map<string, Promise<RateOrReason>>();
  for (const { job, known } of requests) {
    if (known && known.lowerBound !== null) bounds.set(boundKey(job), Promise.resolve({ rate: known.lowerBound }));
  }
  const wanted = new Map<string, Job>();
  for (const { job, known } of requests) if (partsLeft(job, known).bound) wanted.set(boundKey(job), job);
  for (const [key, job] of wanted) if (!bounds.has(key)) meter.expect(boundWork(job));

  const compute = (job: Job): Promise<RateOrReason> =>
    ask("bound", [job], { megabytes: tableMegabytes(job) })
      .catch((error: Error): RateOrReason => ({
        rate: null,
        reason: `The bound failed. ${error.message}`,
        costly: true,
      }))
      .finally(() => signal?.aborted || meter.advance(boundWork(job)));
  return (job) => {
    const key = boundKey(job);
    if (!bounds.has(key)) bounds.set(key, compute(job));
    return bounds.get(key)!;
  };
}
