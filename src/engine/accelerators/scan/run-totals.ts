import { memoise } from "../../numerics/memoise";
import type { FirstRun } from "../../priors/first-run";
import { perPrior, type Prior } from "../../priors/prior";
import { AliasTable } from "../../random/alias-table";
import { runSampler } from "./runs";

const span = 48;
/** No run in a stretch is as long. */
export const totalsCutoff = 16;
/** No stretch takes more trials. */
export const longestStretch = span + totalsCutoff;

/**
 * A stretch of first runs in one draw. Only its counts of arms and trials are kept, so it goes much further than one of
 * the `RunSequences`. It ends after `span` trials, or before an arm whose run reaches `cutoff`. It hides its longest
 * run, and cannot be taken apart at a limit.
 */
export class RunTotals {
  readonly table: AliasTable;
  readonly arms: Uint8Array;
  readonly trials: Uint8Array;
  /** The least run of the arm that follows. */
  readonly next: Uint8Array;

  constructor({ exactly, atLeast }: FirstRun, cutoff: number) {
    // By trials and then arms, the chance that the last of those arms fails at the last of those trials.
    const reached = Array.from({ length: span + cutoff }, (_, time) => new Float64Array(Math.min(time, span) + 1));
    reached[0][0] = 1;
    for (let time = 0; time < span; time++) {
      for (let run = 0; run < cutoff; run++) {
        const [from, to] = [reached[time], reached[time + run + 1]];
        for (let arms = 0; arms <= time; arms++) to[arms + 1] += from[arms] * exactly[run];
      }
    }

    const chances = new Float64Array(reached.reduce((sum, { length }) => sum + length, 0));
    [this.arms, this.trials, this.next] = Array.from({ length: 3 }, () => new Uint8Array(chances.length));
    for (let time = 0, stretch = 0; time < reached.length; time++) {
      for (let arms = 0; arms < reached[time].length; arms++, stretch++) {
        this.arms[stretch] = arms;
        this.trials[stretch] = time;
        this.next[stretch] = time < span ? cutoff : 0;
        chances[stretch] = reached[time][arms] * atLeast[this.next[stretch]];
      }
    }
    this.table = new AliasTable(chances);
  }
}

const byCutoff = perPrior((prior) => memoise((cutoff) => new RunTotals(runSampler(prior).law, cutoff)));

/** RunTotals in which no run reaches `target`. */
export const runTotalsOf = (prior: Prior, target: number): RunTotals => byCutoff(prior)(Math.min(target, totalsCutoff));
