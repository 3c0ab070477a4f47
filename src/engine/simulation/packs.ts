import type { FirstRun } from "../priors/first-run";
import { perPrior } from "../priors/prior";
import { Table } from "../random/table";
import { runSampler } from "./runs";

const mostPacks = 2048;
const leastChance = 1 / 2048;
const longestRun = 32;
/** When a limit falls inside a pack, its arms are taken back one by one. */
const mostArms = 32;

/**
 * The likely sequences of first runs, as a tree, so that one draw plays several arms (a Tunstall code). Drawing a pack
 * means that its arms come next, and then one whose run is too long for any of its children. Pack 0 is empty.
 */
export class Packs {
  readonly table: Table;
  readonly arms = new Uint8Array(mostPacks);
  readonly trials = new Int16Array(mostPacks);
  readonly longest = new Int8Array(mostPacks);
  /** The least run of the arm that follows. */
  readonly next = new Uint8Array(mostPacks);
  /** The pack without its last arm. */
  readonly parent = new Int16Array(mostPacks);

  constructor({ exactly, atLeast }: FirstRun) {
    const { arms, trials, longest, next, parent } = this;
    const chances = [1];
    longest[0] = -1;
    for (let pack = 0; pack < chances.length; pack++) {
      let run = 0;
      const children = arms[pack] < mostArms ? Math.min(longestRun, mostPacks - chances.length) : 0;
      for (; run < children && chances[pack] * exactly[run] >= leastChance; run++) {
        const child = chances.push(chances[pack] * exactly[run]) - 1;
        arms[child] = arms[pack] + 1;
        trials[child] = trials[pack] + run + 1;
        longest[child] = Math.max(longest[pack], run);
        parent[child] = pack;
      }
      next[pack] = run;
      chances[pack] *= atLeast[run];
    }
    this.table = new Table(chances);
  }
}

export const packsOf = perPrior((prior) => new Packs(runSampler(prior).law));
