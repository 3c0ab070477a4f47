import { Worker } from "node:worker_threads";

/** A thread that runs `run/worker.ts`. The host program's own flags, such as --input-type, may not suit it. */
export const newWorker = (): Worker =>
  new Worker(require.resolve("#worker"), { stdout: true, stderr: true, execArgv: [] });
