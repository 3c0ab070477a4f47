// Runs a user's module, on a worker, and says where it went wrong.
import { getLineInfo, parse } from "acorn";
import { readFileSync, realpathSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { UserFunctionError, type UserStrategy } from "../engine/strategies/user-strategy";
import { filesOfModule } from "../run/module-files";
import { moduleError, type ModulePlace } from "../run/modules";
import { filesBeside } from "./files";

/** Hands `use` what the module exports. Whatever goes wrong is then said to be in that file, or in one that it imports. */
export async function withModule<T>(path: string, use: (userStrategy: UserStrategy) => T): Promise<T> {
  try {
    const exported: unknown = (await import(pathToFileURL(path).href)).default;
    if (typeof exported === "function") return use(exported as UserStrategy);
    throw new Error("Its default export must be a function that returns { choose, observe }.");
  } catch (error) {
    const module = realpathSync(path);
    const place = (error instanceof Error && placeOf(error, module)) || { file: module };
    const file = relative(dirname(module), place.file).replaceAll(sep, "/");
    const message = error instanceof Error ? error.message : String(error);
    // eslint-disable-next-line preserve-caught-error -- what a module throws may not be fit to send between threads
    throw new Error(moduleError({ ...place, file }, message));
  }
}

function placeOf(error: Error, module: string): ModulePlace | undefined {
  const sources = [...filesOfModule(module, filesBeside(module)).keys()]
    .filter((path) => /\.[cm]?js$/.test(path))
    .map((path) => ({ file: realpathSync(path), code: readFileSync(path, "utf8") }));
  if (error instanceof UserFunctionError) {
    const source = sources.find(({ code }) => code.includes(error.functionText));
    const start = source && getLineInfo(source.code, source.code.indexOf(error.functionText));
    return start && { file: source.file, line: start.line, column: start.column + 1 };
  }
  const frames = (error.stack ?? "").matchAll(
    /(?:^|\(|at (?:async )?)((?:file:|\/|[A-Z]:\\).*?):(\d+)(?::(\d+))?\)?$/gm,
  );
  for (const [, name, line, column] of frames) {
    const file = name.startsWith("file:") ? fileURLToPath(name) : name;
    const own = sources.some((source) => source.file === file);
    if (own) return { file, line: Number(line), column: column ? Number(column) : undefined };
  }
  return error instanceof SyntaxError ? sources.map(syntaxErrorIn).find(Boolean) : undefined;
}

/** Node leaves the place out of an ES module's syntax error. */
function syntaxErrorIn({ file, code }: { file: string; code: string }): ModulePlace | undefined {
  try {
    parse(code, { ecmaVersion: "latest", sourceType: file.endsWith(".cjs") ? "commonjs" : "module" });
  } catch (error) {
    const { line, column } = (error as { loc: { line: number; column: number } }).loc;
    return { file, line, column: column + 1 };
  }
}
