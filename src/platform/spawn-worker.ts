import { availableParallelism, totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import type { Machine } from "../run/pool";
import type { SpawnWorker, WorkerEvents } from "../run/worker-link";
import { systemClock } from "./clock";
import { megabytesEach, withinSharedHeap } from "./shared-heap";

/** A module that keeps all it is given then fails its own row, and not the whole program. */
const mostHeapMegabytes = 2048;
/** Tasks leave only garbage, and a small nursery frees their tables sooner. */
const maxYoungGenerationSizeMb = 6;

/** Starts a thread that runs `run/worker.ts`. */
function spawnWorker({ onMessage, onLog, onExit }: WorkerEvents, heapMegabytes: number): ReturnType<SpawnWorker> {
  const resourceLimits = { maxOldGenerationSizeMb: heapMegabytes, maxYoungGenerationSizeMb };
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
}

export function thisMachine(wanted = availableParallelism()): Machine {
  const sharesHeap = "electron" in process.versions;
  const whole = { threads: wanted, megabytes: totalmem() / 4e6 };
  const { threads, megabytes } = sharesHeap ? withinSharedHeap(whole.threads, whole.megabytes) : whole;
  const heap = Math.min(mostHeapMegabytes, sharesHeap ? megabytesEach(threads) : Infinity);
  return { spawnWorker: (events) => spawnWorker(events, heap), clock: systemClock, threads, megabytes };
}
