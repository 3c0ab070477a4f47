import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import writeFileAtomic from "write-file-atomic";
import { overflowOf, storedEnding, storedNames, type Storage } from "../run/store/storage";

/** A folder on disk, which is made at the first write. Without `maxBytes`, nothing is removed to make room. */
export function storageIn(folder: string, maxBytes?: number): Storage {
  const pathOf = (name: string): string => join(folder, name + storedEnding);
  const list = async (): Promise<string[]> => storedNames(existsSync(folder) ? readdirSync(folder) : []);
  const remove = async (name: string): Promise<void> => rmSync(pathOf(name), { force: true });
  return {
    list,
    remove,
    async read(name) {
      try {
        return JSON.parse(gunzipSync(readFileSync(pathOf(name))).toString());
      } catch {
        return undefined;
      }
    },
    async write(name, value) {
      mkdirSync(folder, { recursive: true });
      writeFileAtomic.sync(pathOf(name), gzipSync(JSON.stringify(value), { level: 1 }), { fsync: false });
    },
    async prune() {
      if (maxBytes === undefined) return;
      const files = (await list()).map((name) => {
        const { size = 0, mtimeMs = 0 } = statSync(pathOf(name), { throwIfNoEntry: false }) ?? {};
        return { name, size, time: mtimeMs };
      });
      await Promise.all(overflowOf(files, maxBytes).map(remove));
    },
  };
}

/** A folder that the user named. If rows cannot be kept in it, this throws now, before a long run. */
export function folderStorage(folder: string): Storage {
  try {
    if (folder === "") throw new Error("it has no name");
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.R_OK | constants.W_OK);
  } catch (error) {
    const { code, errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = code === "EEXIST" ? "it is a file, not a folder" : (getSystemErrorMap().get(errno)?.[1] ?? message);
    throw new Error(`Cannot keep rows in ${folder || "this folder"}: ${cause}.`, { cause: error });
  }
  return storageIn(resolve(folder));
}
