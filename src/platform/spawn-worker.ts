import { availableParallelism, totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import type { Machine } from "../run/pool";
import type { SpawnWorker } from "../run/worker-link";
import { systemClock } from "./clock";

const resourceLimits = {
  // A module that keeps all it is given then fails its own row, and not the whole program.
  maxOldGenerationSizeMb: 2048,
  // Tasks leave only garbage, and a small nursery frees their tables sooner.
  maxYoungGenerationSizeMb: 6,
};

/** Starts a thread that runs `run/worker.ts`. */
export const spawnWorker: SpawnWorker = ({ onMessage, onLog, onExit }) => {
  // The build makes this module, which exports the worker's code. A file beside ours would be lost in a user's bundle.
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- it is large, so it is loaded on first use
  const source: string = require("#worker");
  // The host program's own flags, such as --input-type, may not suit a worker.
  const worker = new Worker(source, { eval: true, stdout: true, stderr: true, execArgv: [], resourceLimits });
  for (const stream of [worker.stdout, worker.stderr]) stream.setEncoding("utf8").on("data", onLog);
  worker.on("message", onMessage);
  worker.on("error", (error) => onExit(error instanceof Error ? error.message : String(error)));
  worker.on("exit", (code) => onExit(`exit code ${code}`));
  return { post: (message) => worker.postMessage(message), end: () => void worker.terminate() };
};

export function thisMachine(threads = availableParallelism()): Machine {
  return { spawnWorker, clock: systemClock, threads, megabytes: totalmem() / 4e6 };
}
