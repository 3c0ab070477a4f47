import { constants } from "node:os";
import type { ChartData, ChartDataKind, NoChartData } from "../engine/rows/chart-data/kinds";
import { svgToPdf } from "../platform/pdf";
import { thisMachine } from "../platform/spawn-worker";
import { exportInPieces, exportResults } from "../report/export";
import type { FileFormat } from "../report/formats";
import { WorkerPool } from "../run/pool";
import { chartDataOf } from "../run/questions";
import { blankResult, resultsOf } from "../run/results";
import type { Results } from "../run/rows";
import { modulesRefusalUnless, runExperiments } from "../run/run";
import { located } from "../spec/locate";
import type { TableRequest } from "../spec/presentation";
import { checkChoices } from "../spec/table";
import { counted, grouped } from "../text/numbers";
import { chosen, loadSpec } from "./check";
import { failuresOf } from "./failures";
import { chartFormats } from "./format";
import { outputTo, standardOutput } from "./output";
import { ProgressBar } from "./progress";
import { printLines, printProblems } from "./terminal";

interface Options extends Pick<TableRequest, "columns" | "digits"> {
  experiment?: string;
  format: FileFormat;
  chart?: string;
  out?: string;
  threads?: number;
  allowModules?: boolean;
}

const stopped: NoChartData = { kind: "none", reason: "The run was stopped." };

export async function run(file: string, options: Options): Promise<void> {
  const { format, chart, columns, digits, threads, allowModules } = options;
  const out = options.out === "-" ? undefined : options.out;
  const spec = loadSpec(file);
  if (!spec) return;
  const experiments = chosen(spec.experiments, options.experiment, file);
  const write =
    out === undefined ? standardOutput : outputTo(out, [file, ...spec.experiments.flatMap(({ files }) => files)]);
  // A misspelt name should not come to light only after a long run.
  const cases = experiments.flatMap(({ cases }) => cases);
  const view = checkChoices(
    { columns, digits },
    cases.map(({ heading }) => heading),
    cases.some(({ printed }) => printed.length > 0),
  );
  if (chart !== undefined) {
    await exportResults(resultsOf(experiments.map(blankResult)), "html", { chart, chartData: async () => stopped });
  }

  const signal = interruption();
  const bar = new ProgressBar(process.stderr);
  const pool = new WorkerPool(thisMachine(threads));
  const results = await runExperiments(pool, experiments, {
    allowModules,
    signal,
    onProgress: (progress) => bar.show(progress),
    onLog(text) {
      bar.clear();
      printLines(text);
    },
  }).finally(() => bar.clear());
  // Only charts have more for the workers to do, and writing a large sweep needs their memory.
  if (!chartFormats.includes(format)) pool.close();

  const modulesRefusal = modulesRefusalUnless(allowModules);
  const chartData = (experiment: number, row: number, kind: ChartDataKind): Promise<ChartData | NoChartData> =>
    chartDataOf(pool, experiments[experiment].cases[row].job, kind, { modulesRefusal, signal });
  const width = out === undefined ? process.stdout.columns || undefined : undefined;
  try {
    await write(
      await exportInPieces(results, format, { chart, view, width, chartData, svgToPdf, onWarning: printLines }),
    );
  } finally {
    pool.close();
    printProblems(file, located(spec.text, failuresOf(results, experiments)));
  }
  if (signal.aborted) reportInterruption(results, signal.reason);
}

/** Aborts at the first Ctrl-C. A second finds no listener, and ends the process at once. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort(name));
  return controller.signal;
}

function reportInterruption(results: Results, signal: "SIGINT" | "SIGTERM"): void {
  const rows = results.experiments.flatMap(({ rows }) => rows);
  const finished = rows.filter(({ finished }) => finished).length;
  printLines(`Stopped with ${grouped(finished)} of ${counted(rows.length, "row")} finished.`);
  process.exitCode = 128 + constants.signals[signal];
}
