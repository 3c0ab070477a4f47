import type { Files } from "../../spec/experiment";
import type { Limit } from "../../spec/limits";

type Eventually<T> = T | Promise<T>;

/** The saved files that one spec may name. */
export interface Disk extends Pick<Files, "resolve"> {
  read(...request: Parameters<Files["read"]>): Eventually<Uint8Array>;
  /** Something that changes whenever the file does. It is undefined if the file is not there, or may not be looked at. */
  version(path: string): Eventually<string | undefined>;
  /** Something that no other file has, and that this one keeps when it is moved. Not every file system can say. */
  identity(path: string): Eventually<string | undefined>;
}

/** The editor names a file by its URI. Specs and jobs name it by a path, whose form is the platform's. */
export interface FileSystem {
  pathOf(uri: string): string;
  uriOf(path: string): string;
  /** With `roots`, no file outside the folders with those URIs is touched. */
  beside(specUri: string, roots?: string[]): Disk;
}

interface CachedFile {
  version: string | undefined;
  unsaved: Uint8Array | undefined;
  saved?: Uint8Array;
  /** Why it could not be read, by the most bytes that were allowed. */
  refusals: Map<number, Error>;
}

/**
 * The files that one spec reads, as they stand in the editor. While one is unchanged, it is the very same bytes.
 * A spec is read in one go and files take time to come, so all reading is done inside `whenAtHand`.
 */
export class FileCache implements Files {
  readonly disk: Disk;
  private readonly cached = new Map<string, CachedFile>();
  private readonly used = new Set<string>();
  private lacking: Parameters<Files["read"]>[] = [];

  /** `unsaved` has the text of edited files, by URI. */
  constructor(
    readonly system: FileSystem,
    specUri: string,
    roots: string[] | undefined,
    private readonly unsaved: ReadonlyMap<string, Uint8Array>,
  ) {
    this.disk = system.beside(specUri, roots);
  }

  /** Calls `reading` again and again, fetching the files that it lacked, until it lacks none. It must change nothing. */
  async whenAtHand<T>(reading: () => T): Promise<T> {
    for (;;) {
      const lacking: typeof this.lacking = (this.lacking = []);
      try {
        const answer = reading();
        if (lacking.length === 0) return answer;
      } catch (error) {
        if (lacking.length === 0) throw error;
      }
      const once = new Map(lacking.map((request) => [request[0], request]));
      await Promise.all([...once.values()].map((request) => this.fetch(...request)));
    }
  }

  resolve(name: string): string {
    return this.disk.resolve(name);
  }

  read(path: string, maxBytes: number, limit?: Limit): Uint8Array {
    this.used.add(path);
    const file = this.cached.get(path);
    if (file?.saved && file.saved.length <= maxBytes) return file.unsaved ?? file.saved;
    const refusal = file?.refusals.get(maxBytes);
    if (!refusal) this.lacking.push([path, maxBytes, limit]);
    throw refusal ?? new Error("It has not been fetched yet.");
  }

  /** Forgets the files that have changed, come or gone, and says whether there were any. */
  async dropChanged(): Promise<boolean> {
    const changes = [...this.cached].map(async ([path, before]) => {
      const { version, unsaved } = await this.lookAt(path);
      return (version !== before.version || unsaved !== before.unsaved) && this.cached.delete(path);
    });
    return (await Promise.all(changes)).includes(true);
  }

  /** Forgets the files that have not been read since this was last called. */
  dropUnused(): void {
    for (const path of this.cached.keys()) if (!this.used.has(path)) this.cached.delete(path);
    this.used.clear();
  }

  /** The disk is asked even for a file with unsaved text, as it knows what may be read. */
  private async fetch(path: string, maxBytes: number, limit?: Limit): Promise<void> {
    const file: CachedFile = this.cached.get(path) ?? { ...(await this.lookAt(path)), refusals: new Map() };
    try {
      const saved = await this.disk.read(path, maxBytes, limit);
      if (saved.length > maxBytes) throw new Error("It grew while it was being read.");
      file.saved = saved;
    } catch (error) {
      file.refusals.set(maxBytes, error as Error);
    }
    this.cached.set(path, file);
  }

  private async lookAt(path: string): Promise<Pick<CachedFile, "version" | "unsaved">> {
    const [version, own] = [await this.disk.version(path), this.system.uriOf(path)];
    for (const [uri, unsaved] of this.unsaved) {
      // Where case does not count, as is usual on macOS and Windows, "Links.csv" is the file "links.csv".
      const mayBeSame = uri.toLowerCase() === own.toLowerCase() && !this.unsaved.has(own);
      if (uri === own || (mayBeSame && version === (await this.disk.version(this.system.pathOf(uri)))))
        return { version, unsaved };
    }
    return { version, unsaved: undefined };
  }
}
