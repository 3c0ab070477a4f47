import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { filesBeside, type DiskFiles } from "../platform/files";
import { thisMachine } from "../platform/spawn-worker";
import { folderStorage } from "../platform/storage";
import { WorkerPool } from "../run/pool";
import type { Results } from "../run/rows";
import { runExperiments, type RunOptions } from "../run/run";
import { keepRows } from "../run/store/kept-rows";
import { storageInMap } from "../run/store/storage";
import type { Problem, Spec } from "../spec/experiment";
import { readSpec } from "../spec/read";
import { decodeText } from "../text/decode";

export interface SpecOptions {
  /** Where the files that the spec names are. The working directory by default. */
  directory?: string;
}

/** Bad input. Its message lists every problem, with its line and column if there is a text to find them in. */
export class SpecError extends Error {
  override readonly name = "SpecError";

  constructor(
    readonly problems: Problem[],
    located: boolean,
  ) {
    super(
      problems.map(({ line, column, message }) => (located ? `${line}:${column}: ${message}` : message)).join("\n"),
    );
  }
}

// JSON would turn NaN into null, and drop a function so that its key silently took the default. As text, both are problems.
const losingNothing = (_: string, value: unknown): unknown =>
  typeof value === "function" || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;

const filesIn = ({ directory = "." }: SpecOptions): DiskFiles => filesBeside(resolve(directory, ".bandit.json"));

function read(spec: string | object, options: SpecOptions): Spec {
  const text = typeof spec === "string" ? spec : JSON.stringify(spec, losingNothing, 1);
  return readSpec(text, filesIn(options));
}

export function readOrThrow(spec: string | object, options: SpecOptions): Spec {
  const checked = read(spec, options);
  if (checked.problems.length > 0) throw new SpecError(checked.problems, typeof spec === "string");
  return checked;
}

/** Everything that is wrong with a spec, given as text or as an object. */
export function checkSpec(spec: string | object, options: SpecOptions = {}): Problem[] {
  return read(spec, options).problems;
}

/** Runs a spec, given as text or as an object. It rejects with a `SpecError` if the spec has a problem. */
export async function runSpec(spec: string | object, options: SpecOptions & RunOptions = {}): Promise<Results> {
  const { threads, store, cache, onLog } = options;
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1)) {
    throw new RangeError(`threads must be a whole number from 1, not ${threads}.`);
  }
  if (store !== undefined && (typeof store !== "string" || cache))
    throw new TypeError("Give either store, which is the path of a folder, or cache, which is a Map.");
  if (cache && !(cache instanceof Map)) throw new TypeError("cache must be a Map. To keep rows on disk, use store.");
  const { experiments } = readOrThrow(spec, options);
  const machine = thisMachine(threads);
  const storage = store === undefined ? cache && storageInMap(cache) : folderStorage(store);
  const keeping = { ...options, files: filesIn(options), clock: machine.clock, onWarning: onLog };
  const kept = storage && (await keepRows(storage, experiments, keeping));
  const pool = new WorkerPool(machine);
  return runExperiments(pool, experiments, options, kept).finally(() => pool.close());
}

/** Runs a `.bandit.json` file. */
export async function runFile(path: string, options: RunOptions = {}): Promise<Results> {
  return runSpec(decodeText(await readFile(path)), { ...options, directory: dirname(path) });
}
