// Questions about single rows. Someone is waiting for each, so they go ahead of runs.
import type { Job } from "../engine/game/job";
import type { ChartData, ChartDataKind, NoChartData } from "../engine/rows/chart-data/kinds";
import { reasonsOf } from "../engine/rows/figures";
import type { Case } from "../spec/experiment";
import { moduleOf } from "./modules";
import type { WorkerPool } from "./pool";
import { blankFigures } from "./results";
import type { Figures } from "./rows";
import { snippetOf } from "./snippet";

/** The figures that are cheap. Nothing is simulated, and no module is run. */
export async function previewOf(pool: WorkerPool, job: Job): Promise<Figures> {
  const preview = await pool.ask("preview", [job], { priority: "preview" });
  if (!preview) return { ...blankFigures(), whyNull: { exact: "Tuning takes a while here, so it waits for a run." } };
  const { theory, exact } = preview;
  const slow = exact?.rate === null &&
    exact.costly && { exact: "The exact rate takes a while here, so it waits for a run." };
  const whyNull = { ...theory.whyNull, ...reasonsOf({ exact }), ...slow };
  return { ...blankFigures(), ...theory, exact: exact?.rate ?? null, whyNull };
}

/** JavaScript that plays a row's strategy on real arms. */
export async function codeOf(pool: WorkerPool, row: Case): Promise<string> {
  return snippetOf(row, await pool.ask("player", [row.job], { priority: "chart" }));
}

/** A failure or an abort is an answer too, with its reason. `modulesRefusal` says why a module may not be run, if so. */
export async function chartDataOf(
  pool: WorkerPool,
  job: Job,
  kind: ChartDataKind,
  { modulesRefusal, signal }: { modulesRefusal?: string; signal?: AbortSignal } = {},
): Promise<ChartData | NoChartData> {
  const sandbox = kind !== "prior" && moduleOf(job) ? {} : undefined;
  if (sandbox && modulesRefusal) return { kind: "none", reason: modulesRefusal };
  try {
    return await pool.ask("chartData", [job, kind], {
      priority: kind === "prior" ? "preview" : "chart",
      sandbox,
      signal,
    });
  } catch (error) {
    return { kind: "none", reason: signal?.aborted ? "This was stopped." : (error as Error).message };
  } finally {
    if (sandbox) pool.release(sandbox);
  }
}
