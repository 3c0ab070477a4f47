// What the extension host and the side panel say to each other. The host owns results; the panel shows one experiment.
import type { ChartData, ChartDataKind, NoChartData } from "../engine/chart-data/kinds";
import type { ExperimentResult, Row } from "../run/rows";

export interface PanelStatus {
  /** The spec's URI, which the panel only hands back in its saved state, and a short name for it. */
  file: { uri: string; name: string };
  /** The names of the file's experiments, for the user to choose among. */
  experiments: string[];
  /** The experiment on show. */
  experiment: string;
  /** Null unless it is running. `done` goes from 0 to 1. */
  progress: { done: number; secondsLeft: number | null } | null;
  /** Whether it, or a file that it reads, was edited after the run. */
  stale: boolean;
  /** Something to tell the user, such as why it cannot run. Plain text. */
  notice: string | null;
}

export type ToPanel =
  /** Sent after "ready", and again whenever any of it changes. */
  | { type: "status"; status: PanelStatus }
  /** Discards the rows on show. `result` comes without its rows, and is null for an experiment that has not been run. */
  | { type: "result"; result: ExperimentResult | null; rowCount: number; version: string }
  /** New or changed rows of the last "result". Batch them: at most `rowsPerMessage`, about five times a second. */
  | { type: "rows"; rows: { index: number; row: Row }[] }
  /** Rows of the run before, in any order. The panel pairs them with today's by prior, horizon and series. */
  | { type: "previousRows"; rows: Row[] }
  /** Every request gets one. A failure is a `NoChartData` with its reason. */
  | { type: "chartData"; request: number; chartData: ChartData | NoChartData };

export type ToHost =
  /** On loading, and so each time the panel comes back from hiding. Answer with "result", "status" and the rows. */
  | { type: "ready" }
  /** Show another experiment of the same file, without running it. */
  | { type: "choose"; experiment: string }
  /** These act on the experiment on show. */
  | { type: "run" | "rerun" | "rerunWithNewSeed" | "cancel" }
  /** Select a row's entry of `prior` or `strategies` in the spec. */
  | { type: "reveal"; row: number; part: "prior" | "strategy" }
  /** About the job that gave this row, even if the text has changed since. The panel asks for one at a time. */
  | { type: "chartData"; request: number; row: number; kind: ChartDataKind }
  /** An export, already made by `exportResults` or from a chart. Ask where to put it, offering `fileName`. */
  | { type: "save"; fileName: string; title: string; bytes: Uint8Array };

/** What the panel saves with `setState`, and so what the host's serializer is given after a restart. */
export interface SavedState<View = unknown> {
  uri: string;
  experiment: string;
  view: View;
}

export const rowsPerMessage = 250;

/** A message for the panel travels as bytes, so that the host and the window pass it on without reading it. */
export const pack = (message: ToPanel): Uint8Array => new TextEncoder().encode(JSON.stringify(message));
export const unpack = (bytes: Uint8Array): ToPanel => JSON.parse(new TextDecoder().decode(bytes));
