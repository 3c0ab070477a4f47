import { Worker } from "node:worker_threads";

/** A thread that runs `run/worker.ts`. The host program's own flags, such as --input-type, may not suit it. */
export function newWorker(): Worker {
  // The build makes this module, which exports the worker's code. A file beside ours would be lost in a user's bundle.
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- it is large, so it is loaded on first use
  const source: string = require("#worker");
  return new Worker(source, { eval: true, stdout: true, stderr: true, execArgv: [] });
}
