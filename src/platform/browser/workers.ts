// Web Workers. They are started from text, as the editor's URIs are not ones that a browser can load.
import type { Machine } from "../../run/pool";
import type { Channel, WorkerEvents } from "../../run/worker-link";
import { systemClock } from "../clock";
import { withinSharedHeap } from "../shared-heap";

interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: "message" | "error", listener: (event: { data: unknown; message?: string }) => void): void;
}

declare const self: Port;
declare const Worker: new (url: string) => Port & { terminate(): void };
declare const navigator: { hardwareConcurrency?: number; deviceMemory?: number };

export const scriptUrl = (...code: (string | Uint8Array)[]): string =>
  URL.createObjectURL(new Blob(code, { type: "text/javascript" }));

/** A worker's way to whoever started it. */
export const ownerChannel = (): Channel => ({
  post: (message) => self.postMessage(message),
  on: (receive) => self.addEventListener("message", ({ data }) => receive(data)),
});

/** What is posted before the script has come waits for it. */
export function startWebWorker(
  url: Promise<string>,
  { onMessage, onExit }: Omit<WorkerEvents, "onLog">,
): { post(message: unknown): void; end(): void } {
  const started = url.then((url) => {
    const worker = new Worker(url);
    worker.addEventListener("message", ({ data }) => onMessage(data));
    worker.addEventListener("error", ({ message }) => {
      worker.terminate();
      onExit(message ?? "it could not be started");
    });
    return worker;
  });
  const worker = started.catch((error) => void onExit(String(error)));
  return {
    post: (message) => void worker.then((worker) => worker?.postMessage(message)),
    end: () => void worker.then((worker) => worker?.terminate()),
  };
}

/** One processor is left for the window. `workerUrl` gives the script that `run/worker-browser.ts` is built into. */
export function thisBrowser(workerUrl: () => Promise<string>): Machine {
  const { hardwareConcurrency = 2, deviceMemory: gigabytes = 4 } = navigator;
  return {
    spawnWorker: (events) => startWebWorker(workerUrl(), events),
    clock: systemClock,
    ...withinSharedHeap(Math.max(1, hardwareConcurrency - 1), (1000 * gigabytes) / 4),
  };
}
