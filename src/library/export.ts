import { svgToPdf } from "../platform/pdf";
import { thisMachine } from "../platform/spawn-worker";
import type * as Report from "../report/export";
import { type ExportFormat, type FileFormat, fileFormats } from "../report/formats";
import { rowName } from "../report/rates";
import { WorkerPool } from "../run/pool";
import { chartDataOf } from "../run/questions";
import type { Results } from "../run/rows";
import { modulesRefusalUnless } from "../run/run";
import type { Experiment } from "../spec/experiment";
import type { ColumnRequest, TableRequest } from "../spec/presentation";
import { checkChoices } from "../spec/table";
import { advice, quoted } from "../spec/wording";
import { readOrThrow, type SpecOptions } from "./specs";

/** `columns`, `digits` and `layout` take the place of those in each experiment's `table`. */
export interface ExportOptions extends SpecOptions, Pick<TableRequest, "digits" | "layout"> {
  columns?: (string | ColumnRequest)[];
  /** For SVG, PDF or HTML: a `name` from the spec's `charts`, or a kind. */
  chart?: string;
  /** Lets a chart that plays a `module` strategy again do so. */
  allowModules?: boolean;
  /** Told of characters that a PDF's fonts lack. By default it is Node's `process.emitWarning`. */
  onWarning?(text: string): void;
}

/** What the command line writes for these results. */
export function exportResults(results: Results, format: ExportFormat, options?: ExportOptions): Promise<string>;
export function exportResults(results: Results, format: "pdf", options?: ExportOptions): Promise<Uint8Array>;
export async function exportResults(
  results: Results,
  format: FileFormat,
  options: ExportOptions = {},
): Promise<string | Uint8Array> {
  const { columns, digits, layout, chart, allowModules, onWarning = (text) => process.emitWarning(text) } = options;
  if (!Object.hasOwn(fileFormats, format)) {
    throw new RangeError(
      `${quoted(String(format))} is not a format: ${advice(String(format), Object.keys(fileFormats))}`,
    );
  }
  const rows = results.experiments.flatMap(({ rows }) => rows);
  const view = checkChoices(
    { columns, digits, layout },
    rows,
    rows.some(({ verdicts }) => verdicts.length > 0),
  );
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- it is large, so it is loaded on first use
  const { exportFile }: typeof Report = require("#report");

  // Results hold no jobs, but a definition gives them again.
  const experiments: Experiment[] = [];
  const casesOf = (index: number): Experiment["cases"] =>
    (experiments[index] ??= readOrThrow(
      `{"experiments":[${results.experiments[index].definition}]}`,
      options,
    ).experiments[0]).cases;
  const pool = new WorkerPool(thisMachine());
  const modulesRefusal = modulesRefusalUnless(allowModules);
  return exportFile(results, format, {
    view,
    chart,
    svgToPdf,
    onWarning,
    chartData(experiment, row, kind) {
      // A program may have filtered or sorted the rows.
      const name = rowName(results.experiments[experiment].rows[row]);
      const { job } = casesOf(experiment).find(({ heading }) => rowName(heading) === name)!;
      return chartDataOf(pool, job, kind, { modulesRefusal });
    },
  }).finally(() => pool.close());
}
