import { TooCostly, type Budget } from "../budget";
import { maxExactHorizon } from "../limits";
import { logOrders } from "../numerics/rising";
import { firstWhere } from "../numerics/search";
import type { Need } from "../need";
import type { Posterior } from "../priors/posterior";
import type { Prior } from "../priors/prior";
import { SeriesTransform, sum } from "./series-transform";
import { endsInTime } from "./settled";

/** Atoms for the longest horizons resolve the likelihood of no more failures than this. */
const mostStepsFarOut = 32;

/**
 * A threshold rule starts afresh with each arm, so it is a renewal process. An arm can only be dropped on a staircase
 * of records, one for each count of successes, and the prior is needed only there.
 */
export function thresholdFailures(prior: Prior, horizon: number, need: Need, budget: Budget): number {
  const posterior = prior.posterior();
  // The last step of the staircase that the horizon reaches, and the successes that it spans.
  const lastRow = firstWhere(1, horizon, (f) => need(f) + f >= horizon);
  const width = Math.min(need(lastRow), horizon - lastRow + 1);
  if (width === 0) return horizon * posterior.failureChance(0, 0);
  const lastStep = firstWhere(1, lastRow, (f) => need(f) >= width);
  if (horizon > maxExactHorizon && (width > maxExactHorizon || lastStep > mostStepsFarOut)) throw new TooCostly();

  const law = armLaw(posterior, need, width, lastStep, budget);
  const droppedTrials = sum(law.dropped.map((chance, pull) => chance * pull));
  if (law.kept > 0 && endsInTime(horizon, width + lastStep, law.kept, droppedTrials)) {
    return (law.failures + law.keptFailing * (horizon - width - droppedTrials / law.kept)) / law.kept;
  }
  const transform = new SeriesTransform(horizon, budget);
  const survival = remainders(1, law.dropped, horizon);
  const failing = remainders(posterior.failureChance(0, 0), law.spared, horizon);
  return sum(transform.renewal(failing, survival));
}

/** Of one arm, until it is dropped or has the `width` successes that keep it for good. */
interface ArmLaw {
  /** Chances by pull: of being dropped at it, and of that together with a failure at the next pull, had it been kept. */
  dropped: Float64Array;
  spared: Float64Array;
  /** The chance that it is kept, alone and together with a failure at the next pull. */
  kept: number;
  keptFailing: number;
  /** Its expected failures, less those that a kept arm would have in as many later pulls. */
  failures: number;
}

function armLaw(posterior: Posterior, need: Need, width: number, lastStep: number, budget: Budget): ArmLaw {
  const firstStep = firstWhere(1, lastStep, (f) => need(f) > 0);
  budget.expect(2 * (width + lastStep) * posterior.cost + (lastStep - firstStep) * width);
  const [dropped, spared] = [new Float64Array(width + lastStep), new Float64Array(width + lastStep)];
  const law = { dropped, spared, kept: 0, keptFailing: 0, failures: 0 };
  // Of all the orders of s successes and the failures so far, the share in which the arm is still in play.
  const inPlay = new Float64Array(width).fill(1);
  /** Of a record that is still in play, followed by these further outcomes. */
  const chanceOf = (s: number, f: number, successes: number, failures: number): number =>
    inPlay[s] * Math.exp(logOrders(s, f) + posterior.logMoment(s + successes, f + failures));
  for (let f = 1; f <= lastStep; f++) {
    const [from, to] = [f > 1 ? need(f - 1) : 0, Math.min(need(f), width)];
    budget.spend(2 * (to - from + 1) * posterior.cost);
    const [kept, keptFailing] = [chanceOf(width - 1, f - 1, 1, 0), chanceOf(width - 1, f - 1, 1, 1)];
    law.kept += kept;
    law.keptFailing += keptFailing;
    law.failures += (f - 1) * (kept - keptFailing);
    if (f < firstStep) continue;

    budget.spend(2 * (width - to));
    for (let s = from; s < to; s++) {
      const chance = chanceOf(s, f - 1, 0, 1);
      dropped[s + f] += chance;
      spared[s + f] += chanceOf(s, f - 1, 0, 2);
      law.failures += f * chance;
    }
    for (let s = to, share = 0; s < width; s++) {
      const endsInSuccess = s / (s + f);
      inPlay[s] = share = share * endsInSuccess + inPlay[s] * (1 - endsInSuccess);
    }
  }
  return law;
}

/** What is left of a total after each of `count` losses in turn, with Kahan's compensation. Missing losses are 0. */
function remainders(total: number, losses: Float64Array, count: number): Float64Array {
  let carry = 0;
  return new Float64Array(count).map((_, i) => {
    const loss = (i < losses.length ? losses[i] : 0) + carry;
    const next = total - loss;
    carry = next - total + loss;
    return (total = next);
  });
}
