// The files on which a module depends, found by reading it and never by running it.
import { tokenizer, tokTypes } from "acorn";
import { perObject } from "../engine/numerics/memoise";
import type { Files } from "../spec/experiment";
import { decodeText } from "../text/decode";

const mostFiles = 500;
const mostBytes = 50_000_000;
const mostFoldersUp = 8;

interface Mentions {
  /** Strings such as "./rule.mjs" or "table.json". They cover imports, and data that the module reads for itself. */
  paths: string[];
  packages: string[];
}

const mentionsIn = perObject((bytes: Uint8Array): Mentions => {
  const mentions: Mentions = { paths: [], packages: [] };
  let before = "";
  try {
    for (const token of tokenizer(decodeText(bytes), { ecmaVersion: "latest", allowHashBang: true })) {
      const { value } = token as { value?: unknown };
      const text = token.type === tokTypes.string || token.type === tokTypes.template ? String(value) : "";
      const imported = ["from", "import", "require"].includes(before);
      if (/^\.\.?\//.test(text) || (!imported && /^[\p{L}\p{N}_/ .-]+\.[a-z]\w{0,4}$/u.test(text)))
        mentions.paths.push(text);
      else if (imported && /^[\w@][^:]*$/.test(text)) mentions.packages.push(/^(@[^/]*\/)?[^/]*/.exec(text)![0]);
      if (token.type !== tokTypes.parenL) before = String(value);
    }
  } catch {
    // A module that cannot be read to its end does not run either.
  }
  return mentions;
});

/**
 * The contents of a module and of what it names, by path, in an order that does not depend on where they are.
 * A package counts by its package.json, and so by its version.
 */
export function filesOfModule(module: string, files: Files): Map<string, Uint8Array> {
  const found = new Map<string, Uint8Array>();
  const addFirstOf = (beside: string, names: string[]): void => {
    for (const name of found.size < mostFiles ? names : []) {
      const path = files.resolve(`${beside}/../${name}`);
      if (found.has(path)) return;
      try {
        return void found.set(path, files.read(path, mostBytes));
      } catch {
        // Not every such string is a file.
      }
    }
  };
  addFirstOf(module, [module.split(/[\\/]/).at(-1)!]);
  for (const [path, bytes] of found) {
    if (!/\.[cm]?js$/.test(path)) continue;
    const { paths, packages } = mentionsIn(bytes);
    // `require` supplies these endings.
    for (const name of paths)
      addFirstOf(
        path,
        ["", ".js", ".json", "/index.js"].map((ending) => name + ending),
      );
    for (const name of packages) {
      const upwards = Array.from({ length: mostFoldersUp }, (_, levels) => "../".repeat(levels));
      addFirstOf(
        path,
        upwards.map((up) => `${up}node_modules/${name}/package.json`),
      );
    }
  }
  return found;
}
