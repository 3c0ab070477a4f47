import type { ChartData, ChartDataKind, NoChartData } from "../engine/chart-data/kinds";
import type { Job } from "../engine/job";
import { blankFigures } from "./results";
import type { Figures } from "./rows";
import { moduleOf, modulesForbidden } from "./user-module";
import { Workers } from "./workers";

/** Answers questions about single rows on workers of its own, so that they never queue behind a run. */
export class Consultant {
  private readonly previews = new Workers(1);
  private readonly chartDataSets = new Workers(1);
  private readonly forModules = new Set<Workers>();

  /** The figures that are cheap. Nothing is simulated, and no module is run. */
  async preview(job: Job, signal?: AbortSignal): Promise<Figures> {
    const preview = await this.previews.ask("preview", [job], signal);
    if (!preview) return { ...blankFigures(), notes: ["Tuning this strategy takes a while, so it waits for a run."] };
    const { theory, exact } = preview;
    return { ...blankFigures(), ...theory, exact: exact?.rate ?? null, notes: exact?.reason ? [exact.reason] : [] };
  }

  async chartData(
    job: Job,
    kind: ChartDataKind,
    { allowModules = false, signal }: { allowModules?: boolean; signal?: AbortSignal } = {},
  ): Promise<ChartData | NoChartData> {
    const runsModule = kind !== "prior" && moduleOf(job);
    if (runsModule && !allowModules) return { kind: "none", reason: modulesForbidden };
    const workers = runsModule ? new Workers(1) : this.chartDataSets;
    if (runsModule) this.forModules.add(workers);
    try {
      return await workers.ask("chartData", [job, kind], signal);
    } catch (error) {
      signal?.throwIfAborted();
      return { kind: "none", reason: (error as Error).message };
    } finally {
      if (this.forModules.delete(workers)) workers.close();
    }
  }

  dispose(): void {
    for (const workers of [this.previews, this.chartDataSets, ...this.forModules]) workers.close();
  }
}
