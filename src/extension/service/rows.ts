// What the panel asks about one row of the experiment on show.
import type { ChartData, ChartDataKind, NoChartData } from "../../engine/chart-data/kinds";
import { Consultant } from "../../run/consultant";
import type { Span } from "../../spec/experiment";
import { readSpec } from "../../spec/read";
import type { LastRun } from "./notebook";
import type { SpecFile } from "./spec-file";

const consultant = new Consultant();
let pending = new AbortController();

/** A user's module may never return, so chart data is dropped as soon as nobody waits for it. */
export function dropChartData(): void {
  pending.abort(new Error("This was cancelled. Run the experiment to see it."));
  pending = new AbortController();
}

export async function chartDataInto(
  file: SpecFile,
  last: LastRun,
  row: number,
  kind: ChartDataKind,
): Promise<ChartData | NoChartData> {
  const unchanged = file.filesMatch(last.stamps);
  // The store keeps no jobs, but a result's definition gives them again.
  if (unchanged)
    last.cases ??= readSpec(`{"experiments":[${last.result.definition}]}`, file.files).experiments[0].cases;
  const job = last.cases?.[row]?.job;
  if (!job) return { kind: "none", reason: "A file that this experiment reads has changed. Run it again." };

  // Only the very code that the user chose to run in this window is run again, and only if it came to an end.
  const allowModules = unchanged && last.allowModules && last.result.rows[row].finished;
  return consultant
    .chartData(job, kind, { allowModules, signal: pending.signal })
    .catch((error: Error) => ({ kind: "none", reason: error.message }));
}

/** Where a row's prior or strategy is written now, or failing that its experiment. */
export function sourceOfRow(
  file: SpecFile,
  name: string,
  last: LastRun,
  row: number,
  part: "prior" | "strategy",
): Span | undefined {
  const experiment = file.spec.experiments.find((experiment) => experiment.name === name);
  const label = part === "prior" ? "prior" : "series";
  const wanted = last.result.rows[row]?.[label];
  return experiment?.cases.find(({ heading }) => heading[label] === wanted)?.source[part] ?? experiment?.span;
}
