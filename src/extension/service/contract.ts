// What the extension host and its service thread say to each other. The service does all that grows with a spec
// (reading, running, storing, summing up), so that the host never blocks. It knows nothing of VS Code.
import type { PanelCommand, PanelTab, SavedFile, Standing } from "../../report/protocol";
import type { Progress } from "../../run/progress";
import type { Span } from "../../spec/experiment";

export interface ExtensionHost {
  /** A spec's text changed, or a file that it reads. */
  specChanged(uri: string): void;
  /** How its experiments stand changed. */
  standingChanged(uri: string): void;
  /** Its inline results are due to be drawn again. */
  resultsChanged(uri: string): void;
  /** All the runs that there are now. */
  progress(runs: RunProgress[]): void;
  /** From now on, call `checkFiles` when this file may have changed, and `setUnsaved` when it is edited. */
  watch(uri: string): void;
  openPanel(): void;
  postToPanel(message: Uint8Array): void;
  runCommand(command: PanelCommand, target: { uri: string; name: string }): void;
  reveal(place: { uri: string; span?: Span } | FilePlace, takeFocus: boolean): void;
  saveExport(specUri: string, file: SavedFile): void;
  /** Puts code on the clipboard. The name of its row is the user's text. */
  copy(code: string, rowName: string): void;
  /** Plain text for a notification, with none of the user's in it. */
  tell(message: string): void;
  log(text: string): void;
}

/** The files that the editor can reach, by URI. */
export interface HostFiles {
  /** The answer is undefined if nothing is there. `time` is that of the last change. */
  stat(uri: string): Promise<{ isFile: boolean; isLink: boolean; size: number; time: number } | undefined>;
  readFile(uri: string): Promise<Uint8Array>;
  /** It makes any folders that are missing. */
  writeFile(uri: string, bytes: Uint8Array): Promise<void>;
  deleteFile(uri: string): Promise<void>;
  /** The names in a folder. One that is not there has none. */
  listFolder(uri: string): Promise<string[]>;
}

/** Which spec is meant. */
export interface Source {
  uri: string;
}

/** Lines and columns count from 1. */
export interface FilePlace {
  uri: string;
  line: number;
  column: number;
}

export interface RunProgress {
  name: string;
  /** It has no progress while it waits its turn. */
  progress: Progress | null;
}

export type ThemeKind = "light" | "dark";

export interface ExperimentView extends Standing {
  name: string;
  span: Span;
  /** Its result in a few words, if it has one and no run is under way. */
  summary?: string;
}

export interface LensView extends ExperimentView {
  /** How long its Run or Rerun is likely to take, if that is long and has been timed. */
  likelyTime?: string;
  /** Whether it has a report on arms. */
  hasArms: boolean;
}

export interface InlineResult extends ExperimentView {
  /** The id stays the same through edits and reruns. */
  id: number;
  /** What its parts were made from, so that they are made only once. */
  renderKey: string;
  /** The parts are left out if the editor has them already. */
  parts?: { title: string; markdown: string }[];
}

export interface RunRequest {
  /** Without a name, every experiment of the file is run. */
  name?: string;
  /** Whether a fresh result is computed again. */
  afresh: boolean;
  /** The text in sight, if an inline result there should be drawn before the panel is opened. */
  inSight?: Span[];
  /** What the panel is to show, if not the strategies. */
  tab?: PanelTab;
}

/** Text that belongs in or after a stretch of the spec. */
export interface PlacedText {
  span: Span;
  text: string;
}
