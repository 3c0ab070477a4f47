// Runs a user's module from disk, on a worker.
import { readFileSync, realpathSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { filesOfModule } from "../run/module-files";
import type { WithModule } from "../run/tasks";
import { filesBeside } from "./files";
import { locatedError, strategyIn, type ModuleSource } from "./module-errors";

/** Hands `use` what the module exports. Whatever goes wrong is then said to be in that file, or in one that it imports. */
export const withModule: WithModule = async (path, use) => {
  try {
    return use(strategyIn((await import(pathToFileURL(path).href)).default));
  } catch (error) {
    const module = realpathSync(path);
    throw locatedError(error, basename(module), sourcesOf(module));
  }
};

function sourcesOf(module: string): ModuleSource[] {
  return [...filesOfModule(module, filesBeside(module)).keys()]
    .filter((path) => /\.[cm]?js$/.test(path))
    .map((path) => realpathSync(path))
    .map((path) => ({
      file: relative(dirname(module), path).replaceAll(sep, "/"),
      code: readFileSync(path, "utf8"),
      names: [path, pathToFileURL(path).href],
    }));
}
