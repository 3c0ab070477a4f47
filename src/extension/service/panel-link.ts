// The service's end of the panel's protocol.
import { createBirpc } from "birpc";
import type { ChartData, ChartDataKind, NoChartData } from "../../engine/rows/chart-data/kinds";
import type { SvgToPdf } from "../../report/formats";
import { pack, type PanelPage, type PanelRequests } from "../../report/protocol";
import { moduleOf } from "../../run/modules";
import type { WorkerPool } from "../../run/pool";
import { chartDataOf } from "../../run/questions";
import type { ArmsReports } from "./arms-reports";
import type { ExtensionHost } from "./contract";
import { copyAsCode } from "./copy-as-code";
import { runnableBehind } from "../../run/store/meaning";
import { placeOfFailure } from "./module-problems";
import type { OnShow, PanelFeed } from "./panel-feed";

export interface PanelLink {
  receive(message: unknown): void;
  /** The page was hidden or closed. */
  disconnect(): void;
  /** A user's module may never return, so chart data is dropped as soon as nobody waits for it. */
  dropChartData(): void;
}

/** `hasRun` says whether the user chose to run this meaning in this window, and let it run modules. */
export function linkToPanel(
  feed: PanelFeed,
  pool: WorkerPool,
  host: ExtensionHost,
  hasRun: (meaning: string) => boolean,
  svgToPdf: SvgToPdf,
  armsReports: ArmsReports,
): PanelLink {
  let waiting = new AbortController();
  const dropChartData = (): void => {
    waiting.abort();
    waiting = new AbortController();
  };

  async function chartData(
    { spec, state }: OnShow,
    row: number,
    kind: ChartDataKind,
  ): Promise<ChartData | NoChartData> {
    const { shown } = state;
    if (!shown) return { kind: "none", reason: "Run it first." };
    // The store keeps no jobs, but a result's definition gives them again, as long as its files are the same.
    const { meaning } = shown.outline;
    const fresh = state.runnable?.outline.meaning === meaning;
    const behind =
      fresh && shown.jobs ? shown : await spec.files.whenAtHand(() => runnableBehind(shown.outline, spec.files));
    const job = (shown.jobs ?? behind?.jobs)?.[row];
    if (!job) return { kind: "none", reason: "A file that this experiment reads has changed. Run it again." };
    // Only the very code that the user chose to run is run again, and only if it came to an end.
    const mayRun = behind && hasRun(meaning) && shown.result.rows[row].finished;
    const modulesRefusal = mayRun ? undefined : "This chart runs the module again. Rerun the experiment to see it.";
    return chartDataOf(pool, job, kind, { modulesRefusal, signal: waiting.signal });
  }

  function reveal({ spec, state }: OnShow, index: number, part: "prior" | "strategy", goThere: boolean): void {
    const row = state.shown?.result.rows[index];
    const label = part === "prior" ? "prior" : "series";
    const written = state.experiment.cases.find(({ heading }) => heading[label] === row?.[label]);
    const module = goThere && written && part === "strategy" && moduleOf(written.job);
    const failure = module && row?.error && placeOfFailure(module, row.error, spec.files);
    host.reveal(failure || { uri: spec.uri, span: written?.source[part] ?? state.experiment.span }, goThere);
  }

  const requests: PanelRequests = {
    ready() {
      disconnect();
      feed.setPage(page);
    },
    choose(name) {
      dropChartData();
      // Experiments mostly share their arms, so one that has been run is chosen for its rows.
      if (feed.spec) feed.show(feed.spec, name, feed.spec.stateOf(name)?.shown && "strategies");
    },
    chooseTab: (tab) => feed.onShow && feed.show(feed.onShow.spec, undefined, tab),
    arms: async (batch) => (feed.onShow ? armsReports(feed.onShow.state, batch) : "It is gone."),
    command(command) {
      const { spec, state } = feed.onShow ?? {};
      if (spec && state) host.runCommand(command, { uri: spec.uri, name: state.experiment.name });
    },
    reveal: (...request) => feed.onShow && reveal(feed.onShow, ...request),
    chartData: async (...request) =>
      feed.onShow ? chartData(feed.onShow, ...request) : { kind: "none", reason: "It is gone." },
    copyAsCode: (row) => feed.onShow && copyAsCode(pool, host, feed.onShow.spec, feed.onShow.state, row),
    save: (file) => feed.spec && host.saveExport(feed.spec.uri, file),
    async savePdf(file, svg) {
      const { bytes, warning } = await svgToPdf(svg);
      requests.save({ ...file, bytes });
      return warning;
    },
  };

  let receive!: PanelLink["receive"];
  const page = createBirpc<PanelPage, PanelRequests>(requests, {
    post: (message) => host.postToPanel(pack(message)),
    on: (listener) => void (receive = listener),
    timeout: -1,
  });

  function disconnect(): void {
    dropChartData();
    feed.setPage(undefined);
    page.$rejectPendingCalls();
  }
  return { receive: (message) => receive(message), disconnect, dropChartData };
}
