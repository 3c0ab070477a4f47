// The service thread's entry. It only hands in the platform.
import { availableParallelism, constants, getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { filesBeside } from "../../platform/files";
import { svgToPdf } from "../../platform/pdf";
import { thisMachine } from "../../platform/spawn-worker";
import { storageIn } from "../../platform/storage";
import type { ExtensionHost } from "./contract";
import { createService, type Service } from "./create-service";

// This thread and its workers give way to the host. Only on Linux is a priority the thread's, and not the process's.
if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const service = {} as Service;
const remote = createBirpc<ExtensionHost, Service>(service, {
  post: (message) => parentPort!.postMessage(message),
  on: (receive) => parentPort!.on("message", receive),
  timeout: -1,
});
// Nothing waits for the host's answers.
const host = new Proxy({} as ExtensionHost, { get: (_, name: keyof ExtensionHost) => remote[name].asEvent });

// One processor is left for the window.
const machine = thisMachine(Math.max(1, availableParallelism() - 1));
Object.assign(
  service,
  createService({ ...machine, files: filesBeside, store: storageIn(workerData.storage), host, svgToPdf }),
);
