import type { Files } from "../../spec/experiment";
import type { Limit } from "../../spec/limits";

export interface VersionedFiles extends Files {
  /** Something that changes whenever the file does. Undefined if it is not there, or may not be looked at. */
  version(path: string): string | undefined;
}

/** The files that a spec names, relative to it. With `roots`, none outside those folders is touched. */
export type FileSystem = (specPath: string, roots?: string[]) => VersionedFiles;

interface CachedFile {
  version: string | undefined;
  unsaved: Uint8Array | undefined;
  bytes?: Uint8Array;
}

/** The files that one spec reads, as they stand in the editor. While one is unchanged, it is the very same bytes. */
export class FileCache implements Files {
  private readonly cached = new Map<string, CachedFile>();
  private readonly used = new Set<string>();

  constructor(
    readonly disk: VersionedFiles,
    private readonly unsaved: ReadonlyMap<string, Uint8Array>,
  ) {}

  resolve(name: string): string {
    return this.disk.resolve(name);
  }

  read(path: string, maxBytes: number, limit?: Limit): Uint8Array {
    const file = this.cached.get(path) ?? { version: this.disk.version(path), unsaved: this.unsaved.get(path) };
    this.cached.set(path, file);
    this.used.add(path);
    if (file.bytes && file.bytes.length <= maxBytes) return file.bytes;
    // The disk is asked even for unsaved text, as it knows what may be read.
    const saved = this.disk.read(path, maxBytes, limit);
    return (file.bytes = file.unsaved ?? saved);
  }

  /** Forgets the files that have changed, come or gone, and says whether there were any. */
  dropChanged(): boolean {
    const { size } = this.cached;
    for (const [path, { version, unsaved }] of this.cached) {
      if (version !== this.disk.version(path) || unsaved !== this.unsaved.get(path)) this.cached.delete(path);
    }
    return this.cached.size < size;
  }

  /** Forgets the files that have not been read since this was last called. */
  dropUnused(): void {
    for (const path of this.cached.keys()) if (!this.used.has(path)) this.cached.delete(path);
    this.used.clear();
  }
}
