// Results by meaning. No file is ever written twice, so two windows can share the store, and a kill loses nothing in it.
import { group } from "d3-array";
import { LRUCache } from "lru-cache";
import { sha256 } from "../../run/hash";
import type { Sighting } from "./following";
import { StoredResult, type ResultPart } from "./stored-result";

/** A folder of JSON files. */
export interface Storage {
  list(): string[];
  /** Undefined if it is missing or damaged. */
  read(name: string): unknown;
  write(name: string, value: unknown): void;
  /** A name that no window has used, and that sorts after those used before. */
  newName(): string;
  remove(name: string): void;
  /** Removes the oldest files, if there is too much. */
  prune(): void;
}

/** Which result an experiment of a spec showed when it was last seen. */
export interface ResultLink extends Sighting {
  shown?: string;
}

/** A result in more parts than this is written again as one, when it is next loaded. */
const mostParts = 32;

const linksName = (uri: string): string => `spec-${sha256(uri, "hex").slice(0, 32)}`;

export class ResultStore {
  /** The names of each result's parts. */
  private parts = new Map<string, string[]>();
  private readonly merged = new WeakMap<StoredResult, Set<string>>();
  private readonly loaded = new Map<string, WeakRef<StoredResult>>();
  /** Rows are also looked for in these, which an edit and its undoing pass through. */
  readonly recent = new LRUCache<string, StoredResult>({ max: 8 });

  constructor(
    readonly storage: Storage,
    private readonly log: (text: string) => void,
  ) {}

  /** Takes in what other windows have written, and returns the meanings that gained from it. */
  refresh(): string[] {
    const before = this.parts;
    this.parts = group(this.storage.list().sort(), (name) => name.split(".")[0]);
    const gained = [...this.parts].filter(([meaning, names]) => names.join() !== before.get(meaning)?.join());
    for (const [meaning] of gained) {
      const result = this.loaded.get(meaning)?.deref();
      if (result) this.mergeParts(result);
    }
    return gained.map(([meaning]) => meaning);
  }

  find(meaning: string): StoredResult | undefined {
    return this.loaded.get(meaning)?.deref() ?? (this.parts.has(meaning) ? this.open(meaning) : undefined);
  }

  /** An empty one, if there is none. */
  open(meaning: string): StoredResult {
    const known = this.loaded.get(meaning)?.deref();
    const result = known ?? new StoredResult(meaning);
    this.recent.set(meaning, result);
    if (known) return known;
    this.loaded.set(meaning, new WeakRef(result));
    this.merged.set(result, new Set());
    this.mergeParts(result);
    const names = this.parts.get(meaning) ?? [];
    if (
      names.length > mostParts &&
      this.write(result, { format: 2, outline: result.outline, rows: [...result.rows] })
    ) {
      this.attempt(() => names.forEach((name) => this.storage.remove(name)));
    }
    return result;
  }

  save(result: StoredResult, atEnd: boolean): void {
    const part = result.takeUnwritten(atEnd);
    if (part) this.write(result, part);
    if (atEnd) this.attempt(() => this.storage.prune());
  }

  linksOf(uri: string): ResultLink[] | undefined {
    return this.storage.read(linksName(uri)) as ResultLink[] | undefined;
  }

  saveLinks(uri: string, links: ResultLink[]): void {
    this.attempt(() => this.storage.write(linksName(uri), links));
  }

  private write(result: StoredResult, part: ResultPart): boolean {
    const name = `${result.meaning}.${this.storage.newName()}`;
    this.merged.get(result)!.add(name);
    this.parts.set(result.meaning, [...(this.parts.get(result.meaning) ?? []), name]);
    return this.attempt(() => this.storage.write(name, part));
  }

  private mergeParts(result: StoredResult): void {
    const merged = this.merged.get(result)!;
    for (const name of this.parts.get(result.meaning) ?? []) {
      const part = merged.has(name) ? undefined : (this.storage.read(name) as ResultPart | undefined);
      if (part?.format === 2) result.merge(part);
      merged.add(name);
    }
  }

  private attempt(change: () => void): boolean {
    try {
      change();
      return true;
    } catch (error) {
      this.log(`Results will not survive a restart: ${error}\n`);
      return false;
    }
  }
}
