import type { Simulator } from "../plans/plan";
import type { Prior } from "../priors/prior";
import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";
import { Batch } from "./batch";
import { runSampler } from "./runs";

/** What ends a scan. Without any, it goes on to the horizon. */
export interface ScanLimits {
  /** An arm's run reaches this. */
  run?: number;
  /** This many arms have failed. */
  arms?: number;
  /** A failure comes at this trial or later. */
  trials?: number;
}

/** A scan of more arms than this goes on in batches. */
const singleArms = 768;

export function scanSimulator(prior: Prior, horizon: number, limits: ScanLimits): Simulator {
  const { run: target = Infinity, arms: mostArms = Infinity } = limits;
  const lastTrial = Math.min(limits.trials ?? Infinity, horizon);
  const runs = runSampler(prior);
  const posterior = prior.posterior();

  const keep = (random: Random, successes: number, failures: number, left: number): number =>
    left > 0 ? binomial(random, left, posterior.draw(random, successes, failures)) : 0;

  /** All the failures, given the scan so far and the run of the arm that ends it. */
  function finish(random: Random, run: number, failed: number, time: number, longest: number): number {
    if (run >= target) return failed + keep(random, target, 0, horizon - time - target);
    const left = horizon - time - run - 1;
    return left < 0 ? failed : failed + 1 + keep(random, Math.max(longest, run), 1, left);
  }

  function finishInBatches(random: Random, failed: number, time: number, longest: number): number {
    let [batch, earlier] = [new Batch(), new Batch()];
    const pass = (arms: Batch): boolean => {
      if (arms.longest >= target || time + arms.trials >= lastTrial) return false;
      failed += arms.arms;
      time += arms.trials;
      longest = Math.max(longest, arms.longest);
      return true;
    };
    do {
      if (failed + 1 === mostArms) return finish(random, runs.draw(random), failed, time, longest);
      batch.fill(random, runs, Math.min(3 * failed, mostArms - failed - 1));
    } while (pass(batch));
    // The scan ends within this batch: halve it down to the arm that does so.
    while (batch.arms > 1) {
      batch.split(random, earlier);
      if (!pass(earlier)) [batch, earlier] = [earlier, batch];
    }
    return finish(random, batch.longest, failed, time, longest);
  }

  return (random) => {
    let time = 0;
    let longest = 0;
    for (let failed = 0; failed < singleArms; failed++) {
      const run = runs.draw(random);
      if (run >= target || time + run + 1 >= lastTrial || failed + 1 === mostArms)
        return finish(random, run, failed, time, longest);
      time += run + 1;
      if (run > longest) longest = run;
    }
    return finishInBatches(random, singleArms, time, longest);
  };
}
