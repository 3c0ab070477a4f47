// What the service and the side panel ask of each other. The service owns results; the panel shows one experiment.
import type { ChartData, ChartDataKind, NoChartData } from "../engine/rows/chart-data/kinds";
import type { ArmsReport } from "../run/arms";
import type { Progress } from "../run/progress";
import type { ExperimentResult, Row } from "../run/rows";

/** How things are with an experiment. */
export interface Standing {
  state: "new" | "waiting" | "running" | "partial" | "failed" | "done";
  /** Whether its meaning, or a file that it reads, is no longer what gave its result. */
  stale: boolean;
  /** Whether an earlier version computed rows that this one would compute otherwise. */
  outdated: boolean;
}

export type PanelCommand = "run" | "rerun" | "rerunWithNewSeed" | "cancel";

/** The one command that an experiment is offered first, wherever it is shown. */
export function mainCommand({ state, stale, outdated }: Standing): "run" | "rerun" | "cancel" {
  if (state === "waiting" || state === "running") return "cancel";
  return state === "done" && !stale && !outdated ? "rerun" : "run";
}

/** The panel shows an experiment's rows, or the report on its arms. */
export type PanelTab = "strategies" | "arms";

/** That an experiment has a report on arms, which can be asked for. */
export interface ArmsOffer {
  /** It changes whenever the report would. */
  key: string;
  /** The experiment's own size of a batch. */
  batch?: number;
}

export interface PanelStatus {
  /** The spec's URI, which the panel only hands back in its saved state, and a short name for it. */
  file: { uri: string; name: string };
  /** The names of the file's experiments, for the user to choose among. */
  experiments: string[];
  /** The experiment on show, and a number that stays the same through its edits. */
  experiment: string;
  id: number;
  /** The standing is null once the experiment has left its file. */
  standing: Standing | null;
  /** The progress is null unless the experiment is running. */
  progress: Progress | null;
  /** Something to tell the user, such as why it cannot run. Plain text. */
  notice: string | null;
  tab: PanelTab;
  arms?: ArmsOffer;
}

/** A result without its rows. */
export interface ResultHeader {
  result: ExperimentResult;
  rowCount: number;
  /** The version of Many Arms that computed the result. */
  version: string;
}

/** What the panel can be told. It keeps what it is sent, and shows it at the next `draw`. */
export interface PanelPage {
  /** Forgets all rows. Null is for an experiment that has no result. */
  begin(header: ResultHeader | null): void;
  /** New or changed rows, by their index. */
  setRows(rows: [index: number, row: Row][]): void;
  /** Rows of the run before. The panel pairs them with today's by setting and series. */
  addPreviousRows(rows: Row[]): void;
  /** Answers once it has drawn. Charts cost the most, so during a run they are drawn only when `withCharts`. */
  draw(status: PanelStatus, withCharts: boolean): void;
  /** Shows a new status of the experiment last drawn, at once and ahead of any rows. */
  setStatus(status: PanelStatus): void;
}

export interface SavedFile {
  fileName: string;
  title: string;
  bytes: Uint8Array;
}

/** What the panel can ask. All of it is about the experiment on show. */
export interface PanelRequests {
  /** The panel says this as it loads, and so each time that it comes back from hiding. */
  ready(): void;
  /** Shows another experiment of the same file, without running it. */
  choose(experiment: string): void;
  chooseTab(tab: PanelTab): void;
  /** The report on the arms as they now stand in their file, or as text, why there is none. */
  arms(batch?: number): Promise<ArmsReport | string>;
  command(command: PanelCommand): void;
  /** Selects where a row's prior or strategy is written. Going there, it is the line at which a module failed. */
  reveal(row: number, part: "prior" | "strategy", goThere: boolean): void;
  /** Computes chart data for the job that gave this row, even if the text has changed since. */
  chartData(row: number, kind: ChartDataKind): Promise<ChartData | NoChartData>;
  /** Puts on the clipboard the code that plays a row. */
  copyAsCode(row: number): void;
  /** Asks where to put an export. */
  save(file: SavedFile): void;
  /** The same for a PDF, which is made from this SVG. It answers with any warning about that. */
  savePdf(file: Omit<SavedFile, "bytes">, svg: string): Promise<string | undefined>;
}

/** What the panel saves with `setState`, and so what the host's serializer is given after a restart. */
export interface SavedState<View = unknown> {
  uri: string;
  experiment: string;
  tab?: PanelTab;
  /** The views of the experiments last shown, the latest first, by spec and name. */
  views?: [key: string, view: View][];
}

/** A message for the panel travels as bytes, so that the host and the window pass it on without reading it. */
export const pack = (message: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(message));
export const unpack = (bytes: Uint8Array): unknown => JSON.parse(new TextDecoder().decode(bytes));
