// What an experiment means, apart from how it is written. Its result is found by that.
import type { Job } from "../../engine/game/job";
import { memoise, perObject } from "../../engine/numerics/memoise";
import { sha256 } from "../hash";
import { rowKey } from "../keys";
import { filesOfModule } from "../module-files";
import { moduleOf } from "../modules";
import type { ExperimentResult, PrintedCheck } from "../rows";
import type { Case, Experiment, Files } from "../../spec/experiment";
import { limits } from "../../spec/limits";
import { readSpec } from "../../spec/read";
import { decodeText } from "../../text/decode";

/** All of a result but its figures: what it is called, and which row goes where. It is plain data. */
export interface ResultOutline extends Omit<ExperimentResult, "rows"> {
  /** A hash of its rows' keys and of the contents of its files. Names, order, written defaults and paths do not count. */
  meaning: string;
  rows: OutlineRow[];
}

export interface OutlineRow extends Pick<Case, "heading" | "printed" | "notes"> {
  key: string;
  /** Checks against print are kept only where the printed figures are no longer to be had. */
  verdicts?: PrintedCheck[];
}

/** An experiment that has no problem. */
export interface Runnable {
  outline: ResultOutline;
  /** There is a job and a case for each row. */
  jobs: Job[];
  cases: Case[];
  /** The paths of all the files that it reads. */
  paths: string[];
  /** The paths of its modules, and of the files that those name. */
  moduleFiles: string[];
  /** All that it was made from. While that is the same, it is not made again. */
  madeFrom: string;
}

// A file is hashed as text, so that it reads the same from the editor as it will once it is saved.
const contentsHash = perObject((bytes: Uint8Array) => sha256(decodeText(bytes), "base64url"));

export function runnableOf(experiment: Experiment, files: Files, known: Runnable[] = []): Runnable {
  const { name, definition, seed, measure, charts, table, cases } = experiment;
  const moduleFiles: string[] = [];
  const moduleHash = memoise((path: string) => {
    const found = filesOfModule(path, files);
    moduleFiles.push(...found.keys());
    return sha256([...found.values()].map(contentsHash).join(), "base64url");
  });
  const modules = [...new Set(cases.flatMap(({ job }) => moduleOf(job) ?? []))].map(moduleHash);
  const contents = experiment.files.map((path) => contentsHash(files.read(path, limits.fileBytes.most)));
  const madeFrom = JSON.stringify([name, definition, experiment.files, contents, modules]);
  const same = known.find((runnable) => runnable.madeFrom === madeFrom);
  if (same) return same;

  const rows = cases.map(({ job, heading, printed, notes }) => {
    const module = moduleOf(job);
    return { key: rowKey(job, module && moduleHash(module)), heading, printed, notes };
  });
  const meaning = sha256([rows.map(({ key }) => key).sort(), [...new Set(contents)].sort()].join(";"), "hex").slice(
    0,
    32,
  );
  const outline = { meaning, name, definition, seed, measure, charts, table, rows };
  const paths = [...new Set([...experiment.files, ...moduleFiles])];
  return { outline, jobs: cases.map(({ job }) => job), cases, paths, moduleFiles, madeFrom };
}

/** What a stored result was computed from, unless a file that it read has changed. */
export function runnableBehind({ definition, meaning }: ResultOutline, files: Files): Runnable | undefined {
  const runnable = runnableFrom(definition, files);
  return runnable?.outline.meaning === meaning ? runnable : undefined;
}

/** A stored definition, read with the files as they are now. */
export function runnableFrom(definition: string, files: Files): Runnable | undefined {
  const [experiment] = readSpec(`{"experiments":[${definition}]}`, files).experiments;
  return experiment.sound ? runnableOf(experiment, files) : undefined;
}
