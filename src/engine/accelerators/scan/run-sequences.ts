import type { FirstRun } from "../../priors/first-run";
import { perPrior } from "../../priors/prior";
import { AliasTable } from "../../random/alias-table";
import { runSampler } from "./runs";

const mostSequences = 2048;
const leastChance = 1 / 2048;
const longestRun = 32;
/** When a limit falls inside a sequence, its arms are taken back one by one. */
const mostArms = 32;

/**
 * The likely sequences of first runs, as a tree, so that one draw plays several arms (a Tunstall code). Drawing a sequence
 * means that its arms come next, and then one whose run is too long for any of its children. Sequence 0 is empty.
 */
export class RunSequences {
  readonly table: AliasTable;
  readonly arms = new Uint8Array(mostSequences);
  readonly trials = new Int16Array(mostSequences);
  readonly longest = new Int8Array(mostSequences);
  /** The least run of the arm that follows. */
  readonly next = new Uint8Array(mostSequences);
  /** The sequence without its last arm. */
  readonly parent = new Int16Array(mostSequences);

  constructor({ exactly, atLeast }: FirstRun) {
    const { arms, trials, longest, next, parent } = this;
    const chances = [1];
    longest[0] = -1;
    for (let sequence = 0; sequence < chances.length; sequence++) {
      let run = 0;
      const children = arms[sequence] < mostArms ? Math.min(longestRun, mostSequences - chances.length) : 0;
      for (; run < children && chances[sequence] * exactly[run] >= leastChance; run++) {
        const child = chances.push(chances[sequence] * exactly[run]) - 1;
        arms[child] = arms[sequence] + 1;
        trials[child] = trials[sequence] + run + 1;
        longest[child] = Math.max(longest[sequence], run);
        parent[child] = sequence;
      }
      next[sequence] = run;
      chances[sequence] *= atLeast[run];
    }
    this.table = new AliasTable(chances);
  }
}

export const runSequencesOf = perPrior((prior) => new RunSequences(runSampler(prior).law));
