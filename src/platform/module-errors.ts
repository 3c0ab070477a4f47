// Says where in a user's module something went wrong.
import { getLineInfo, parse } from "acorn";
import { UserFunctionError, type UserStrategy } from "../engine/strategies/user-strategy";
import { moduleError, type ModulePlace } from "../run/modules";
import { offsetOfFailedImport } from "./failed-import";

export interface ModuleSource {
  /** Its path from the module's own folder, with forward slashes. */
  file: string;
  code: string;
  /** What a stack trace may call it. */
  names: string[];
}

export function strategyIn(exported: unknown): UserStrategy {
  if (typeof exported === "function") return exported as UserStrategy;
  throw new Error("Its default export must be a function that returns { choose, observe }.");
}

/** What a module throws may not be fit to send between threads, so only its words are kept. `file` is the module's own. */
export function locatedError(error: unknown, file: string, sources: ModuleSource[]): Error {
  if (!(error instanceof Error)) return new Error(moduleError({ file }, String(error)));
  return new Error(moduleError(placeOf(error, sources) ?? { file }, error.message));
}

export function placeAt({ file, code }: Omit<ModuleSource, "names">, offset: number): ModulePlace {
  const { line, column } = getLineInfo(code, offset);
  return { file, line, column: column + 1 };
}

function placeOf(error: Error, sources: ModuleSource[]): ModulePlace | undefined {
  if (error instanceof UserFunctionError) {
    const source = sources.find(({ code }) => code.includes(error.functionText));
    return source && placeAt(source, source.code.indexOf(error.functionText));
  }
  // On Windows, VS Code writes a drive in lower case, and Node in either.
  for (const frame of (error.stack ?? "").toLowerCase().split("\n")) {
    const [, start, line, column] = /^(.*?):(\d+)(?::(\d+))?\)?$/.exec(frame) ?? [];
    const isNamed = (name: string): boolean =>
      ["", " ", "(", "@"].some((before) => (before ? start.endsWith(before + name) : start === name));
    const source = start && sources.find(({ names }) => names.some((name) => isNamed(name.toLowerCase())));
    if (source) return { file: source.file, line: Number(line), column: column ? Number(column) : undefined };
  }
  for (const source of sources) {
    const offset = offsetOfFailedImport(error, source.code);
    if (offset !== undefined) return placeAt(source, offset);
  }
  return error instanceof SyntaxError ? sources.map(syntaxErrorIn).find(Boolean) : undefined;
}

/** An ES module's syntax error comes without its place. */
function syntaxErrorIn(source: ModuleSource): ModulePlace | undefined {
  try {
    parse(source.code, { ecmaVersion: "latest", sourceType: source.file.endsWith(".cjs") ? "commonjs" : "module" });
  } catch (error) {
    return placeAt(source, (error as { pos: number }).pos);
  }
}
