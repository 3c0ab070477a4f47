import type { ReplicateInPlay, Simulator } from "../../game/simulator";
import type { Posterior } from "../../priors/posterior";
import type { Prior } from "../../priors/prior";
import type { Random } from "../../random/generator";
import type { ScanLimits } from "../../rules/one-arm/scan";
import { Batch } from "./batch";
import { runSequencesOf, type RunSequences } from "./run-sequences";
import { longestStretch, runTotalsOf, totalsCutoff, type RunTotals } from "./run-totals";
import { runSampler, type RunSampler } from "./runs";

/** A scan of more arms than this goes on in batches. They pay sooner if a limit says how large they can be. */
const armsBeforeBatches = { limited: 1500, unlimited: 6000 };

/** Math.max, without its branch, which a new record would mispredict. */
const longer = (x: number, y: number): number => (x + y + Math.abs(x - y)) / 2;

export function scanSimulator(prior: Prior, horizon: number, limits: ScanLimits, inPlay: ReplicateInPlay): Simulator {
  const scan = new Scan(prior, horizon, limits, inPlay);
  return (random) => scan.play(random);
}

class Scan {
  private readonly target: number;
  private readonly mostArms: number;
  private readonly lastTrial: number;
  private readonly runs: RunSampler;
  private readonly sequences: RunSequences;
  private readonly totals: RunTotals | undefined;
  /** A stretch hides its runs, so if the longest may be recalled, it waits for a record that none of them can break. */
  private readonly recordForTotals: number;
  private readonly unbatchedArms: number;
  private readonly posterior: Posterior;
  private readonly batch = new Batch();
  private readonly earlier = new Batch();

  constructor(
    prior: Prior,
    private readonly horizon: number,
    { run = Infinity, arms = Infinity, trials = Infinity }: ScanLimits,
    private readonly inPlay: ReplicateInPlay,
  ) {
    this.target = Math.min(run, horizon);
    this.mostArms = Math.min(arms, horizon);
    this.lastTrial = Math.min(trials, horizon);
    this.runs = runSampler(prior);
    this.sequences = runSequencesOf(prior);
    this.totals =
      Math.min(this.mostArms, this.lastTrial) > longestStretch ? runTotalsOf(prior, this.target) : undefined;
    const limited = Math.min(arms, trials) < horizon;
    this.recordForTotals = limited ? totalsCutoff : 0;
    this.unbatchedArms = armsBeforeBatches[limited ? "limited" : "unlimited"];
    this.posterior = prior.posterior();
  }

  play(random: Random): number {
    const { target, mostArms, lastTrial, runs, totals, recordForTotals, unbatchedArms } = this;
    const { table, arms, trials, longest, next, parent } = this.sequences;
    let failed = 0;
    let time = 0;
    let record = 0;
    while (failed < unbatchedArms) {
      let run = -1;
      let least: number;
      if (
        totals &&
        time + longestStretch < lastTrial &&
        failed + longestStretch < mostArms &&
        record >= recordForTotals
      ) {
        const stretch = totals.table.draw(random);
        failed += totals.arms[stretch];
        time += totals.trials[stretch];
        least = totals.next[stretch];
      } else {
        let sequence = table.draw(random);
        while (
          longest[sequence] >= target ||
          time + trials[sequence] >= lastTrial ||
          failed + arms[sequence] >= mostArms
        ) {
          run = trials[sequence] - trials[parent[sequence]] - 1;
          sequence = parent[sequence];
        }
        failed += arms[sequence];
        time += trials[sequence];
        record = longer(record, longest[sequence]);
        least = next[sequence];
      }
      if (run < 0) run = runs.draw(random, least, target);
      if (run >= target || time + run + 1 >= lastTrial || failed + 1 === mostArms) {
        return this.finish(random, run, failed, time, record);
      }
      failed++;
      time += run + 1;
      record = longer(record, run);
    }
    return this.playInBatches(random, failed, time, record);
  }

  private playInBatches(random: Random, failed: number, time: number, record: number): number {
    const { target, mostArms, lastTrial, runs } = this;
    let { batch, earlier } = this;
    const pass = ({ arms, trials, longest }: Batch): boolean => {
      if (longest >= target || time + trials >= lastTrial) return false;
      failed += arms;
      time += trials;
      record = Math.max(record, longest);
      return true;
    };
    do {
      if (failed + 1 === mostArms) return this.finish(random, runs.draw(random, 0), failed, time, record);
      // At the pace so far, this many arms would just reach the last trial.
      const enough = Math.ceil((failed * (lastTrial - time)) / time);
      batch.fill(random, runs, Math.min(enough, 7 * failed, mostArms - failed - 1));
    } while (pass(batch));
    // The scan ends within this batch: halve it down to the arm that does so.
    while (batch.arms > 1) {
      batch.split(random, earlier);
      if (!pass(earlier)) [batch, earlier] = [earlier, batch];
    }
    return this.finish(random, batch.longest, failed, time, record);
  }

  /** All the failures, given the scan so far and the run of the arm that ends it. */
  private finish(random: Random, run: number, failed: number, time: number, record: number): number {
    const full = run >= this.target;
    const left = this.horizon - time - (full ? this.target : run + 1);
    const failures = full || left < 0 ? failed : failed + 1;
    const successes = full ? this.target : longer(record, run);
    const kept = left > 0 ? this.posterior.drawFailures(random, successes, full ? 0 : 1, left) : 0;
    this.inPlay.arms = failed + 1;
    this.inPlay.keptFailures = kept;
    return failures + kept;
  }
}
