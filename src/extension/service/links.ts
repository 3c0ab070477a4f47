// Which result each experiment of a spec last showed. A stale result outlasts a restart by this alone.
import { sha256 } from "../../run/hash";
import type { ResultStore } from "../../run/store/store";
import type { Fingerprint } from "./following";
import { migrate } from "./migration";
import type { TrackedSpec } from "./tracked-spec";

export interface ResultLink extends Fingerprint {
  /** The meaning of the result. */
  shown?: string;
}

const nameOf = (kind: "spec" | "file", key: string): string => `${kind}-${sha256(key, "hex").slice(0, 32)}`;

export const hasResults = (links: ResultLink[] | undefined): boolean => !!links?.some(({ shown }) => shown);

/** A spec that has no results is not worth a write at each edit, so all such have the same key. */
const keyOf = (links: ResultLink[] | undefined, identity?: string): string =>
  hasResults(links) ? JSON.stringify([links, identity]) : "";

/** Links are stored by the spec's URI, and by its file's identity, by which they are found after a move. */
export class Links {
  private readonly savedKeys = new WeakMap<TrackedSpec, string>();

  constructor(private readonly store: ResultStore) {}

  async load(spec: TrackedSpec): Promise<ResultLink[]> {
    const own = await this.read(nameOf("spec", spec.uri));
    const moved = spec.identity === undefined ? undefined : await this.read(nameOf("file", spec.identity));
    this.savedKeys.set(spec, keyOf(own, keyOf(own) === keyOf(moved) ? spec.identity : undefined));
    if (!hasResults(own) && hasResults(moved)) return moved!;
    return own ?? (await migrate(spec.uri, spec.files, this.store)) ?? [];
  }

  /** Takes away the links of a URI that a spec has left. `spec` gives the files that are now beside it. */
  async take(uri: string, spec: TrackedSpec): Promise<ResultLink[]> {
    const links = (await this.read(nameOf("spec", uri))) ?? (await migrate(uri, spec.files, this.store)) ?? [];
    if (hasResults(links)) this.store.write(nameOf("spec", uri), []);
    return links;
  }

  save(spec: TrackedSpec): void {
    const { uri, identity, gone, states, document } = spec;
    if (!document.wellFormed && !gone) return;
    const links = (gone ? [] : states).map(({ fingerprint, shown }) => ({
      ...fingerprint!,
      shown: shown?.outline.meaning,
    }));
    const key = keyOf(links, identity);
    if (key === this.savedKeys.get(spec)) return;
    this.savedKeys.set(spec, key);
    this.store.write(nameOf("spec", uri), links);
    if (identity !== undefined && !gone) this.store.write(nameOf("file", identity), links);
  }

  private read(name: string): Promise<ResultLink[] | undefined> {
    return this.store.read(name) as Promise<ResultLink[] | undefined>;
  }
}
