// The reports on arms that the panel and inline results show. Workers compute them, and they are never stored.
import { LRUCache } from "lru-cache";
import type { Assessment, CountedArms } from "../../engine/arms/assessment";
import { perObject } from "../../engine/numerics/memoise";
import type { ArmsOffer } from "../../report/protocol";
import { armsReportOf, type ArmsReport, type ArmsSource, armsSourceOf } from "../../run/arms";
import type { WorkerPool } from "../../run/pool";
import type { ExperimentState } from "./experiment-state";

const sourceIn = perObject(armsSourceOf);
const sourceOf = ({ lastSound }: ExperimentState): ArmsSource | undefined => lastSound && sourceIn(lastSound);

// A file's arms are the same object from one keystroke to the next, for as long as the file and its columns are.
let lastId = 0;
const idOf = perObject<CountedArms, number>(() => ++lastId);

/** Undefined if the experiment has no `data` prior with counts. */
export function armsOfferOf(state: ExperimentState): ArmsOffer | undefined {
  const source = sourceOf(state);
  if (!source) return undefined;
  const { data, name, measure, notes, batch } = source;
  return { key: JSON.stringify([idOf(data), name, measure, notes, batch]), batch };
}

/** In place of a report, text says why there is none. */
export type ArmsReports = (state: ExperimentState, batch: number | undefined) => Promise<ArmsReport | string>;

export function createArmsReports(pool: WorkerPool): ArmsReports {
  const byBatch = perObject<CountedArms, LRUCache<number, Promise<Assessment>>>(() => new LRUCache({ max: 3 }));
  return async (state, batch) => {
    const source = sourceOf(state);
    if (!source) return "This experiment has no counts of arms.";
    const [known, key] = [byBatch(source.data), batch ?? 0];
    if (!known.has(key))
      known.set(key, pool.ask("assess", [source.data, source.armNames, batch], { priority: "chart" }));
    try {
      return armsReportOf(source, batch, await known.get(key)!);
    } catch (error) {
      known.delete(key);
      return (error as Error).message;
    }
  };
}
