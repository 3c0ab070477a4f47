import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { plainText } from "../report/escape";
import { filesBeside } from "../platform/files";
import { mayBeLong } from "../run/likely-time";
import type { Experiment } from "../spec/experiment";
import { limits } from "../spec/limits";
import { readSpec } from "../spec/read";
import { advice, quoted } from "../spec/wording";
import { decodeText } from "../text/decode";
import { counted } from "../text/numbers";
import { printProblems } from "./terminal";

const mostBytesInCharacter = 3;

/** A spec that is fit to run, or undefined once its problems are printed. */
export function loadSpec(file: string): { text: string; experiments: Experiment[] } | undefined {
  const path = resolve(file);
  const files = filesBeside(path);
  let text: string;
  try {
    // Our own words: those of `files` are about a path within a spec.
    if (!existsSync(path)) throw new Error("There is no such file.");
    text = decodeText(files.read(path, mostBytesInCharacter * limits.characters.most, limits.characters));
  } catch (error) {
    printProblems(file, [{ line: 1, column: 1, message: (error as Error).message }]);
    return;
  }
  const { experiments, problems } = readSpec(text, files);
  printProblems(file, problems);
  return problems.length === 0 ? { text, experiments } : undefined;
}

/** The experiment of this name, or without one, all of them. */
export function chosen(experiments: Experiment[], name: string | undefined, file: string): Experiment[] {
  const named = experiments.filter((experiment) => name === undefined || experiment.name === name);
  if (named.length > 0) return named;
  const names = experiments.map((experiment) => experiment.name);
  throw new Error(`${file} has no experiment called ${quoted(name!)}: ${advice(name!, names)}`);
}

export async function check(files: string[]): Promise<void> {
  for (const file of files) {
    const experiments = loadSpec(file)?.experiments;
    if (!experiments) continue;
    const rows = experiments.reduce((sum, { cases }) => sum + cases.length, 0);
    const summary = `${counted(experiments.length, "experiment")}, ${counted(rows, "row")}, no problems`;
    process.stdout.write(`${plainText(file)}: ${summary}\n`);
    const requests = experiments.flatMap(({ cases }) => cases);
    // Loaded only now, so that a quick spec is checked quickly.
    if (mayBeLong(requests)) await (await import("./likely-time")).printLikelyTime(file, requests);
  }
}
