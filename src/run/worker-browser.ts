// A worker thread's entry in a browser.
import { ownerChannel, scriptUrl } from "../platform/browser/workers";
import { systemClock } from "../platform/clock";
import { oneFileModules } from "../platform/one-file-module";
import { createTasks } from "./tasks";
import { linkToOwner } from "./worker-link";

const withModule = oneFileModules((path) => owner.readModule(path), scriptUrl);
const owner = linkToOwner(createTasks(withModule, systemClock.now), ownerChannel());

function inWords(value: unknown): string {
  try {
    return typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value) : String(value);
  } catch {
    return "[an object that is not plain data]";
  }
}

for (const method of ["log", "info", "warn", "error", "debug"] as const)
  console[method] = (...values) => owner.log(`${values.map(inWords).join(" ")}\n`);
