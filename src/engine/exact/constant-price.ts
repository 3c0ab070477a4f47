import type { Budget } from "../budget";
import { firstWhere } from "../numerics/search";
import type { Posterior } from "../priors/posterior";
import type { Prior } from "../priors/prior";

/**
 * The least λ = E[failures] / E[pulls] of any rule that pulls one fresh arm from 1 to n times. Every arm that any
 * strategy touches has E[failures − λ·pulls] ≥ 0, and the pulls add up to n, so no failure rate is below λ.
 */
export function constantPriceBound(prior: Prior, horizon: number, budget: Budget): number {
  const posterior = prior.posterior();
  let rate = Math.min(prior.order().target(horizon), posterior.failureChance(0, 0));
  // Each pass takes the ratio that the best rule at the last λ achieves: Newton's method, from above after one step.
  for (let pass = 0; ; pass++) {
    const achieved = bestRatio(posterior, horizon, rate, budget, Math.max(1, 4 - pass));
    if (pass > 0 && achieved > rate - 1e-10) return Math.min(rate, achieved);
    rate = achieved;
  }
}

/**
 * The ratio E[failures]/E[pulls] of the best rule at a trial λ, `rate`. With r pulls left and the posterior failure
 * chance q at s successes and f failures, the least E[failures − λ·pulls] is
 *
 *     V(s, f) = min(0, q − λ + (1 − q)·V(s + 1, f) + q·V(s, f + 1))
 *
 * where the first pull is forced. Only the worth of the option to stop, O = V − r·(q − λ), is tracked:
 *
 *     O(s, f) = min(r·(λ − q), (1 − q)·O(s + 1, f) + q·O(s, f + 1))
 *
 * Outside a band of s it is known: below `low` the arm is stopped, and above `high` it never will be, so O = 0.
 * `pullsSaved` follows the same recurrence for r − E[pulls].
 */
function bestRatio(posterior: Posterior, horizon: number, rate: number, budget: Budget, passesLeft: number): number {
  // For the row of f + 1 failures, replaced in place by the row of f.
  const [option, pullsSaved, chances] = Array.from({ length: 3 }, () => new Float64Array(horizon + 1));
  const directCost = posterior.cost / 2;
  budget.expect(passesLeft * horizon * directCost);

  const hopeless = firstWhere(1, horizon - 1, (f) => posterior.failureChance(horizon - 1 - f, f) >= rate);
  let low = horizon;
  let high = -1;
  for (let f = hopeless - 1; f >= 0; f--) {
    const last = horizon - 1 - f;
    // Past the last record of the row above, no pull is left.
    low = Math.min(low, last);
    const start = f === hopeless - 1 ? last : Math.min(last, Math.max(high + 1, low));
    let [worth, saved, chance] = [0, 0, 0];
    let s = start;
    for (; s >= 0; s--) {
      const left = last - s + 1;
      const stoppedAfterFailure = s < low;
      const afterFailure = stoppedAfterFailure ? posterior.failureChance(s, f + 1) : s <= high ? chances[s] : 1;
      chance = posterior.failureChance(s, f, chance, afterFailure);
      worth = (1 - chance) * worth + chance * (stoppedAfterFailure ? (left - 1) * (rate - afterFailure) : option[s]);
      saved = (1 - chance) * saved + chance * (stoppedAfterFailure ? left - 1 : pullsSaved[s]);
      if (left * (rate - chance) <= worth && s + f > 0) {
        if (f > 0) break;
        worth = left * (rate - chance);
        saved = left;
      }
      option[s] = worth;
      pullsSaved[s] = saved;
      chances[s] = chance;
    }
    budget.spend(4 * (start - s) + Math.max(0, low - s) * directCost);
    budget.expect(2 * (start - s) * f * passesLeft);
    low = s + 1;
    for (high = start; high >= low && option[high] > -1e-13; high--) if (high > 0) option[high] = pullsSaved[high] = 0;
  }
  return rate + (horizon * (chances[0] - rate) + option[0]) / (horizon - pullsSaved[0]);
}
