import { LRUCache } from "lru-cache";
import { hasAnswer } from "../../report/rates";
import type { ResultStore } from "../../run/store/store";
import type { StoredResult } from "../../run/store/stored-result";
import type { Experiment } from "../../spec/experiment";
import { isActive, type ExperimentState, type Run } from "./experiment-state";
import { FileCache, type FileSystem } from "./file-cache";
import { hasResults, Links, type ResultLink } from "./links";
import { ShownResult } from "./shown-result";
import type { SpecDocument } from "./spec-document";
import { TrackedSpec } from "./tracked-spec";

export interface RegistryListener {
  /** A spec was read: for the first time, or again after a change. */
  onRead(spec: TrackedSpec, first: boolean): void;
  /** Some of its experiments show another result or run than they did. */
  onRelinked(spec: TrackedSpec): void;
}

/** An experiment that has left its spec, or whose spec has gone. */
type Departure = Pick<ExperimentState, "id" | "shown" | "run"> & Pick<TrackedSpec, "uri" | "identity">;

/** Stands for an experiment that is known only from the store. */
const unread: Experiment = {
  name: "",
  span: { offset: 0, length: 0 },
  definition: "",
  seed: 0,
  measure: "failures",
  charts: [],
  files: [],
  cases: [],
  sound: false,
};

/**
 * Every spec that the editor has told of, and which result and run each of their experiments has.
 * Its asynchronous methods must be called one at a time, except for `peek`.
 */
export class SpecRegistry {
  /** In an untrusted workspace, the URIs of the only folders that may be read. */
  roots: string[] | undefined = [];
  /** The text of edited files, by URI. */
  readonly unsaved = new Map<string, Uint8Array>();
  /** The runs that are under way or waiting, by meaning. */
  readonly runs = new Map<string, Run>();
  /** A run also looks for rows in these results, which an edit and its undoing pass through. */
  readonly recent = new LRUCache<string, StoredResult>({ max: 8 });
  private readonly byUri = new Map<string, TrackedSpec>();
  /** Departures by their experiment's definition. */
  private readonly departed = new LRUCache<string, Departure[]>({ max: 100 });
  private readonly links: Links;
  private lastPeeked?: TrackedSpec;
  private ids = 0;

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly store: ResultStore,
    private readonly listener: RegistryListener,
  ) {
    this.links = new Links(store);
  }

  get specs(): TrackedSpec[] {
    return [...this.byUri.values()];
  }

  find(uri: string): TrackedSpec | undefined {
    return this.byUri.get(uri);
  }

  /** The spec with this URI, or those in the folder with it. */
  under(uri: string): TrackedSpec[] {
    return this.specs.filter((spec) => `${spec.uri}/`.startsWith(`${uri}/`));
  }

  /** A spec to answer questions about. One that is not tracked is only read, and so has no results. */
  async peek(uri: string): Promise<TrackedSpec> {
    const tracked = this.find(uri);
    if (tracked) return tracked;
    // Several questions in a row may be about one large file beside it.
    const spec = this.lastPeeked?.uri === uri ? this.lastPeeked : (this.lastPeeked = this.newSpec(uri, undefined));
    await spec.files.dropChanged();
    spec.follow(await spec.read());
    return spec;
  }

  async track(uri: string): Promise<TrackedSpec> {
    return this.find(uri) ?? this.load(this.newSpec(uri, undefined));
  }

  /** Without a text, the spec is no longer open in an editor. */
  async setText(uri: string, text: string | undefined): Promise<void> {
    const spec = this.find(uri);
    if (!spec) return void (await this.load(this.newSpec(uri, text)));
    spec.openText = text;
    // Even with the same text, an editor may have been through others, and be waiting to draw this one.
    if ((await spec.checkFiles()) || text !== spec.document.text) await this.reread(spec);
    else this.listener.onRead(spec, false);
  }

  async setRoots(roots: string[] | undefined): Promise<void> {
    this.roots = roots;
    this.lastPeeked = undefined;
    for (const spec of this.specs) {
      spec.files = this.filesOf(spec.uri);
      await this.reread(spec);
    }
  }

  /** The editor has moved a spec. Its experiments keep their stale results and their runs. */
  async move(from: string, to: string): Promise<void> {
    const [old, moved] = [this.find(from), this.find(to) ?? this.newSpec(to, undefined)];
    moved.formerUri = from;
    if (!old) {
      const links = await this.links.take(from, moved);
      if (hasResults(links)) this.depart({ uri: from }, await this.statesFrom(links));
      else if (![...this.departed.values()].flat().some(({ uri }) => uri === from)) return;
    }
    if (!this.find(to)) await this.load(moved);
  }

  /** Looks for changes to these specs' files, and for results that another window has stored. */
  async checkFiles(specs = this.specs): Promise<void> {
    const [results, ...changed] = await Promise.all([this.store.refresh(), ...specs.map((spec) => spec.checkFiles())]);
    for (const spec of specs.filter((_, index) => changed[index])) await this.reread(spec);
    this.relinkAll(results);
    // By now a moved spec has taken up what it left. Whatever goes from its former place later is not its own.
    for (const spec of specs) spec.formerUri = undefined;
  }

  /** Gives each experiment what is due to it, and returns the specs in which one has this run or shows its result. */
  relinkTo({ stored }: Run): TrackedSpec[] {
    const has = ({ runnable, run, shown }: ExperimentState): boolean =>
      runnable?.outline.meaning === stored.meaning || run?.stored === stored || shown?.stored === stored;
    const specs = this.specs.filter(({ states }) => states.some(has));
    for (const spec of specs) this.relink(spec);
    return specs;
  }

  /** The experiment that a run is for, if it is still in a file. */
  holderOf(run: Run): ExperimentState | undefined {
    const states = this.specs.flatMap(({ gone, states, obscured }) => (gone ? [] : [...states, ...obscured]));
    return states.find((state) => state.run === run);
  }

  private async load(spec: TrackedSpec): Promise<TrackedSpec> {
    const [gained] = await Promise.all([this.store.refresh(), spec.checkFiles()]);
    const earlier = await this.statesFrom(await this.links.load(spec));
    const document = await this.read(spec);
    this.byUri.set(spec.uri, spec);
    this.lastPeeked = undefined;
    this.depart(spec, spec.follow(document, earlier));
    this.relinkAll(gained, spec);
    this.listener.onRead(spec, true);
    return spec;
  }

  private async reread(spec: TrackedSpec): Promise<void> {
    const left = spec.follow(await this.read(spec));
    this.depart(spec, spec.gone ? [...left, ...spec.states, ...spec.obscured] : left);
    this.relinkAll([], spec);
    this.listener.onRead(spec, false);
    if (spec.gone && spec.openText === undefined) this.byUri.delete(spec.uri);
  }

  /** Reads a spec, and opens the stored results of what its experiments now mean. */
  private async read(spec: TrackedSpec): Promise<SpecDocument> {
    const document = await spec.read();
    // A half-typed spec names no file, and will soon name its large one again.
    if (document.spec.problems.length === 0) spec.files.dropUnused();
    const meanings = document.runnables.flatMap((runnable) => runnable?.outline.meaning ?? []);
    spec.results = await Promise.all(meanings.map((meaning) => this.open(meaning)));
    return document;
  }

  private async open(meaning: string): Promise<StoredResult> {
    const result = await this.store.open(meaning);
    if (result.rows.size > 0) this.recent.set(meaning, result);
    return result;
  }

  private statesFrom(links: ResultLink[]): Promise<ExperimentState[]> {
    const states = links.map(async ({ shown: meaning, ...fingerprint }) => {
      const result = meaning === undefined ? undefined : await this.open(meaning);
      const shown = result?.outline && new ShownResult(++this.ids, result.outline, result);
      return { ...this.newState({ ...unread, definition: fingerprint.definition }), fingerprint, shown };
    });
    return Promise.all(states);
  }

  private depart({ uri, identity }: Pick<Departure, "uri" | "identity">, states: ExperimentState[]): void {
    for (const { id, shown, run, fingerprint } of states) {
      if (!fingerprint) continue;
      const earlier = this.departed.get(fingerprint.definition) ?? [];
      const own = earlier.find((departure) => departure.uri === uri);
      const departure = { id, shown: shown ?? own?.shown, run, uri, identity };
      this.departed.set(fingerprint.definition, [departure, ...earlier.filter((other) => other !== own)]);
    }
  }

  /**
   * An experiment that is back in its file, or whose file has moved, takes up the stale result and the run that it had.
   * The same text in any other file is another experiment, since it may read other data.
   */
  private restoreDeparted(spec: TrackedSpec, state: ExperimentState): void {
    const { definition } = state.experiment;
    const departures = (!spec.gone && this.departed.get(definition)) || [];
    const own = departures.find(
      ({ uri, identity }) => uri === spec.uri || uri === spec.formerUri || (identity && identity === spec.identity),
    );
    if (!own) return;
    departures.splice(departures.indexOf(own), 1);
    state.formerId = own.id;
    state.shown ??= own.shown;
    if (!isActive(state.run)) state.run = own.run;
  }

  /** `gained` are results that another window has added to. The listener is told of every spec but `quiet`. */
  private relinkAll(gained: StoredResult[], quiet?: TrackedSpec): void {
    for (const spec of this.specs) {
      const changed = this.relink(spec) || spec.results.some((result) => gained.includes(result));
      if (changed && spec !== quiet) this.listener.onRelinked(spec);
    }
  }

  /** Gives each experiment the run and the result of its meaning, if there are any. Otherwise it keeps what it has. */
  private relink(spec: TrackedSpec): boolean {
    let changed = false;
    for (const state of spec.states) {
      const { shown, run, runnable, formerId } = state;
      this.restoreDeparted(spec, state);
      if (!isActive(state.run)) state.run = runnable && this.runs.get(runnable.outline.meaning);
      // An experiment that is edited while it runs goes on showing that run.
      const running = state.run?.runnable;
      this.show(state, !running || running.outline.meaning === runnable?.outline.meaning ? runnable : running);
      changed ||= state.shown !== shown || state.run !== run || state.formerId !== formerId;
    }
    this.links.save(spec);
    return changed;
  }

  private show(state: ExperimentState, runnable: ExperimentState["runnable"]): void {
    if (!runnable || state.shown?.outline === runnable.outline) return;
    const stored = this.store.ifOpen(runnable.outline.meaning);
    const answered = [...(stored?.rows.values() ?? [])].some(({ figures }) => hasAnswer(figures) || figures.error);
    if (stored && answered) state.shown = new ShownResult(++this.ids, runnable.outline, stored, runnable.jobs);
  }

  private newSpec(uri: string, text: string | undefined): TrackedSpec {
    return new TrackedSpec(uri, text, this.filesOf(uri), (experiment) => this.newState(experiment));
  }

  private newState(experiment: Experiment): ExperimentState {
    return { id: ++this.ids, experiment, previousRows: [] };
  }

  private filesOf(uri: string): FileCache {
    return new FileCache(this.fileSystem, uri, this.roots, this.unsaved);
  }
}
