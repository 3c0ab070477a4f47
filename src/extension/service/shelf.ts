import type { Host, Source } from "./contract";
import { Notebook } from "./notebook";
import { SpecFile } from "./spec-file";
import type { Store } from "./store";

const saveDelay = 500;

/** Every spec that the editor has asked about, with its results, which it keeps in the store. */
export class Shelf {
  private readonly byUri = new Map<string, SpecFile>();
  private readonly unsaved = new Set<SpecFile>();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly store: Store,
    private readonly host: Pick<Host, "watch" | "log">,
  ) {}

  get files(): SpecFile[] {
    return [...this.byUri.values()];
  }

  open(source: Source): SpecFile {
    const file =
      this.byUri.get(source.uri) ?? new SpecFile(source, new Notebook(this.store.load(source.uri)), this.host.watch);
    this.byUri.set(source.uri, file);
    file.update(source);
    return file;
  }

  /** The spec with this URI, or those in the folder with it. */
  under(uri: string): SpecFile[] {
    return this.files.filter(({ source }) => `${source.uri}/`.startsWith(`${uri}/`));
  }

  move(file: SpecFile, to: Pick<Source, "uri" | "path">): void {
    this.byUri.delete(file.source.uri);
    this.store.remove(file.source.uri);
    this.byUri.set(to.uri, file);
    file.update({ ...file.source, ...to });
    this.saveSoon(file);
  }

  /** Waits a moment, so that results reach the screen first. */
  saveSoon(file: SpecFile): void {
    this.unsaved.add(file);
    this.timer ??= setTimeout(() => this.saveNow(), saveDelay);
  }

  saveNow(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    try {
      for (const file of this.files) {
        if (this.unsaved.has(file)) this.store.save(file.source.uri, file.notebook.toStored());
      }
    } catch (error) {
      this.host.log(`Results will not survive a restart: ${error}\n`);
    }
    this.unsaved.clear();
  }
}
