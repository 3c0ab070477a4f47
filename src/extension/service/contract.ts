// What the extension host and its service thread ask of each other. The service does all that grows with a spec
// (reading, running, storing, summing up), so that the host never blocks. It knows nothing of VS Code.
import type { PanelStatus } from "../../report/protocol";
import type { Span } from "../../spec/experiment";

export type { Service } from "./main";

export interface Host {
  /** The results of a spec changed, or a file that it reads. */
  changed(uri: string): void;
  /** A run of this spec has more rates to show. */
  gainedRates(uri: string): void;
  /** All that is running now. */
  progress(running: Running[]): void;
  /** Call `fileChanged` whenever this file is written, made or deleted. */
  watch(path: string): void;
  /** Resolves once the window has passed the packed message to the panel. */
  post(message: Uint8Array): Promise<void>;
  log(text: string): void;
}

export interface Source {
  uri: string;
  path: string;
  /** As it stands in the editor. A spec that is not open is read from its path. */
  text?: string;
  /** In an untrusted workspace, the only folders that may be read. */
  roots?: string[];
}

export type Progress = NonNullable<PanelStatus["progress"]>;
export type Running = Progress & { name: string };
export type ThemeKind = "light" | "dark";
export type RunState = "new" | "running" | "done" | "failed" | "cancelled";

export interface ExperimentView {
  name: string;
  span: Span;
  state: RunState;
  stale: boolean;
  /** The last result in a few words, if there is one and no run is under way. */
  summary?: string;
}

/** What the body of an inline result was made from, so that it is made only once. */
export interface Edition {
  key: string;
  /** Whether every row was finished. */
  complete: boolean;
}

export interface InlineResult extends Omit<ExperimentView, "summary"> {
  /** The same through edits and reruns. */
  id: number;
  edition: Edition;
  /** Left out if the editor has this edition. */
  markdown?: string;
}

export interface RunRequest {
  /** Without a name, every experiment of the file. */
  name?: string;
  /** Whether an experiment with no edit since its last run is computed again, not taken from the cache. */
  afresh: boolean;
  allowModules: boolean;
}

/** Text that belongs in or after a stretch of the spec. */
export interface PlacedText {
  span: Span;
  text: string;
}
