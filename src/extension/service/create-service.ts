// The service: its parts, and what the host may tell it and ask it.
import { lensSummary } from "../../report/verdict";
import { WorkerPool, type Machine } from "../../run/pool";
import type { Problem } from "../../spec/experiment";
import type {
  ExperimentView,
  ExtensionHost,
  InlineResult,
  LensView,
  PlacedText,
  RunRequest,
  Source,
  ThemeKind,
} from "./contract";
import { copyAsCode } from "./copy-as-code";
import { Display } from "./display";
import { nextSeed } from "./next-seed";
import { isActive, standingOf, type ExperimentState } from "./experiment-state";
import type { FileSystem } from "./file-cache";
import { hoverAt } from "./hovers";
import { inlineResults } from "./inline";
import { LikelyTimes } from "./likely-times";
import { lineRates } from "./line-rates";
import { moduleProblems, type ModuleProblems } from "./module-problems";
import { delays, Pacer } from "./pacing";
import { PanelFeed } from "./panel-feed";
import type { SvgToPdf } from "../../report/formats";
import { linkToPanel } from "./panel-link";
import { createPreviews } from "./previews";
import { SpecRegistry } from "./registry";
import { progressOfRuns, Runs } from "./runs";
import { covers } from "./spans";
import { obstacleTo } from "./spec-document";
import { ResultStore, type Storage } from "./store";
import type { TrackedSpec } from "./tracked-spec";
import { typingQuestions, type TypingQuestions } from "./typing";

export interface Platform extends Machine {
  files: FileSystem;
  store: Storage;
  host: ExtensionHost;
  svgToPdf: SvgToPdf;
}

export interface ServiceCommands {
  /** Until this says otherwise, no file is read. Undefined is a trusted workspace, where all may be, and modules run. */
  setRoots(roots: string[] | undefined): void;
  /** A spec's text in an editor, or undefined for what is on disk. */
  setText(source: Source, text: string | undefined): void;
  /** The same for a file that a spec reads. */
  setUnsaved(path: string, text: string | undefined): void;
  /** Something may have changed on disk. These specs, or folders that may hold some, were renamed. */
  checkFiles(renamed?: { from: Source; to: Source }[]): void;
  /** Resolves once the runs that it began have ended. */
  run(source: Source, request: RunRequest): Promise<void>;
  /** Without a name, all the runs of a spec or folder; without a URI, all runs. */
  cancel(uri?: string, name?: string): void;
  show(source: Source, name?: string): void;
  /** Of the verdict. */
  copyAsCode(source: Source, name: string): Promise<void>;
  /** Of a row of the inline result with this `id`. */
  copyRowAsCode(id: number, row: number): Promise<void>;
  fromPanel(message: unknown): void;
  panelHidden(): void;
  close(): void;
}

/** Asking changes nothing that can be seen. */
export interface ServiceQuestions extends TypingQuestions {
  describe(source: Source): ExperimentView[];
  /** The same, with likely times. The host hears through `standingChanged` of any that is still being timed. */
  lenses(source: Source): LensView[];
  obstacle(source: Source, name?: string): Problem | undefined;
  rates(source: Source): Promise<PlacedText[] | undefined>;
  hover(source: Source, offset: number, theme: ThemeKind): Promise<PlacedText | undefined>;
  inlineResults(source: Source, theme: ThemeKind, drawn: Map<number, string>): InlineResult[];
  nextSeed(source: Source, name: string): PlacedText | undefined;
  /** The files that workers would load from disk to run this. */
  moduleFiles(source: Source, name?: string): string[];
  moduleProblems(source: Source): ModuleProblems;
  shown(): { uri: string; name: string } | undefined;
}

export type Service = ServiceCommands & ServiceQuestions;

export function createService(platform: Platform): Service {
  const { host } = platform;
  const pool = new WorkerPool(platform);
  const pacer = new Pacer(platform.clock);
  const store = new ResultStore(platform.store, (text) => host.log(text));
  const registry: SpecRegistry = new SpecRegistry(platform.files, store, platform.clock, {
    onRead(spec, first) {
      for (const path of new Set(pathsOf(spec))) host.watch(path);
      runs.stopOrphans();
      if (first) feed.refresh();
      else display.specChanged(spec.source.uri);
      // Whoever has a spec open may click Run.
      if (spec.openText !== undefined) warmUpSoon();
    },
    onRelinked: ({ source }) => display.standingChanged([source.uri]),
  });
  registry.roots = [];
  const feed = new PanelFeed(registry, pacer);
  const display = new Display(host, pacer, feed, () => progressOfRuns(registry));
  const runs = new Runs({ pool, store, registry, display, pacer, host });
  const ranHere = new Set<string>();
  const panel = linkToPanel(feed, pool, host, (meaning) => ranHere.has(meaning), platform.svgToPdf);
  const previews = createPreviews(pool);
  const likelyTimes = new LikelyTimes(pool, pacer, (state) => runs.rowsFor(state), host);

  const warmUpSoon = (): void =>
    pacer.soon("spare worker", delays.spareWorker, () => registry.runs.size > 0 || pool.warmUp());
  const named = ({ states }: TrackedSpec, name?: string): ExperimentState[] =>
    states.filter(({ experiment }) => (name ?? experiment.name) === experiment.name);

  const commands: ServiceCommands = {
    setRoots: (roots) => registry.setRoots(roots),
    setText: (source, text) => registry.setText(source, text),
    setUnsaved(path, text) {
      if (text === undefined) registry.unsaved.delete(path);
      else registry.unsaved.set(path, new TextEncoder().encode(text));
      registry.checkFiles();
    },
    checkFiles(renamed = []) {
      for (const { from, to } of renamed) {
        for (const { source } of registry.under(from.uri)) {
          const path = to.path + source.path.slice(from.path.length);
          if (path.endsWith(".bandit.json")) registry.get({ uri: to.uri + source.uri.slice(from.uri.length), path });
        }
      }
      registry.checkFiles();
      runs.stopOrphans();
    },
    async run(source, { name, afresh, inSight = [] }) {
      // A file may have been saved just now, before any watcher could say so.
      registry.checkFiles();
      const spec = registry.get(source);
      const states = named(spec, name);
      spec.gone = false;
      const [first] = states;
      const end = first?.runnable && !first.shown ? first.experiment.span.offset + first.experiment.span.length : -1;
      display.openPanel(inSight.some((span) => covers(span, end)));
      for (const { runnable } of states) if (runnable && !registry.roots) ranHere.add(runnable.outline.meaning);
      const ended = runs.start(spec, states, afresh);
      feed.show(spec, name);
      await ended;
      warmUpSoon();
    },
    cancel(uri, name) {
      panel.dropChartData();
      const chosen =
        uri === undefined
          ? [...registry.runs.values()]
          : registry.under(uri).flatMap((spec) => named(spec, name).map(({ run }) => run));
      // Those that wait go first, so that none begins.
      for (const run of chosen.filter(isActive).reverse()) runs.stop(run);
    },
    show: (source, name) => feed.show(registry.get(source), name),
    async copyAsCode(source, name) {
      const spec = registry.get(source);
      const state = spec.stateOf(name);
      if (state) await copyAsCode(pool, host, spec, state);
    },
    async copyRowAsCode(id, row) {
      for (const spec of registry.specs) {
        const state = spec.states.find((state) => state.id === id);
        if (state) return copyAsCode(pool, host, spec, state, row);
      }
    },
    fromPanel: panel.receive,
    panelHidden: panel.disconnect,
    close() {
      commands.cancel();
      panel.disconnect();
      pool.close();
      pacer.close();
    },
  };

  const questions: ServiceQuestions = {
    ...typingQuestions((source) => registry.get(source).document),
    describe: (source) => registry.get(source).states.map(viewOf),
    lenses(source) {
      const spec = registry.get(source);
      return spec.states.map((state) => ({ ...viewOf(state), likelyTime: likelyTimes.of(spec, state) }));
    },
    obstacle: (source, name) =>
      obstacleTo(registry.get(source).document, registry.get(source).stateOf(name)?.experiment),
    rates: (source) => lineRates(registry.get(source), previews),
    hover: (source, offset, theme) => hoverAt(registry.get(source).document, offset, theme, previews),
    inlineResults: (source, theme, drawn) => inlineResults(registry.get(source), theme, drawn),
    nextSeed(source, name) {
      const spec = registry.get(source);
      const experiment = spec.stateOf(name)?.experiment;
      return experiment?.sound ? nextSeed(spec.document.text, experiment) : undefined;
    },
    moduleFiles: (source, name) =>
      named(registry.get(source), name).flatMap(({ runnable }) => runnable?.moduleFiles ?? []),
    moduleProblems: (source) => moduleProblems(registry.get(source), !registry.roots),
    shown: () => feed.onShow && { uri: feed.onShow.spec.source.uri, name: feed.onShow.state.experiment.name },
  };
  return { ...commands, ...questions };
}

function pathsOf({ source, states }: TrackedSpec): string[] {
  return [source.path, ...states.flatMap(({ experiment, runnable }) => runnable?.paths ?? experiment.files)];
}

function viewOf(state: ExperimentState): ExperimentView {
  const { experiment, shown, run } = state;
  const summary = shown && !isActive(run) ? lensSummary(shown.result) : undefined;
  return { name: experiment.name, span: experiment.span, ...standingOf(state), summary };
}
