import { LRUCache } from "lru-cache";
import { hasAnswer } from "../../report/rates";
import type { Clock } from "../../run/clock";
import type { Experiment } from "../../spec/experiment";
import type { Source } from "./contract";
import { isActive, type ExperimentState, type Run } from "./experiment-state";
import { FileCache, type FileSystem } from "./file-cache";
import { migrate } from "./migration";
import { delays } from "./pacing";
import { ShownResult } from "./shown-result";
import type { ResultLink, ResultStore } from "./store";
import { TrackedSpec } from "./tracked-spec";

export interface RegistryListener {
  /** A spec was read: for the first time, or again after a change. */
  onRead(spec: TrackedSpec, first: boolean): void;
  /** Some of its experiments show another result or run than they did. */
  onRelinked(spec: TrackedSpec): void;
}

type Departure = Pick<ExperimentState, "shown" | "run"> & { uri: string; at: number };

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

/** Every spec that the editor has asked about, and which result and run each of their experiments has. */
export class SpecRegistry {
  /** In an untrusted workspace, the only folders that may be read. */
  roots: string[] | undefined;
  readonly unsaved = new Map<string, Uint8Array>();
  /** By meaning. */
  readonly runs = new Map<string, Run>();
  private readonly byUri = new Map<string, TrackedSpec>();
  /** Experiments that left a spec, by definition. One that turns up again has its stale result and its run back. */
  private readonly departed = new LRUCache<string, Departure>({ max: 100 });
  private readonly firstSeen = new WeakMap<ExperimentState, number>();
  private readonly savedLinks = new WeakMap<TrackedSpec, string>();
  private ids = 0;

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly store: ResultStore,
    private readonly clock: Clock,
    private readonly listener: RegistryListener,
  ) {}

  get specs(): TrackedSpec[] {
    return [...this.byUri.values()];
  }

  /** The spec with this URI, or those in the folder with it. */
  under(uri: string): TrackedSpec[] {
    return this.specs.filter(({ source }) => `${source.uri}/`.startsWith(`${uri}/`));
  }

  /** It is loaded on first use. */
  get(source: Source): TrackedSpec {
    return this.byUri.get(source.uri) ?? this.load(source, undefined);
  }

  /** Without a text, the spec is no longer open in an editor. */
  setText(source: Source, text: string | undefined): void {
    const spec = this.byUri.get(source.uri);
    if (!spec) return void this.load(source, text);
    const unchanged = text === spec.document.text;
    spec.openText = text;
    // Even with the same text, an editor may have been through others, and be waiting to draw this one.
    if (spec.checkFiles() || !unchanged) this.reread(spec);
    else this.listener.onRead(spec, false);
  }

  setRoots(roots: string[] | undefined): void {
    this.roots = roots;
    for (const spec of this.specs) {
      spec.files = this.filesOf(spec.source);
      this.reread(spec);
    }
  }

  /** Looks for changes on disk, and for results that another window has stored. */
  checkFiles(): void {
    for (const spec of this.specs) if (spec.checkFiles()) this.reread(spec);
    const gained = new Set(this.store.refresh());
    for (const spec of this.specs) {
      const concerned = spec.states.some(({ runnable }) => runnable && gained.has(runnable.outline.meaning));
      if (this.relink(spec) || concerned) this.listener.onRelinked(spec);
    }
  }

  /** Those in which an experiment has this run or shows its result, once each experiment has what is due to it. */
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

  private load(source: Source, text: string | undefined): TrackedSpec {
    const spec = new TrackedSpec(source, text, this.filesOf(source), (experiment) => this.newState(experiment));
    this.byUri.set(source.uri, spec);
    this.store.refresh();
    const stored = this.store.linksOf(source.uri);
    const links = stored ?? migrate(source.uri, spec.files, this.store);
    // Migrated links are yet to be saved.
    this.savedLinks.set(spec, stored || !links ? keyOf(stored ?? []) : "unsaved");
    const earlier = (links ?? []).map(({ shown, ...sighting }) => {
      const result = shown === undefined ? undefined : this.store.find(shown);
      const shownResult = result?.outline && new ShownResult(++this.ids, result.outline, result);
      return Object.assign(this.newState({ ...unread, definition: sighting.definition }), {
        sighting,
        shown: shownResult,
      });
    });
    this.depart(spec, spec.follow(earlier));
    this.relink(spec);
    this.listener.onRead(spec, true);
    return spec;
  }

  private reread(spec: TrackedSpec): void {
    const left = spec.reread();
    this.depart(spec, spec.gone ? [...left, ...spec.states] : left);
    for (const other of this.specs) if (this.relink(other) && other !== spec) this.listener.onRelinked(other);
    this.listener.onRead(spec, false);
    if (spec.gone && spec.openText === undefined) this.byUri.delete(spec.source.uri);
  }

  private depart({ source }: TrackedSpec, states: ExperimentState[]): void {
    for (const { shown, run, sighting } of states) {
      if (shown || run) this.departed.set(sighting!.definition, { shown, run, uri: source.uri, at: this.clock.now() });
    }
  }

  /** The same text in another spec is the same experiment only if it came as the first went, as when a file is moved. */
  private welcomeBack({ source, gone }: TrackedSpec, state: ExperimentState): void {
    const { definition } = state.experiment;
    const earlier = gone ? undefined : this.departed.get(definition);
    if (!earlier || (earlier.uri !== source.uri && this.firstSeen.get(state)! < earlier.at - delays.orphanedRun))
      return;
    this.departed.delete(definition);
    state.shown ??= earlier.shown;
    if (!isActive(state.run)) state.run = earlier.run;
  }

  /** Gives each experiment the run and the result of its meaning, if there are any. Otherwise it keeps what it has. */
  private relink(spec: TrackedSpec): boolean {
    let changed = false;
    for (const state of spec.states) {
      const { shown, run, runnable } = state;
      this.welcomeBack(spec, state);
      if (!isActive(state.run)) state.run = runnable && this.runs.get(runnable.outline.meaning);
      // An experiment that is edited while it runs goes on showing that run.
      const running = state.run?.runnable;
      this.show(state, !running || running.outline.meaning === runnable?.outline.meaning ? runnable : running);
      changed ||= state.shown !== shown || state.run !== run;
    }
    this.saveLinks(spec);
    return changed;
  }

  private show(state: ExperimentState, runnable: ExperimentState["runnable"]): void {
    if (!runnable || state.shown?.outline === runnable.outline) return;
    const stored = this.store.find(runnable.outline.meaning);
    const answered = [...(stored?.rows.values() ?? [])].some(({ figures }) => hasAnswer(figures) || figures.error);
    if (stored && answered) state.shown = new ShownResult(++this.ids, runnable.outline, stored, runnable.jobs);
  }

  private saveLinks(spec: TrackedSpec): void {
    if (!spec.document.wellFormed) return;
    const links = (spec.gone ? [] : spec.states).map(({ sighting, shown }) => ({
      ...sighting!,
      shown: shown?.outline.meaning,
    }));
    const key = keyOf(links);
    if (key !== this.savedLinks.get(spec)) this.store.saveLinks(spec.source.uri, links);
    this.savedLinks.set(spec, key);
  }

  private newState(experiment: Experiment): ExperimentState {
    const state = { id: ++this.ids, experiment, previousRows: [] };
    this.firstSeen.set(state, this.clock.now());
    return state;
  }

  private filesOf({ path }: Source): FileCache {
    return new FileCache(this.fileSystem(path, this.roots), this.unsaved);
  }
}

/** A spec that has no results is not worth a write at each edit. */
const keyOf = (links: ResultLink[]): string => (links.some(({ shown }) => shown) ? JSON.stringify(links) : "");
