import { Console } from "node:console";
import { Writable } from "node:stream";
import { parentPort } from "node:worker_threads";
import { tasks, type Reply, type Request } from "./tasks";

const reply = (message: Reply): void => parentPort!.postMessage(message);

// A module's printing goes to the log at once, even from an endless loop, but not without end.
let logLeft = 100_000;
const log = new Writable({
  decodeStrings: false,
  write(text: string, _, done) {
    if (logLeft > 0)
      reply({
        log: text.length < logLeft ? text : `${text.slice(0, logLeft)}\n(The rest of its output is left out.)\n`,
      });
    logLeft -= text.length;
    done();
  },
});
globalThis.console = new Console(log);

parentPort!.on("message", async ({ name, args }: Request) => {
  try {
    reply({ value: await (tasks[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
});
