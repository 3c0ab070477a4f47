// The service thread's entry: it wires the parts together and answers the host.
import { constants, getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import writeFileAtomic from "write-file-atomic";
import type { ChartData, ChartDataKind, NoChartData } from "../../engine/chart-data/kinds";
import { pack } from "../../report/protocol";
import { lensSummary } from "../../report/verdict";
import { keepSpareWorker } from "../../run/workers";
import type { Problem, Span } from "../../spec/experiment";
import type {
  Edition,
  ExperimentView,
  Host,
  InlineResult,
  PlacedText,
  RunRequest,
  Source,
  ThemeKind,
} from "./contract";
import { nextSeed } from "./edits";
import { hoverAt } from "./hovers";
import { inlineResults } from "./inline";
import { PanelFeed } from "./panel-feed";
import { lineRates } from "./previews";
import { dropChartData, chartDataInto, sourceOfRow } from "./rows";
import { run, type RunListener, stop, viewOf } from "./runs";
import { Shelf } from "./shelf";
import type { Entry, SpecFile } from "./spec-file";
import { Store } from "./store";
import { typingQuestions } from "./typing";

const { storage, version } = workerData as { storage: string; version: string };

// This thread and its workers give way to the host. Only on Linux is a priority the thread's, and not the process's.
if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const service = {
  ...typingQuestions((source): SpecFile => {
    service.reread(source);
    return shelf.open(source);
  }),
  describe(source: Source): ExperimentView[] {
    const file = shelf.open(source);
    // Whoever is shown a Run button may click it.
    if (file.notebook.idle) spareSoon();
    return file.entries.map((entry) => ({ ...viewOf(file, entry), summary: summaryOf(entry) }));
  },
  obstacle: (source: Source, name?: string): Problem | undefined => shelf.open(source).obstacleTo(name),
  rates: (source: Source): Promise<PlacedText[] | undefined> => lineRates(shelf.open(source)),
  hover: (source: Source, offset: number, theme: ThemeKind): Promise<PlacedText | undefined> =>
    hoverAt(shelf.open(source), offset, theme),
  inlineResults: (source: Source, theme: ThemeKind, shown: Map<number, Edition>): InlineResult[] =>
    inlineResults(shelf.open(source), theme, shown),
  nextSeed(source: Source, name: string): PlacedText | undefined {
    const { text, spec } = shelf.open(source);
    const experiment = spec.experiments.find((experiment) => experiment.name === name);
    return experiment?.sound ? nextSeed(text, experiment) : undefined;
  },

  run: (source: Source, request: RunRequest): Promise<void> => run(shelf.open(source), request, listener),
  /** Without a name, all the runs of a spec or folder; without a URI, all runs. */
  cancel(uri?: string, name?: string): void {
    dropChartData();
    for (const file of uri === undefined ? shelf.files : shelf.under(uri)) {
      const pages = file.notebook.pages.filter((page) => page.activity && (name ?? page.name) === page.name);
      pages.forEach(stop);
      if (pages.length > 0) listener.stateChanged(file);
    }
  },

  show(source: Source, name?: string): void {
    feed.show(shelf.open(source), name);
  },
  shown: (): { uri: string; name: string } | undefined =>
    feed.shown && { uri: feed.shown.file.source.uri, name: feed.shown.name },
  setPanelListening(listening: boolean): void {
    dropChartData();
    feed.setListening(listening);
  },
  async chartData(row: number, kind: ChartDataKind): Promise<ChartData | NoChartData> {
    const { file, page } = feed.shown ?? {};
    return file && page?.last ? chartDataInto(file, page.last, row, kind) : { kind: "none", reason: "Run it first." };
  },
  sourceOfRow(source: Source, name: string, row: number, part: "prior" | "strategy"): Span | undefined {
    const last = feed.shown?.page?.last;
    return last && sourceOfRow(shelf.open(source), name, last, row, part);
  },
  writeFile: (path: string, bytes: Uint8Array): Promise<void> => writeFileAtomic(path, Buffer.from(bytes)),

  /** Brings the panel up to date with a spec's text, if that is the spec on show. */
  reread(source: Source): void {
    if (feed.shown?.file.source.uri === source.uri) feed.show(shelf.open(source));
  },
  fileChanged(path: string): void {
    for (const file of shelf.files.filter((file) => file.reads(path))) {
      file.forgetFiles();
      announce(file);
    }
  },
  /** A spec, or a folder that may hold some. */
  renamed(from: Source, to: Source): void {
    for (const file of shelf.under(from.uri)) {
      const { uri, path } = file.source;
      shelf.move(file, { uri: to.uri + uri.slice(from.uri.length), path: to.path + path.slice(from.path.length) });
      announce(file);
    }
  },
  deleted(uri: string): void {
    service.cancel(uri);
    for (const file of shelf.under(uri)) file.update({ ...file.source, text: "" });
    feed.refresh();
  },
  close(): void {
    service.cancel();
    shelf.saveNow();
  },
};
export type Service = typeof service;

const host = createBirpc<Host, Service>(service, {
  post: (data) => parentPort!.postMessage(data),
  on: (receive) => parentPort!.on("message", receive),
  eventNames: ["changed", "gainedRates", "progress", "watch", "log"],
  timeout: -1,
});
const shelf = new Shelf(new Store(storage, version), host);
const feed = new PanelFeed((message) => host.post(pack(message)), version);

// Not at once, when it would compete with drawing the results of a run that has just ended.
const spareTimer = setTimeout(keepSpareWorker, 1000);
const spareSoon = (): void => void spareTimer.refresh();

const progressInterval = 300;
let progressTimer: NodeJS.Timeout | undefined;

const inlineInterval = 1000;
const gaining = new Set<SpecFile>();

const listener: RunListener = {
  stateChanged(file) {
    announce(file);
    // Storing many rows takes long enough to hold up a Cancel.
    if (file.notebook.idle) shelf.saveSoon(file);
  },
  rowChanged: (page, index) => feed.rowChanged(page, index),
  answered(file, first) {
    // Until the side panel is up, the inline result is the only place for the first rate.
    if (first && !feed.listening) return void host.gainedRates(file.source.uri);
    if (gaining.has(file)) return;
    gaining.add(file);
    setTimeout(() => gaining.delete(file) && host.gainedRates(file.source.uri), inlineInterval);
  },
  progressed() {
    progressTimer ??= setTimeout(reportProgress, progressInterval);
  },
  log: host.log,
};

function announce(file: SpecFile): void {
  reportProgress();
  void host.changed(file.source.uri);
}

function reportProgress(): void {
  clearTimeout(progressTimer);
  progressTimer = undefined;
  feed.refresh();
  const pages = shelf.files.flatMap(({ notebook }) => notebook.pages);
  void host.progress(pages.flatMap(({ name, activity }) => (activity?.progress ? { name, ...activity.progress } : [])));
}

function summaryOf({ page }: Entry): string | undefined {
  return page?.last && !page.activity ? lensSummary(page.last.result) : undefined;
}
