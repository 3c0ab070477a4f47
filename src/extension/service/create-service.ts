// The service: its parts, and what the host may tell it and ask it.
import type { PanelTab } from "../../report/protocol";
import { lensSummary } from "../../report/verdict";
import { WorkerPool, type Machine } from "../../run/pool";
import type { Storage } from "../../run/store/storage";
import { ResultStore } from "../../run/store/store";
import { Turns } from "../../run/turns";
import type { Problem } from "../../spec/experiment";
import { readSpec } from "../../spec/read";
import { armsOfferOf, createArmsReports } from "./arms-reports";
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
import { covers, obstacleTo } from "./spec-document";
import type { TrackedSpec } from "./tracked-spec";
import { typingQuestions, type TypingQuestions } from "./typing";

export interface Platform extends Machine {
  files: FileSystem;
  store: Storage;
  host: ExtensionHost;
  svgToPdf: SvgToPdf;
}

/** Commands take effect one at a time, in the order given. */
export interface ServiceCommands {
  /** Until this says otherwise, no file is read. A trusted workspace has no roots: all may be read, and modules run. */
  setRoots(roots: string[] | undefined): Promise<void>;
  /** Gives a spec's text in an editor. Without one, the spec is what is on disk. */
  setText(source: Source, text: string | undefined): Promise<void>;
  /** Gives the same for a file that a spec reads. */
  setUnsaved(uri: string, text: string | undefined): Promise<void>;
  /** Finds the results of a spec that is not open, and follows it from now on. */
  track(source: Source): Promise<void>;
  /** Something may have changed on disk. These specs, or folders that may hold some, were renamed. */
  checkFiles(renamed?: { from: Source; to: Source }[]): Promise<void>;
  /** Resolves once the runs that it began have ended. */
  run(source: Source, request: RunRequest): Promise<void>;
  /** Without a name, it cancels all the runs of a spec or folder, and without a URI, all runs. */
  cancel(uri?: string, name?: string): Promise<void>;
  show(source: Source, name?: string, tab?: PanelTab): Promise<void>;
  /** Copies the code of the verdict's winner. */
  copyAsCode(source: Source, name: string): Promise<void>;
  /** Copies the code of a row of the inline result with this `id`. */
  copyRowAsCode(id: number, row: number): Promise<void>;
  fromPanel(message: unknown): void;
  panelHidden(): void;
  /** Resolves once all rows are stored. */
  close(): Promise<void>;
}

/** A question changes nothing: it tracks no spec, stores nothing, starts no timer, and tells the host nothing. */
export interface SpecQuestions extends TypingQuestions {
  describe(source: Source): ExperimentView[];
  /** Describes with likely times. The host hears through `standingChanged` of any that is still being timed. */
  lenses(source: Source): LensView[];
  obstacle(source: Source, name?: string): Problem | undefined;
  rates(source: Source): Promise<PlacedText[] | undefined>;
  hover(source: Source, offset: number, theme: ThemeKind): Promise<PlacedText | undefined>;
  inlineResults(source: Source, theme: ThemeKind, drawn: Map<number, string>): Promise<InlineResult[]>;
  nextSeed(source: Source, name: string): PlacedText | undefined;
  /** The URIs of the files that this text names, whether or not they may be read. */
  filesRead(source: Source, text: string): string[];
  /** The URIs of the files that workers would load to run this. */
  moduleFiles(source: Source, name?: string): string[];
  moduleProblems(source: Source): ModuleProblems;
  shown(): { uri: string; name: string } | undefined;
}

/** A question is answered after the commands that came before it. */
type ServiceQuestions = {
  [Name in keyof SpecQuestions]: (
    ...question: Parameters<SpecQuestions[Name]>
  ) => Promise<Awaited<ReturnType<SpecQuestions[Name]>>>;
};

export type Service = ServiceCommands & ServiceQuestions;

export function createService(platform: Platform): Service {
  const { host, files } = platform;
  const turns = new Turns();
  const pool = new WorkerPool(platform);
  const pacer = new Pacer(platform.clock);
  const store = new ResultStore(platform.store, (error) => host.log(`Results will not survive a restart: ${error}\n`));
  const registry: SpecRegistry = new SpecRegistry(files, store, {
    onRead(spec, first) {
      for (const path of new Set(pathsOf(spec))) host.watch(files.uriOf(path));
      runs.stopOrphans();
      likelyTimes.update(spec);
      if (first) feed.refresh();
      else display.specChanged(spec.uri);
      // Whoever has a spec open may click Run.
      if (spec.openText !== undefined) warmUpSoon();
    },
    onRelinked: ({ uri }) => display.standingChanged([uri]),
  });
  const feed = new PanelFeed(registry, pacer);
  const display = new Display(host, pacer, feed, () => progressOfRuns(registry), onStandingChanged);
  const runs = new Runs({ pool, store, registry, display, pacer, host, checkFiles: () => commands.checkFiles() });
  const ranHere = new Set<string>();
  const armsReports = createArmsReports(pool);
  const panel = linkToPanel(feed, pool, host, (meaning) => ranHere.has(meaning), platform.svgToPdf, armsReports);
  const previews = createPreviews(pool);
  const likelyTimes = new LikelyTimes(pool, pacer, (state) => runs.rowsFor(state), host);

  function onStandingChanged(uri: string): void {
    const spec = registry.find(uri);
    if (spec) likelyTimes.update(spec);
    host.standingChanged(uri);
  }

  const warmUpSoon = (): void =>
    pacer.soon("spare worker", delays.spareWorker, () => registry.runs.size > 0 || pool.warmUp());

  function cancel(uri?: string, name?: string): void {
    panel.dropChartData();
    const chosen =
      uri === undefined
        ? [...registry.runs.values()]
        : registry.under(uri).flatMap((spec) => named(spec, name).map(({ run }) => run));
    // Those that wait go first, so that none begins.
    for (const run of chosen.filter(isActive).reverse()) runs.stop(run);
  }

  const commands: ServiceCommands = {
    setRoots: (roots) => turns.take(() => registry.setRoots(roots)),
    setText: ({ uri }, text) => turns.take(() => registry.setText(uri, text)),
    setUnsaved: (uri, text) =>
      turns.take(() => {
        if (text === undefined) registry.unsaved.delete(uri);
        else registry.unsaved.set(uri, new TextEncoder().encode(text));
        return registry.checkFiles();
      }),
    track: ({ uri }) => turns.take(async () => void (await registry.track(uri))),
    checkFiles: (renamed = []) =>
      turns.take(async () => {
        for (const { from, to } of renamed) {
          for (const uri of new Set([from.uri, ...registry.under(from.uri).map(({ uri }) => uri)])) {
            const moved = to.uri + uri.slice(from.uri.length);
            if (/\.bandit\.json$/i.test(moved)) await registry.move(uri, moved);
          }
        }
        await registry.checkFiles();
        runs.stopOrphans();
      }),
    async run({ uri }, { name, afresh, inSight = [], tab = "strategies" }) {
      const { ended } = await turns.take(async () => {
        // A file may have been saved just now, before any watcher could say so.
        await registry.checkFiles(registry.under(uri));
        const spec = await registry.track(uri);
        const states = named(spec, name);
        spec.gone = false;
        const [first] = states;
        const end = first?.runnable && !first.shown ? first.experiment.span.offset + first.experiment.span.length : -1;
        display.openPanel(inSight.some((span) => covers(span, end)));
        for (const { runnable } of states) if (runnable && !registry.roots) ranHere.add(runnable.outline.meaning);
        const ended = runs.start(spec, states, afresh);
        feed.show(spec, name, tab);
        return { ended };
      });
      await ended;
      warmUpSoon();
    },
    cancel(uri, name) {
      // It must not wait for a slow file, nor miss a run that is waiting for one.
      cancel(uri, name);
      return turns.take(() => cancel(uri, name));
    },
    show: ({ uri }, name, tab) => turns.take(async () => feed.show(await registry.track(uri), name, tab)),
    async copyAsCode({ uri }, name) {
      const spec = await turns.take(() => registry.track(uri));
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
    async close() {
      await commands.cancel();
      panel.disconnect();
      pool.close();
      pacer.close();
      await store.written();
    },
  };

  /** `spec` gives the spec that a question names. */
  const questionsAbout = (spec: () => TrackedSpec): SpecQuestions => ({
    ...typingQuestions(() => spec().document),
    describe: () => spec().states.map(viewOf),
    lenses: () =>
      spec().states.map((state) => ({
        ...viewOf(state),
        likelyTime: likelyTimes.of(state),
        hasArms: armsOfferOf(state) !== undefined,
      })),
    obstacle: (_, name) => obstacleTo(spec().document, spec().stateOf(name)?.experiment),
    rates: () => lineRates(spec(), previews),
    hover: (_, offset, theme) => hoverAt(spec().document, offset, theme, previews),
    inlineResults: (_, theme, drawn) => inlineResults(spec(), theme, drawn, armsReports),
    nextSeed(_, name) {
      const experiment = spec().stateOf(name)?.experiment;
      return experiment?.sound ? nextSeed(spec().document.text, experiment) : undefined;
    },
    filesRead: (_, text) => readSpec(text, spec().files).experiments.flatMap((each) => each.files.map(files.uriOf)),
    moduleFiles: (_, name) =>
      named(spec(), name).flatMap(({ runnable }) => runnable?.moduleFiles.map(files.uriOf) ?? []),
    moduleProblems: () => moduleProblems(spec(), !registry.roots),
    shown: () => feed.onShow && { uri: feed.onShow.spec.uri, name: feed.onShow.state.experiment.name },
  });

  /** Since a question changes nothing, it can be asked again once the files that it lacked have come. */
  async function answer(name: keyof SpecQuestions, question: [Source?, ...unknown[]]): Promise<unknown> {
    await turns.over();
    const spec = question[0] && (await registry.peek(question[0].uri));
    const ask = (): unknown => Reflect.apply(questionsAbout(() => spec!)[name], undefined, question);
    return spec ? spec.files.whenAtHand(ask) : ask();
  }

  const names = Object.keys(questionsAbout(() => registry.specs[0])) as (keyof SpecQuestions)[];
  const questions = names.map((name) => [name, (...question: [Source?]) => answer(name, question)]);
  return { ...commands, ...(Object.fromEntries(questions) as ServiceQuestions) };
}

/** Without a name, all the spec's experiments are meant. */
const named = ({ states }: TrackedSpec, name?: string): ExperimentState[] =>
  states.filter(({ experiment }) => (name ?? experiment.name) === experiment.name);

function pathsOf({ path, states }: TrackedSpec): string[] {
  return [path, ...states.flatMap(({ experiment, runnable }) => runnable?.paths ?? experiment.files)];
}

function viewOf(state: ExperimentState): ExperimentView {
  const { experiment, shown, run } = state;
  const standing = standingOf(state);
  // Any other unfinished result is headed "Unfinished".
  const summary = shown && !isActive(run) ? lensSummary(shown.result, standing.stale || standing.outdated) : undefined;
  return { name: experiment.name, span: experiment.span, ...standing, summary };
}
