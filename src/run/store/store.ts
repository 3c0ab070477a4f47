// The store of rows, for the editor, the library and the command line. Rows are filed under their experiment's meaning.
// No file of rows is ever written twice, so several programs can share a store, and a kill loses nothing that is in it.
import { group } from "d3-array";
import { Turns } from "../turns";
import type { Storage } from "./storage";
import { isResultPart, StoredResult, type ResultPart } from "./stored-result";

/** Finished rows gather for this many milliseconds before they are written. */
export const storeDelay = 300;

/** A result's parts are written again as one once there are more than this, and they average fewer rows than that. */
const [mostParts, fewestRowsInPart] = [32, 100];

const isPartName = (name: string): boolean => /^[\da-f]{32}\./.test(name);
const timeIn = (partName: string): number => parseInt(partName.split(".")[1]);

let lastTime = 0;

/** No other program has used this name, and it sorts after those of the result's earlier parts. */
function newPartName(meaning: string): string {
  lastTime = Math.max(lastTime + 1, Date.now());
  return `${meaning}.${lastTime}-${crypto.randomUUID().slice(0, 8)}`;
}

export class ResultStore {
  /** The names of each meaning's parts, with the oldest first. */
  private parts = new Map<string, string[]>();
  /** The names of the parts whose rows a result holds. */
  private readonly merged = new WeakMap<StoredResult, Set<string>>();
  private readonly opened = new Map<string, WeakRef<StoredResult>>();
  private readonly turns = new Turns();

  /** A storage that fails stops nothing: `onFailure` hears of it, and the rows stay in memory. */
  constructor(
    private readonly storage: Storage,
    private readonly onFailure: (error: Error) => void,
  ) {}

  /** Takes in what other programs have written, and returns the open results that gained from it. */
  refresh(): Promise<StoredResult[]> {
    return this.turns.take(async () => {
      await this.list();
      const gained: StoredResult[] = [];
      for (const [meaning, reference] of this.opened) {
        const result = reference.deref();
        if (!result) this.opened.delete(meaning);
        else if (await this.mergeParts(result)) gained.push(result);
      }
      return gained;
    });
  }

  /** A meaning that has no rows yet gives an empty result. It stays open for as long as it is held. */
  async open(meaning: string): Promise<StoredResult> {
    const load = async (): Promise<StoredResult> => {
      const result = new StoredResult(meaning);
      this.merged.set(result, new Set());
      await this.mergeParts(result);
      this.opened.set(meaning, new WeakRef(result));
      return result;
    };
    return this.ifOpen(meaning) ?? this.turns.take(() => this.ifOpen(meaning) ?? load());
  }

  ifOpen(meaning: string): StoredResult | undefined {
    return this.opened.get(meaning)?.deref();
  }

  /** Every part of every result, with the newest first. Only one is in memory at a time. */
  async *allParts(): AsyncGenerator<ResultPart> {
    const seen = new Set<string>();
    // A part that has gone was merged into a new one, which a second listing shows.
    for (let missed = true; missed; missed &&= await this.turns.take(() => this.list())) {
      missed = false;
      const names = [...this.parts.values()].flat().filter((name) => !seen.has(name));
      for (const name of names.sort((one, other) => timeIn(other) - timeIn(one))) {
        seen.add(name);
        const part = await this.read(name);
        if (isResultPart(part)) yield part;
        else missed = true;
      }
    }
  }

  /** Writes the rows that the result has gained. Those that a run could not take up are written only `atEnd`. */
  save(result: StoredResult, atEnd: boolean): Promise<void> {
    const part = result.takeUnwritten(atEnd);
    // Rows wait for no turn, as a browser's storage is slow and its tab may be closed at any time.
    const written = part && this.writePart(result, part);
    return this.turns.take(async () => {
      if (this.register(result, await written)) await this.compact(result);
      if (atEnd) await this.attempt(async () => this.storage.prune?.());
    });
  }

  /** Reads any file of the store. The editor keeps some of its own beside the rows. */
  read(name: string): Promise<unknown> {
    return this.turns.take(() => this.storage.read(name));
  }

  write(name: string, value: unknown): void {
    void this.turns.take(() => this.attempt(() => this.storage.write(name, value)));
  }

  /** Resolves once all that has been asked for is written. */
  written(): Promise<void> {
    return this.turns.over();
  }

  private list(): Promise<boolean> {
    return this.attempt(async () => {
      this.parts = group((await this.storage.list()).filter(isPartName).sort(), (name) => name.split(".")[0]);
    });
  }

  /** Says whether the result gained any rows. */
  private async mergeParts(result: StoredResult, mayListAgain = true): Promise<boolean> {
    const { meaning, revision } = result;
    const merged = this.merged.get(result)!;
    let missed = false;
    for (const name of (this.parts.get(meaning) ?? []).filter((name) => !merged.has(name))) {
      const part = await this.storage.read(name);
      if (isResultPart(part)) {
        result.merge(part);
        merged.add(name);
      } else missed = true;
    }
    // Another program may have just merged the missing part into a new one.
    if (missed && mayListAgain && (await this.list())) await this.mergeParts(result, false);
    return result.revision !== revision;
  }

  private async compact(result: StoredResult): Promise<void> {
    const { meaning, outline, rows } = result;
    const merged = this.merged.get(result)!;
    if (merged.size <= Math.max(mostParts, rows.size / fewestRowsInPart)) return;
    const old = new Set(merged);
    if (!this.register(result, await this.writePart(result, { format: 2, outline, rows: [...rows] }))) return;
    for (const name of old) {
      merged.delete(name);
      await this.attempt(() => this.storage.remove(name));
    }
    const left = this.parts.get(meaning)!.filter((name) => !old.has(name));
    this.parts.set(meaning, left);
  }

  /** Gives the part's name, if it could be written. */
  private async writePart(result: StoredResult, part: ResultPart): Promise<string | undefined> {
    const name = newPartName(result.meaning);
    this.merged.get(result)!.add(name);
    return (await this.attempt(() => this.storage.write(name, part))) ? name : undefined;
  }

  /** Adds a part to the listing, and says whether there was one. */
  private register({ meaning }: StoredResult, name: string | undefined): boolean {
    if (name) this.parts.set(meaning, [...new Set(this.parts.get(meaning)).add(name)].sort());
    return name !== undefined;
  }

  private async attempt(step: () => Promise<void>): Promise<boolean> {
    try {
      await step();
      return true;
    } catch (error) {
      this.onFailure(error as Error);
      return false;
    }
  }
}
