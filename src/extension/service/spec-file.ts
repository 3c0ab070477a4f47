import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { filesBeside } from "../../run/files";
import type { Files, Problem, Spec } from "../../spec/experiment";
import { limits } from "../../spec/limits";
import { outline, type OutlineEntry } from "../../spec/outline";
import { readSpec } from "../../spec/read";
import { covers } from "../spans";
import type { Source } from "./contract";
import type { Notebook, Page, Stamps } from "./notebook";

/** An experiment in the text, with what is known of its runs. */
export interface Entry extends OutlineEntry {
  page?: Page;
}

/** One spec as it now stands. Whatever is costly is worked out on demand, and kept until the next change. */
export class SpecFile {
  text = "";
  private outlined: Entry[] = [];
  private checked?: Spec;
  private readonly stamps = new Map<string, string>();

  constructor(
    public source: Source,
    readonly notebook: Notebook,
    private readonly watch: (path: string) => void,
  ) {}

  update(source: Source): void {
    if (source.path !== this.source.path || !isDeepStrictEqual(source.roots, this.source.roots)) this.forgetFiles();
    this.source = source;
    const text = source.text ?? new TextDecoder().decode(this.contentsOf(source.path));
    if (text === this.text) return;
    this.text = text;
    this.outlined = outline(text);
    this.checked = undefined;
  }

  get files(): Files {
    return filesBeside(this.source.path, this.source.roots);
  }

  get spec(): Spec {
    if (!this.checked) {
      this.checked = readSpec(this.text, this.files);
      this.stampsOf(this.checked.experiments.flatMap(({ files }) => files));
    }
    return this.checked;
  }

  get entries(): Entry[] {
    const pages = this.notebook.attach(this.outlined);
    return this.outlined.map((entry, index) => ({ ...entry, page: pages[index] }));
  }

  entry(name: string): Entry | undefined {
    return this.entries.find((entry) => entry.name === name);
  }

  /** The first problem that keeps the named experiment, or some experiment of the file, from running. */
  obstacleTo(name?: string): Problem | undefined {
    const { experiments, problems } = this.spec;
    const experiment = experiments.find((experiment) => experiment.name === name);
    if (experiment?.sound) return undefined;
    return problems.find(({ span }) => experiment && covers(experiment.span, span.offset)) ?? problems[0];
  }

  /** Whether the experiment, or a file that it reads, is no longer what was run. */
  isStale({ definition, page }: Entry): boolean {
    const last = page?.last;
    return last !== undefined && (last.result.definition !== definition || !this.filesMatch(last.stamps));
  }

  filesMatch(stamps: Stamps): boolean {
    return isDeepStrictEqual(stamps, this.stampsOf(Object.keys(stamps)));
  }

  stampsOf(paths: string[]): Stamps {
    for (const path of paths) {
      if (this.stamps.has(path)) continue;
      this.watch(path);
      this.stamps.set(path, createHash("sha256").update(this.contentsOf(path)).digest("base64"));
    }
    return Object.fromEntries(paths.map((path) => [path, this.stamps.get(path)!]));
  }

  reads(path: string): boolean {
    return this.stamps.has(path);
  }

  /** For a file that may have been saved just now, before the watcher could say so. */
  recheckFiles(): void {
    const before = this.stampsOf(this.checked?.experiments.flatMap(({ files }) => files) ?? []);
    this.stamps.clear();
    if (!this.filesMatch(before) || this.checked?.problems.length) this.checked = undefined;
  }

  forgetFiles(): void {
    if (this.stamps.size > 0 || this.checked?.problems.length) this.checked = undefined;
    this.stamps.clear();
  }

  /** A file that cannot be read counts as empty here: saying why is the spec reader's job. */
  private contentsOf(path: string): Uint8Array {
    try {
      return this.files.read(path, limits.fileBytes.most);
    } catch {
      return new Uint8Array();
    }
  }
}
