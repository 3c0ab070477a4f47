/** A folder of JSON files, in which a store keeps its rows. */
export interface Storage {
  list(): Promise<string[]>;
  /** The answer is undefined if the file is missing or damaged. */
  read(name: string): Promise<unknown>;
  write(name: string, value: unknown): Promise<void>;
  remove(name: string): Promise<void>;
  /** Removes the oldest files if there is too much. A storage with no limit lacks it. */
  prune?(): Promise<void>;
}

/** On a disk each file is compressed, and gzip's checksum tells a damaged one. */
export const storedEnding = ".json.gz";

export const storedNames = (fileNames: string[]): string[] =>
  fileNames.flatMap((name) => (name.endsWith(storedEnding) ? name.slice(0, -storedEnding.length) : []));

/** The names of the files that must go for the rest to fit in `maxBytes`. The newest are kept first. */
export function overflowOf(files: { name: string; size: number; time: number }[], maxBytes: number): string[] {
  let bytes = 0;
  return files
    .toSorted((one, other) => other.time - one.time)
    .flatMap(({ name, size }) => {
      if (bytes + size > maxBytes) return name;
      bytes += size;
      return [];
    });
}

export function storageInMap(files: Map<string, string>): Storage {
  return {
    list: async () => [...files.keys()],
    read: async (name) => (files.has(name) ? JSON.parse(files.get(name)!) : undefined),
    write: async (name, value) => void files.set(name, JSON.stringify(value)),
    remove: async (name) => void files.delete(name),
  };
}
