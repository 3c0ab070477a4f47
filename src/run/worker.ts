// A worker thread's entry.
import { Console } from "node:console";
import { Writable } from "node:stream";
import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { systemClock } from "../platform/clock";
import { withModule } from "../platform/load-module";
import { createTasks, type Tasks } from "./tasks";
import type { WorkerOwner } from "./worker-link";

const owner = createBirpc<WorkerOwner, Tasks>(createTasks(withModule, systemClock.now), {
  post: (message) => parentPort!.postMessage(message),
  on: (receive) => parentPort!.on("message", receive),
  eventNames: ["log"],
});

// A module's printing goes to the log at once, even from an endless loop, but not without end.
let logLeft = 100_000;
const log = new Writable({
  decodeStrings: false,
  write(text: string, _, done) {
    const shown = text.length < logLeft ? text : `${text.slice(0, logLeft)}\n(The rest of its output is left out.)\n`;
    if (logLeft > 0) void owner.log(shown);
    logLeft -= text.length;
    done();
  },
});
globalThis.console = new Console(log);
