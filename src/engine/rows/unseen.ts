import { keeps } from "../game/conditions";
import type { Job } from "../game/job";
import { worldOf } from "../game/world";
import type { Tally } from "../simulation/tally";
import { strategyOf } from "../strategies/catalogue";
import type { Tuning } from "./tuning";

/**
 * When only K arms are tried, all of them can be poor. That may be too rare for any replicate to show, yet cost more
 * than all the rest. So this adds E[(the least q of the K − the worst rate seen)⁺] = ∫ P(q > x)^K dx to a tally.
 */
export function withUnseen(tally: Tally, job: Job, { values }: Tuning): Tally {
  const { prior, arms, measured } = worldOf(job);
  const tried = Math.min(arms, strategyOf(job.strategy.type).mostArms?.(values) ?? Infinity);
  if (measured || !keeps(job, "chances") || tried === Infinity) return tally;
  let unseen = 0;
  // Each step takes the chance at its start, so the sum errs on the high side.
  for (let x = tally.worst, step = 1e-4 * x + 1e-12; x < 1; x += step, step *= 1.2) {
    const allWorse = Math.exp(tried * Math.log1p(-prior.distribution.shareAtMost(x)));
    if (allWorse < 1e-3 * unseen + 1e-15) break;
    unseen += allWorse * Math.min(step, 1 - x);
  }
  return { ...tally, unseen };
}
