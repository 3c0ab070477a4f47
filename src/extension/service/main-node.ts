// The service thread's entry under Node. It only hands in the platform.
import { availableParallelism, constants, getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { diskOr } from "../../platform/editor-files";
import { svgToPdf } from "../../platform/pdf";
import { thisMachine } from "../../platform/spawn-worker";
import { storageIn } from "../../platform/storage";
import { filesByUri } from "../../platform/uri-files";
import { serve } from "./serve";

// This thread and its workers give way to the host. Only on Linux is a priority the thread's, and not the process's.
if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const mostStoredBytes = 500_000_000;

serve(
  { post: (message) => parentPort!.postMessage(message), on: (receive) => parentPort!.on("message", receive) },
  (host) => ({
    // One processor is left for the window.
    ...thisMachine(Math.max(1, availableParallelism() - 1)),
    files: diskOr(filesByUri(host)),
    store: storageIn(workerData.storage, mostStoredBytes),
    svgToPdf,
  }),
);
