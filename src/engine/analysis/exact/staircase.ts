import { TooCostly, type Budget } from "../../budget";
import { maxExactHorizon } from "../../limits";
import { logOrders } from "../../numerics/rising";
import { firstWhere } from "../../numerics/search";
import type { Posterior } from "../../priors/posterior";
import type { Need } from "../../rules/one-arm/threshold";

/** Atoms for the longest horizons resolve the likelihood of no more failures than this. */
const mostStepsFarOut = 32;

type Visit = (chance: number, successes: number, failures: number) => void;

/**
 * The records at which a threshold rule decides on an arm. It can only be dropped on a staircase of them, one for each
 * count of successes, and is kept to the end once it has `width` successes. The prior is needed only there.
 */
export class Staircase {
  readonly width: number;
  /** No arm is dropped or kept after more pulls than this. */
  readonly longest: number;
  /** The failures at the last step that the horizon reaches. */
  private readonly lastStep: number;

  constructor(
    private readonly need: Need,
    horizon: number,
  ) {
    const lastRow = firstWhere(1, horizon, (f) => need(f) + f >= horizon);
    this.width = Math.min(need(lastRow), horizon - lastRow + 1);
    this.lastStep = firstWhere(1, lastRow, (f) => need(f) >= this.width);
    this.longest = this.width + this.lastStep;
    if (this.width === 0 || horizon <= maxExactHorizon) return;
    if (this.width > maxExactHorizon || this.lastStep > mostStepsFarOut) throw new TooCostly();
  }

  /** Visits each record at which an arm is dropped or kept, and pays for one more use of the posterior at each. */
  walk(posterior: Posterior, budget: Budget, dropped: Visit, kept: Visit): void {
    const { need, width, lastStep } = this;
    if (width === 0) return kept(1, 0, 0);
    const firstStep = firstWhere(1, lastStep, (f) => need(f) > 0);
    budget.expect(2 * this.longest * posterior.cost + (lastStep - firstStep) * width);
    // Of all the orders of s successes and the failures so far, the share in which the arm is still in play.
    const inPlay = new Float64Array(width).fill(1);
    /** The chance of a record that is still in play, followed by these further outcomes. */
    const chanceOf = (s: number, f: number, successes: number, failures: number): number =>
      inPlay[s] * Math.exp(logOrders(s, f) + posterior.logMoment(s + successes, f + failures));
    for (let f = 1; f <= lastStep; f++) {
      const [from, to] = [f > 1 ? need(f - 1) : 0, Math.min(need(f), width)];
      budget.spend(2 * (to - from + 1) * posterior.cost);
      kept(chanceOf(width - 1, f - 1, 1, 0), width, f - 1);
      if (f < firstStep) continue;

      budget.spend(2 * (width - to));
      for (let s = from; s < to; s++) dropped(chanceOf(s, f - 1, 0, 1), s, f);
      for (let s = to, share = 0; s < width; s++) {
        const endsInSuccess = s / (s + f);
        inPlay[s] = share = share * endsInSuccess + inPlay[s] * (1 - endsInSuccess);
      }
    }
  }
}

/** Some function of an arm's failure chance, summed over the arms that are dropped at each pull and those kept. */
export class ByFate {
  readonly dropped: Float64Array;
  kept = 0;

  constructor({ width, longest }: Staircase) {
    this.dropped = new Float64Array(width > 0 ? longest : 0);
  }

  /** Its sum over the arms still in play after t pulls, for each t. Adding from the far end keeps small sums' digits. */
  inPlay(horizon: number): Float64Array {
    const sums = new Float64Array(horizon).fill(this.kept);
    for (let pull = this.dropped.length - 1, sum = this.kept; pull > 0; pull--) {
      sum += this.dropped[pull];
      if (pull <= horizon) sums[pull - 1] = sum;
    }
    return sums;
  }
}
