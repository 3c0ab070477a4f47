import type { Standing } from "../../report/protocol";
import type { Progress } from "../../run/progress";
import type { Row } from "../../run/rows";
import type { Experiment } from "../../spec/experiment";
import type { Fingerprint } from "./following";
import type { Runnable } from "../../run/store/meaning";
import type { ShownResult } from "./shown-result";
import type { StoredResult } from "../../run/store/stored-result";

/** The computing of one meaning. Experiments that mean the same share it. */
export interface Run {
  runnable: Runnable;
  stored: StoredResult;
  controller: AbortController;
  /** It has no progress while it waits its turn. */
  progress: Progress | null;
}

/** An experiment, followed through the edits of its spec. */
export interface ExperimentState {
  readonly id: number;
  /** The id that it had before it was cut and pasted back, or before its file moved. */
  formerId?: number;
  experiment: Experiment;
  /** How it last was with no problem. Its report on arms stays while it is half typed. */
  lastSound?: Experiment;
  /** It has no runnable while it has a problem. */
  runnable?: Runnable;
  /** How it was last seen in a text that could be trusted. */
  fingerprint?: Fingerprint;
  shown?: ShownResult;
  /** The finished rows that it showed before its last run. */
  previousRows: Row[];
  run?: Run;
}

export const isActive = (run: Run | undefined): run is Run => run !== undefined && !run.controller.signal.aborted;

export function standingOf({ runnable, shown, run }: ExperimentState): Standing {
  const stale = shown !== undefined && shown.outline.meaning !== runnable?.outline.meaning;
  const rest = { stale, outdated: !stale && !!shown?.outdated };
  if (isActive(run)) return { state: run.progress ? "running" : "waiting", ...rest };
  if (!shown) return { state: "new", ...rest };
  const { rows } = shown.result;
  if (rows.some(({ finished, error }) => !finished && error === null)) return { state: "partial", ...rest };
  return { state: rows.some(({ error }) => error !== null) ? "failed" : "done", ...rest };
}
