import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { filesBeside } from "../platform/files";
import { svgToPdf } from "../platform/pdf";
import { exportArms } from "../report/arms/export";
import type { FileFormat } from "../report/formats";
import { armsReportOf, type ArmsSource, armsSourceOf } from "../run/arms";
import type { Experiment } from "../spec/experiment";
import { readData } from "../spec/spec-for-data";
import { oneOf } from "../spec/wording";
import { chosen, loadSpec } from "./check";
import { outputTo, standardOutput } from "./output";
import { printLines } from "./terminal";

interface Options {
  experiment?: string;
  next?: number;
  format: FileFormat;
  out?: string;
}

export async function arms(file: string, { experiment, next, format, ...options }: Options): Promise<void> {
  const out = options.out === "-" ? undefined : options.out;
  const experiments = /\.jsonc?$/i.test(file) ? loadSpec(file)?.experiments : [loadData(file)];
  if (!experiments) return;
  const source = onlySourceIn(chosen(experiments, experiment, file), file);
  const write =
    out === undefined ? standardOutput : outputTo(out, [file, ...experiments.flatMap(({ files }) => files)]);
  const report = armsReportOf(source, next ?? source.batch);
  if (format === "pdf") {
    const { bytes, warning } = await svgToPdf(exportArms(report, "svg"));
    if (warning) printLines(warning);
    return write(bytes);
  }
  // These formats have no place for what was left out of the file.
  if (format === "json" || format === "csv") report.notes.forEach(printLines);
  const text = exportArms(report, format, { width: (out === undefined && process.stdout.columns) || undefined });
  await write(() => [text]);
}

function loadData(file: string): Experiment {
  if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
  const name = basename(file);
  const { experiments, problems } = readData({ file: name }, filesBeside(resolve(file)));
  if (problems.length === 0) return { ...experiments[0], name };
  const messages = problems.map(({ message }) => message);
  const needsKeys = problems.some(({ fix }) => fix) || messages.some((message) => message.includes("`columns`"));
  const spec = `{ "experiments": [{ "prior": { "type": "data", "file": ${JSON.stringify(name)}, KEYS }, "horizon": 1000, "strategies": ["gittins"] }] }`;
  const advice = needsKeys
    ? [
        "Those keys belong to a spec's `data` prior. Save this beside the file as a .bandit.json, with them for KEYS, and give it to this command:",
        spec,
      ]
    : [];
  throw new Error([...messages, ...advice].join("\n"));
}

/** Several experiments on the same arms have one report. */
function onlySourceIn(experiments: Experiment[], file: string): ArmsSource {
  const sources = experiments.flatMap((experiment) => armsSourceOf(experiment) ?? []);
  if (sources.length === 0) {
    throw new Error(`${file} has no counts of arms. The report needs a \`data\` prior that gives each arm's trials.`);
  }
  const contentsOf = ({ data, armNames }: ArmsSource): string => JSON.stringify([data, armNames]);
  if (sources.length === 1 || new Set(sources.map(contentsOf)).size === 1) return sources[0];
  throw new Error(`${file} has several sets of arms. Give --experiment ${oneOf(sources.map(({ name }) => name))}.`);
}
