import { constants } from "node:os";
import { resolve } from "node:path";
import type { ChartData, ChartDataKind, NoChartData } from "../engine/rows/chart-data/kinds";
import { systemClock } from "../platform/clock";
import { filesBeside } from "../platform/files";
import { svgToPdf } from "../platform/pdf";
import { thisMachine } from "../platform/spawn-worker";
import { folderStorage } from "../platform/storage";
import { exportInPieces, exportResults } from "../report/export";
import type { FileFormat } from "../report/formats";
import { WorkerPool } from "../run/pool";
import { chartDataOf } from "../run/questions";
import { blankResult, resultsOf } from "../run/results";
import type { Results } from "../run/rows";
import { modulesRefusalUnless, runExperiments } from "../run/run";
import { keepRows, type KeptRows } from "../run/store/kept-rows";
import type { Experiment } from "../spec/experiment";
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
  store?: string;
  afresh?: boolean;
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

  const kept = await keptRows(file, experiments, options);
  const signal = interruption();
  const bar = new ProgressBar(process.stderr);
  const pool = new WorkerPool(thisMachine(threads));
  const results = await runExperiments(
    pool,
    experiments,
    {
      allowModules,
      signal,
      onProgress: (progress) => bar.show(progress),
      onLog(text) {
        bar.clear();
        printLines(text);
      },
    },
    kept,
  ).finally(() => bar.clear());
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

/** Opens the store, if there is one, and says how much of the run it spares. */
async function keptRows(file: string, experiments: Experiment[], options: Options): Promise<KeptRows | undefined> {
  if (options.store === undefined) return undefined;
  const keeping = { ...options, files: filesBeside(resolve(file)), clock: systemClock, onWarning: printLines };
  const kept = await keepRows(folderStorage(options.store), experiments, keeping);
  const rows = kept.known.flat();
  const finished = rows.filter((figures) => figures?.finished).length;
  if (finished > 0) printLines(`Took ${grouped(finished)} of ${counted(rows.length, "row")} from the store.`);
  return kept;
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
