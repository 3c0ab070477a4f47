// A worker thread's entry under Node.
import { Console } from "node:console";
import { Writable } from "node:stream";
import { parentPort } from "node:worker_threads";
import { systemClock } from "../platform/clock";
import { withModule } from "../platform/load-module";
import { oneFileModules } from "../platform/one-file-module";
import { isUriPath } from "../platform/paths";
import { createTasks, type WithModule } from "./tasks";
import { linkToOwner } from "./worker-link";

const fromText = oneFileModules(
  (path) => owner.readModule(path),
  (code) => `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`,
);
const withAnyModule: WithModule = (path, use) => (isUriPath(path) ? fromText : withModule)(path, use);

const owner = linkToOwner(createTasks(withAnyModule, systemClock.now), {
  post: (message) => parentPort!.postMessage(message),
  on: (receive) => parentPort!.on("message", receive),
});

const log = new Writable({
  decodeStrings: false,
  write(text: string, _, done) {
    owner.log(text);
    done();
  },
});
globalThis.console = new Console(log);
