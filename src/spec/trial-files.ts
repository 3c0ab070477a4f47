import { perObject } from "../engine/numerics/memoise";
import { decodeText } from "../text/decode";
import type { Files } from "./experiment";

/** What stands for a file's name, to be typed over, where none is at hand. */
export const fileToName = "your file";

/** A trial cannot say whether such a file would do. */
export class UnreadFile extends Error {}

const topBytes = 2 ** 16;
/** Of the files nearby that the spec does not name yet, only so many are read, of up to so many bytes. */
const [mostNew, mostNewBytes] = [40, 2 ** 20];

/**
 * The files for trying out edits of this text. Unless `whole`, each is cut to its first lines, so that many trials
 * stay quick.
 */
export function trialFiles(files: Files, text: string, nearby: string[], { whole = false } = {}): Files {
  const read = new Map<string, Uint8Array | undefined>([[files.resolve(fileToName), undefined]]);
  const names = new Map(nearby.map((name) => [files.resolve(name), name]));
  const readNew = (path: string): Uint8Array | undefined => {
    try {
      return read.size > mostNew ? undefined : files.read(path, mostNewBytes);
    } catch {
      return undefined;
    }
  };
  return {
    resolve: (name) => files.resolve(name),
    read(path, ...limit) {
      if (!read.has(path)) {
        const name = names.get(path);
        read.set(path, name && !text.includes(name) ? readNew(path) : files.read(path, ...limit));
      }
      const bytes = read.get(path);
      if (!bytes) throw new UnreadFile("Type the path of your own file here.");
      return whole && text.includes(names.get(path) ?? "") ? bytes : topOf(bytes);
    },
  };
}

const tops = new WeakSet<Uint8Array>();

export const isCutShort = (bytes: Uint8Array): boolean => tops.has(bytes);

const topOf = perObject((bytes: Uint8Array): Uint8Array => {
  if (bytes.length <= topBytes) return bytes;
  const text = decodeText(bytes.subarray(0, topBytes));
  const top = new TextEncoder().encode(text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"))));
  tops.add(top);
  return top;
});
