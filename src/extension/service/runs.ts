import { version } from "../../../package.json";
import type { Job } from "../../engine/game/job";
import { mainCommand } from "../../report/protocol";
import { hasAnswer } from "../../report/rates";
import type { PlannedRow } from "../../run/likely-time";
import { moduleOf } from "../../run/modules";
import type { WorkerPool } from "../../run/pool";
import { computeRows, type RowRequest } from "../../run/schedule";
import { Turns } from "../../run/turns";
import type { ExtensionHost, RunProgress } from "./contract";
import type { Display } from "./display";
import { isActive, standingOf, type ExperimentState, type Run } from "./experiment-state";
import { delays, type Pacer } from "./pacing";
import type { SpecRegistry } from "./registry";
import { storeDelay, type ResultStore } from "../../run/store/store";
import { isUsable, type StoredResult, type StoredRow } from "../../run/store/stored-result";
import type { TrackedSpec } from "./tracked-spec";

export const untrusted = "This strategy runs JavaScript, so it needs a trusted workspace.";

/** A run that has been asked for. */
interface Queued {
  run: Run;
  /** Where its rows may be had without computing them. */
  sources: StoredResult[];
  /** Whether its modules are still those that it began with. */
  intact(): Promise<boolean>;
  /** A module's rows wait here for that to be checked. */
  checks: Turns;
}

export interface RunsParts {
  pool: WorkerPool;
  store: ResultStore;
  registry: SpecRegistry;
  display: Display;
  pacer: Pacer;
  host: Pick<ExtensionHost, "log" | "tell">;
  checkFiles(): Promise<void>;
}

/** Starts runs, puts their rows in the store, and ends them. */
export class Runs {
  constructor(private readonly parts: RunsParts) {}

  /** Runs these experiments one after another. The runs of other requests go on alongside, in the same pool. */
  async start(spec: TrackedSpec, states: ExperimentState[], afresh: boolean): Promise<void> {
    const queue = states.flatMap((state) => this.enqueue(spec, state, afresh) ?? []);
    this.announce(...queue.map(({ run }) => run));
    this.keepChecking();
    for (const queued of queue) {
      if (isActive(queued.run)) await this.compute(queued);
      this.stop(queued.run);
    }
  }

  stop(run: Run): void {
    const { registry, store, pacer } = this.parts;
    if (!isActive(run)) return;
    run.controller.abort();
    registry.runs.delete(run.stored.meaning);
    pacer.callOff(run);
    this.announce(run);
    pacer.now(run.stored, () => void store.save(run.stored, true));
  }

  /** A run ends with its experiment, unless that turns up again at once. */
  stopOrphans(): void {
    const { registry, pacer, host } = this.parts;
    for (const run of registry.runs.values()) {
      if (registry.holderOf(run)) pacer.callOff(run);
      else
        pacer.soon(run, delays.orphanedRun, () => {
          this.stop(run);
          host.tell("A run was stopped, as its experiment is gone from its file. Its finished rows are kept.");
        });
    }
  }

  /** The rows that an experiment's Run or Rerun would be handed now. */
  rowsFor(state: ExperimentState): PlannedRow[] {
    const { jobs, outline } = state.runnable!;
    const again = mainCommand(standingOf(state)) === "rerun";
    const sources = again ? [] : this.sourcesFor(state, this.parts.store.ifOpen(outline.meaning));
    return jobs.map((job, index) => ({ job, known: usableRow(sources, outline.rows[index].key, job)?.figures }));
  }

  private sourcesFor({ shown }: ExperimentState, own: StoredResult | undefined): StoredResult[] {
    return [...new Set([own, shown?.stored, ...this.parts.registry.recent.values()])].flatMap((stored) => stored ?? []);
  }

  private enqueue(spec: TrackedSpec, state: ExperimentState, afresh: boolean): Queued | undefined {
    const { registry, store } = this.parts;
    const { runnable, shown, run: before } = state;
    if (!runnable) return undefined;
    const { meaning } = runnable.outline;
    const twin = registry.runs.get(meaning);
    const run = twin ?? { runnable, stored: store.ifOpen(meaning)!, controller: new AbortController(), progress: null };
    const again = afresh && standingOf(state).state !== "new" && !standingOf(state).stale;
    state.run = run;
    if (isActive(before) && !registry.holderOf(before)) this.stop(before);
    // A second click on what is already running changes nothing.
    if (twin) return undefined;

    registry.runs.set(meaning, run);
    registry.recent.set(meaning, run.stored);
    state.previousRows = shown?.result.rows.filter(({ finished }) => finished) ?? [];
    run.stored.setOutline(runnable.outline);
    const versions = async (): Promise<string> =>
      (await Promise.all(runnable.moduleFiles.map(spec.files.disk.version))).join();
    const atStart = versions();
    const sources = again ? [] : this.sourcesFor(state, run.stored);
    return { run, sources, intact: async () => (await versions()) === (await atStart), checks: new Turns() };
  }

  private async compute(queued: Queued): Promise<void> {
    const { pool, registry, display, host } = this.parts;
    const { run } = queued;
    run.stored.forgetFailures();
    await computeRows(pool, this.requestsOf(queued), {
      signal: run.controller.signal,
      modulesRefusal: registry.roots && untrusted,
      onStart: () => {
        if (run.progress) return;
        run.progress = { done: 0, secondsLeft: null };
        this.announce(run);
      },
      onProgress(progress) {
        run.progress = progress;
        display.progressed();
      },
      onLog: (text) => host.log(text),
    });
    await queued.checks.over();
  }

  private requestsOf({ run, sources, intact, checks }: Queued): RowRequest[] {
    const { store, registry, display, pacer, host } = this.parts;
    const { runnable, stored } = run;
    let showing: string[] | undefined;
    const put = (key: string, row: StoredRow): void => {
      if (!stored.put(key, row)) return;
      pacer.soon(stored, storeDelay, () => void store.save(stored, false));
      if (showing) display.rowsChanged(showing);
      // An experiment keeps its last result until the first rate of the new one.
      else if (hasAnswer(row.figures)) showing = this.announce(run);
    };
    const known = runnable.jobs.map((job, index) => {
      const { key } = runnable.outline.rows[index];
      // A module that may not be run cannot be run again either.
      const places = registry.roots && moduleOf(job) ? [stored] : sources;
      const row = usableRow(places, key, job);
      if (row && row !== stored.rows.get(key)) stored.put(key, row);
      return row;
    });
    if (known.some(Boolean)) showing = this.announce(run);
    pacer.soon(stored, storeDelay, () => void store.save(stored, false));

    return runnable.jobs.map((job, index) => ({
      job,
      known: known[index]?.figures,
      onFigures: (figures, resumable) => {
        const keep = (): unknown =>
          isActive(run) && put(runnable.outline.rows[index].key, { figures, resumable, version });
        if (!moduleOf(job)) return void keep();
        void checks.take(async () => {
          if (!isActive(run) || (await intact())) return keep();
          // Workers load a module at different times, so its rows would be of two programs.
          this.stop(run);
          host.tell("A run was stopped, as its module changed. Run it again.");
        });
      },
    }));
  }

  /** Returns the URIs of the specs that these runs concern. */
  private announce(...runs: Run[]): string[] {
    const { registry, display } = this.parts;
    const uris = [...new Set(runs.flatMap((run) => registry.relinkTo(run)).map(({ uri }) => uri))];
    display.standingChanged(uris);
    return uris;
  }

  private keepChecking(): void {
    const { registry, pacer, checkFiles } = this.parts;
    if (registry.runs.size === 0) return;
    pacer.soon("check files", delays.fileCheck, () => void checkFiles().then(() => this.keepChecking()));
  }
}

function usableRow(places: StoredResult[], key: string, job: Job): StoredRow | undefined {
  const found = places.map(({ rows }) => rows.get(key)).filter((row) => isUsable(row, job));
  return found.find(({ figures }) => figures.finished) ?? found[0];
}

/** The runs that are under way come first. */
export function progressOfRuns(registry: SpecRegistry): RunProgress[] {
  return [...registry.runs.values()]
    .map((run) => ({
      name: registry.holderOf(run)?.experiment.name ?? run.runnable.outline.name,
      progress: run.progress,
    }))
    .sort((one, other) => Number(!one.progress) - Number(!other.progress));
}
