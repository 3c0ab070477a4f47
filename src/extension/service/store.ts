import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import writeFileAtomic from "write-file-atomic";
import type { StoredNotebook } from "./notebook";

/** A disposable cache of results: one file for each spec, of which the oldest go when the folder is full. */
export class Store {
  constructor(
    private readonly folder: string,
    private readonly version: string,
    private readonly maxBytes = 50_000_000,
  ) {}

  /** A damaged file fails gzip's checksum, and counts as a missing one. */
  load(uri: string): StoredNotebook | undefined {
    try {
      return JSON.parse(gunzipSync(readFileSync(this.pathOf(uri))).toString());
    } catch {
      return undefined;
    }
  }

  save(uri: string, notebook: StoredNotebook): void {
    mkdirSync(this.folder, { recursive: true });
    writeFileAtomic.sync(this.pathOf(uri), gzipSync(JSON.stringify(notebook), { level: 1 }), { fsync: false });
    this.prune();
  }

  remove(uri: string): void {
    rmSync(this.pathOf(uri), { force: true });
  }

  private prune(): void {
    const files = readdirSync(this.folder).map((name) => {
      const path = join(this.folder, name);
      return { path, ...statSync(path) };
    });
    let bytes = 0;
    for (const { path, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      if (bytes + size > this.maxBytes) rmSync(path, { force: true });
      else bytes += size;
    }
  }

  private pathOf(uri: string): string {
    return join(this.folder, `${createHash("sha256").update(`${this.version} ${uri}`).digest("hex")}.json.gz`);
  }
}
