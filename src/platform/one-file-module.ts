// Runs a user's module from its text, where there is no disk to load it from. It can then import nothing.
import { tokenizer, tokTypes, type Token } from "acorn";
import { memoise } from "../engine/numerics/memoise";
import { moduleError } from "../run/modules";
import type { WithModule } from "../run/tasks";
import { decodeText } from "../text/decode";
import { locatedError, placeAt, strategyIn } from "./module-errors";

const importsNothing =
  "In a browser or a virtual workspace, a module must be one file that imports nothing. " +
  "Copy what it needs into it, or run it from a folder on disk.";

/** `urlOf` gives a URL from which some code can be imported. */
export function oneFileModules(
  read: (path: string) => Promise<Uint8Array>,
  urlOf: (code: string) => string,
): WithModule {
  const load = memoise(async (path: string) => {
    const [file, code] = [path.slice(path.lastIndexOf("/") + 1), decodeText(await read(path))];
    const offset = firstImportIn(code);
    if (offset !== undefined) throw new Error(moduleError(placeAt({ file, code }, offset), importsNothing));
    // A worker serves one module, so CommonJS's names can be its globals.
    const module = { exports: {} };
    Object.assign(globalThis, { module, exports: module.exports });
    return { source: { file, code, names: [urlOf(code)] }, module };
  });
  return async (path, use) => {
    const { source, module } = await load(path);
    try {
      return use(strategyIn((await import(source.names[0])).default ?? module.exports));
    } catch (error) {
      throw locatedError(error, source.file, [source]);
    }
  };
}

/** The offset of the first `import`, `export … from` or `require(…)`. */
function firstImportIn(code: string): number | undefined {
  const tokens: Token[] = [];
  try {
    for (const token of tokenizer(code, { ecmaVersion: "latest", allowHashBang: true })) tokens.push(token);
  } catch {
    // Loading it will say what is wrong.
  }
  return tokens.find(({ start, end }, index) => {
    const [word, next] = [code.slice(start, end), tokens[index + 1]?.type];
    if (tokens[index - 1]?.type === tokTypes.dot) return false;
    if (word === "import") return next !== tokTypes.dot && next !== tokTypes.colon;
    if (word === "from") return next === tokTypes.string;
    return word === "require" && next === tokTypes.parenL && tokens[index + 2]?.type === tokTypes.string;
  })?.start;
}
