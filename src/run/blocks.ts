import type { Job } from "../engine/game/job";
import { maxWork, replicateWork } from "../engine/rows/work";
import { summarise, type Simulated } from "../engine/simulation/summary";
import { emptyTally, merge, type Tally } from "../engine/simulation/tally";

/** A precision is never judged on fewer: an interval from a handful of replicates can be narrow by luck. */
export const leastForPrecision = 1000;

export interface Block {
  index: number;
  /** The number of its first replicate. */
  first: number;
  replicates: number;
}

export interface SoFar {
  simulated: Simulated;
  /** The means of what the plan recorded. */
  details: Record<string, number>;
  /** From 0 to 1. It ends below 1 only if the work limit came before the precision. */
  done: number;
}

/**
 * Cuts a row's replicates into blocks and merges them in order, yielding after each. Neither the cuts nor the block at
 * which a precision is reached depend on `inFlight`, so any number of threads gives the same bits.
 */
export async function* simulateInBlocks(
  job: Job,
  fullSize: number,
  inFlight: number,
  simulate: (block: Block) => Promise<Tally>,
): AsyncGenerator<SoFar> {
  const { replicates, precision } = job;
  const most = precision === null ? replicates : Math.ceil(maxWork / replicateWork(job));
  const pending: Promise<Tally>[] = [];
  let tally = emptyTally();
  for (let merged = 0, started = 0, asked = 0; tally.count < most; merged++) {
    // A precision may be reached at once, so its blocks start small and few.
    while (asked < most && pending.length < (precision === null ? inFlight : Math.min(inFlight, merged + 1))) {
      const size = Math.min(fullSize, most - asked, precision === null ? Infinity : leastForPrecision * (started + 1));
      const block = simulate({ index: started++, first: asked, replicates: size });
      // It is awaited in its turn, or no longer wanted.
      block.catch(() => {});
      pending.push(block);
      asked += size;
    }
    tally = merge(tally, await pending.shift()!);
    const simulated = summarise(tally);
    const halfWidth = (simulated.interval[1] - simulated.interval[0]) / 2;
    const done =
      precision === null
        ? tally.count / most
        : Math.min(1, tally.count / leastForPrecision, (precision / halfWidth) ** 2);
    const details = Object.fromEntries(
      Object.entries(tally.records).map(([name, { count, sum }]) => [name, sum / count]),
    );
    yield { simulated, details, done };
    if (done === 1) return;
  }
}
