import { availableParallelism } from "node:os";
import { hasAnswer } from "../../report/rates";
import { blankResult } from "../../run/results";
import { fillIn } from "../../run/run";
import type { Experiment } from "../../spec/experiment";
import type { ExperimentView, RunRequest, RunState } from "./contract";
import type { Activity, Page } from "./notebook";
import type { Entry, SpecFile } from "./spec-file";

export interface RunListener {
  /** Some of the file's runs were queued, or one began or ended. */
  stateChanged(file: SpecFile): void;
  rowChanged(page: Page, index: number): void;
  /** A row that has a rate, or is finished, changed. */
  answered(file: SpecFile, first: boolean): void;
  progressed(): void;
  log(text: string): void;
}

interface Turn {
  experiment: Experiment;
  page: Page;
  activity: Activity;
  afresh: boolean;
}

/** One processor is left for the window. */
const threads = Math.max(1, availableParallelism() - 1);

export function viewOf(file: SpecFile, entry: Entry): ExperimentView {
  return { name: entry.name, span: entry.span, state: stateOf(entry.page), stale: file.isStale(entry) };
}

function stateOf(page: Page | undefined): RunState {
  if (page?.activity) return "running";
  if (!page?.last) return "new";
  const { rows } = page.last.result;
  if (rows.some(({ finished, error }) => !finished && error === null)) return "cancelled";
  return rows.some(({ error }) => error !== null) ? "failed" : "done";
}

/** Runs the sound experiments that were asked for, one after another. Other requests run alongside. */
export async function run(file: SpecFile, request: RunRequest, listener: RunListener): Promise<void> {
  file.recheckFiles();
  const present = new Set(file.entries.map(({ page }) => page));
  file.notebook.pages = file.notebook.pages.filter((page) => present.has(page) || page.activity);

  const turns = file.spec.experiments
    .filter(({ name, sound }) => sound && (request.name ?? name) === name)
    .flatMap((experiment) => enqueue(file, experiment, request) ?? []);
  listener.stateChanged(file);

  for (const turn of turns) {
    if (turn.page.activity !== turn.activity) continue;
    try {
      await compute(file, turn, request.allowModules, listener);
    } catch (error) {
      for (const row of turn.page.last?.result.rows ?? []) if (!row.finished) row.error = String(error);
    }
    if (turn.page.activity === turn.activity) stop(turn.page);
    listener.stateChanged(file);
  }
}

export function stop(page: Page): void {
  if (!page.activity) return;
  page.activity.controller.abort();
  page.activity = undefined;
  page.revision++;
}

function enqueue(file: SpecFile, experiment: Experiment, request: RunRequest): Turn | undefined {
  const entry = file.entry(experiment.name)!;
  const page = entry.page ?? file.notebook.addPage(experiment);
  // A second click on what is already running changes nothing.
  if (page.activity && page.definition === experiment.definition && file.filesMatch(page.activity.stamps)) return;

  stop(page);
  page.definition = experiment.definition;
  page.activity = {
    controller: new AbortController(),
    stamps: file.stampsOf(experiment.files),
    progress: null,
    answers: 0,
  };
  return { experiment, page, activity: page.activity, afresh: request.afresh && !file.isStale(entry) };
}

async function compute(file: SpecFile, turn: Turn, allowModules: boolean, listener: RunListener): Promise<void> {
  const { experiment, page, activity, afresh } = turn;
  const { cache } = file.notebook;
  const result = blankResult(experiment);
  const previous = page.last?.result.rows.filter(({ finished }) => finished) ?? [];
  page.last = { result, previous, stamps: activity.stamps, cases: experiment.cases, allowModules };
  activity.progress = { done: 0, secondsLeft: null };
  listener.stateChanged(file);

  await fillIn([result], [experiment], {
    threads,
    allowModules,
    signal: activity.controller.signal,
    cache,
    // Looking up thousands of rows in vain would hold up the first of them.
    afresh: afresh || cache.size === 0,
    onRow(_experiment, index, row) {
      listener.rowChanged(page, index);
      if (hasAnswer(row)) listener.answered(file, ++activity.answers === 1);
    },
    onProgress(progress) {
      activity.progress = progress;
      listener.progressed();
    },
    onLog: listener.log,
  });
}
