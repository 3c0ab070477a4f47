// How a run of the library or the command line uses a store.
import { group } from "d3-array";
import { version } from "../../../package.json";
import type { Job } from "../../engine/game/job";
import type { Experiment, Files } from "../../spec/experiment";
import type { Clock } from "../clock";
import { filesOfModule } from "../module-files";
import { moduleOf } from "../modules";
import type { Figures } from "../rows";
import { runnableOf } from "./meaning";
import type { Storage } from "./storage";
import { ResultStore, storeDelay } from "./store";
import { isUsable, type StoredResult } from "./stored-result";

export interface KeptRows {
  /** For each experiment and each of its rows, the figures that need not be computed again. */
  known: (Figures | undefined)[][];
  /** Stores figures that a later run can take up. */
  keep(experiment: number, index: number, figures: Figures): void;
  /** Writes what is still unwritten. */
  close(): Promise<void>;
}

export interface KeepOptions {
  files: Files & { version(path: string): string | undefined };
  clock: Clock;
  /** Whether every row is computed, whatever the store holds. */
  afresh?: boolean;
  /** Without it a module's row must fail, as it would with no store. */
  allowModules?: boolean;
  onWarning?(text: string): void;
}

interface WantedRow {
  job: Job;
  key: string;
  result: StoredResult;
  mayReuse: boolean;
}

/** Finds what the storage has of these experiments' rows, whichever spec it was computed for. */
export async function keepRows(storage: Storage, experiments: Experiment[], options: KeepOptions): Promise<KeptRows> {
  const { files, clock, afresh, allowModules, onWarning } = options;
  const warned = new Set<string>();
  const warnOnce = (what: string, why: string): void => {
    if (!warned.has(what)) onWarning?.(`${what} ${why}\n`);
    warned.add(what);
  };
  const store = new ResultStore(storage, ({ message }) => warnOnce("Some rows could not be stored.", message));
  await store.refresh();

  const modules = new Set(experiments.flatMap(({ cases }) => cases.flatMap(({ job }) => moduleOf(job) ?? [])));
  const unchanged = new Map([...modules].map((module) => [module, sameCodeCheck(module, files)]));
  const results: StoredResult[] = [];
  const rows: WantedRow[][] = [];
  for (const experiment of experiments) {
    const { outline, jobs } = runnableOf(experiment, files);
    const result = await store.open(outline.meaning);
    result.setOutline(outline);
    result.forgetFailures();
    results.push(result);
    rows.push(
      jobs.map((job, index) => {
        const mayReuse = !afresh && (allowModules || !moduleOf(job));
        return { job, key: outline.rows[index].key, result, mayReuse };
      }),
    );
  }

  await copyFromOtherResults(store, rows.flat());

  const unsaved = new Set(results);
  let callOff: (() => void) | undefined;
  function save(): void {
    callOff?.();
    callOff = undefined;
    for (const result of unsaved) void store.save(result, false);
    unsaved.clear();
  }
  return {
    known: rows.map((some) => some.map(knownOf)),
    keep(experiment, index, figures) {
      const { job, key, result } = rows[experiment][index];
      const module = moduleOf(job);
      if (module && !unchanged.get(module)!())
        return warnOnce("A module changed during the run,", "so its later rows were not stored.");
      result.put(key, { figures, resumable: true, version });
      unsaved.add(result);
      callOff ??= clock.after(storeDelay, save);
    },
    close() {
      save();
      return store.written();
    },
  };
}

function knownOf({ job, key, result, mayReuse }: WantedRow): Figures | undefined {
  const row = result.rows.get(key);
  return mayReuse && isUsable(row, job) ? row.figures : undefined;
}

/** An edit changes an experiment's meaning, but not the keys of the rows that it leaves alone. */
async function copyFromOtherResults(store: ResultStore, rows: WantedRow[]): Promise<void> {
  const missing = group(
    rows.filter((row) => row.mayReuse && !knownOf(row)?.finished),
    ({ key }) => key,
  );
  for await (const part of missing.size > 0 ? store.allParts() : []) {
    for (const [key, found] of part.rows) {
      const wanting = missing.get(key);
      if (!wanting || !isUsable(found, wanting[0].job)) continue;
      for (const { result } of wanting) result.put(key, found);
      if (found.figures.finished) missing.delete(key);
    }
    if (missing.size === 0) break;
  }
}

/** Workers load a module at different times, so after a change its rows could be of either program. */
function sameCodeCheck(module: string, files: KeepOptions["files"]): () => boolean {
  const paths = [...filesOfModule(module, files).keys()];
  const versions = (): string => paths.map(files.version).join();
  const atStart = versions();
  return () => versions() === atStart;
}
