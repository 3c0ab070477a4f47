import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import writeFileAtomic from "write-file-atomic";
import type { Storage } from "../extension/service/store";

const ending = ".json.gz";

export function storageIn(folder: string, maxBytes = 500_000_000): Storage {
  const pathOf = (name: string): string => join(folder, name + ending);
  const list = (): string[] =>
    (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) =>
      name.endsWith(ending) ? name.slice(0, -ending.length) : [],
    );
  const remove = (name: string): void => rmSync(pathOf(name), { force: true });
  let lastTime = 0;
  return {
    list,
    remove,
    read(name) {
      try {
        return JSON.parse(gunzipSync(readFileSync(pathOf(name))).toString());
      } catch {
        // A damaged file fails gzip's checksum.
        return undefined;
      }
    },
    write(name, value) {
      mkdirSync(folder, { recursive: true });
      writeFileAtomic.sync(pathOf(name), gzipSync(JSON.stringify(value), { level: 1 }), { fsync: false });
    },
    newName: () => `${(lastTime = Math.max(lastTime + 1, Date.now()))}-${randomUUID().slice(0, 8)}`,
    prune() {
      const files = list().map((name) => ({
        name,
        size: 0,
        mtimeMs: 0,
        ...statSync(pathOf(name), { throwIfNoEntry: false }),
      }));
      let bytes = 0;
      for (const { name, size } of files.sort((one, other) => other.mtimeMs - one.mtimeMs)) {
        if (bytes + size > maxBytes) remove(name);
        else bytes += size;
      }
    },
  };
}
