import { parse } from "acorn";
import { readFileSync, realpathSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Job } from "../engine/job";
import { strategyOf } from "../engine/strategies/catalogue";
import type { UserStrategy } from "../engine/strategies/user-strategy";

/** The path of the user's code that a job runs, if it runs any. */
export function moduleOf({ strategy }: Job): string | undefined {
  return strategyOf(strategy.type).runsUserCode && (strategy.settings.file as string);
}

export const modulesForbidden =
  "This strategy runs JavaScript, so it needs a trusted workspace, --allow-modules on the command line, or allowModules in the library.";

/** Hands `use` the job's module, if it has one. Whatever goes wrong is then said to be in that file, at its line. */
export async function withModule<T>(job: Job, use: (userStrategy?: UserStrategy) => T): Promise<T> {
  const path = moduleOf(job);
  if (!path) return use();
  try {
    const exported: unknown = (await import(pathToFileURL(path).href)).default;
    if (typeof exported === "function") return use(exported as UserStrategy);
    throw new Error("Its default export must be a function that returns { choose, observe }.");
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    throw new Error(`${basename(path)}${placeOf(error, path)}: ${message}`, { cause: error });
  }
}

function placeOf(error: unknown, path: string): string {
  if (!(error instanceof Error)) return "";
  const real = realpathSync(path);
  for (const name of [pathToFileURL(real).href, real]) {
    const place = error.stack?.split(name)[1]?.match(/^:\d+(:\d+)?/);
    if (place) return place[0];
  }
  return error instanceof SyntaxError ? placeOfSyntaxError(path) : "";
}

/** Node leaves the place out of an ES module's syntax error. */
function placeOfSyntaxError(path: string): string {
  try {
    parse(readFileSync(path, "utf8"), { ecmaVersion: "latest", sourceType: "module" });
    return "";
  } catch (error) {
    const { line, column } = (error as { loc: { line: number; column: number } }).loc;
    return `:${line}:${column + 1}`;
  }
}
