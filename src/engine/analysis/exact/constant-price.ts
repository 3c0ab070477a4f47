import type { Budget } from "../../budget";
import { firstWhere } from "../../numerics/search";
import type { Posterior } from "../../priors/posterior";
import type { Prior } from "../../priors/prior";

interface Pass {
  ratio: number;
  /** How many were in its band. */
  records: number;
}

/** Of the four passes that are usual. A record that enters the band has no neighbours to take its chance from. */
const workOf = ({ cost }: Posterior, records: number, entering: number): number =>
  4 * (4 * records + 1.5 * cost * entering);

/** In proportion. The band is a few standard deviations of the failures wide. */
const bandArea = (horizon: number, rate: number): number => horizon * Math.sqrt(horizon * rate * (1 - rate));

/**
 * The least λ = E[failures] / E[pulls] of any rule that pulls one fresh arm from 1 to n times. Every arm that any
 * strategy touches has E[failures − λ·pulls] ≥ 0, and the pulls add up to n, so no failure rate is below λ.
 */
export const constantPriceBound = (prior: Prior, horizon: number, budget: Budget): number =>
  solve(prior, horizon, budget).ratio;

function solve(prior: Prior, horizon: number, budget: Budget): Pass {
  const posterior = prior.posterior();
  const { bestArmRate } = prior.distribution;
  budget.expect(workOf(posterior, 0, horizon));
  const targetHeight = (trials: number): number => prior.order().target(trials) - bestArmRate;
  let height = targetHeight(horizon);
  // A much shorter horizon costs little. It tells the work, and the ratio of λ's height above the best arm to ζ's.
  const shorter = Math.floor(horizon / 16);
  if (shorter >= 20) {
    const { ratio, records } = solve(prior, shorter, budget);
    height *= (ratio - bestArmRate) / targetHeight(shorter) || 1;
    const growth = bandArea(horizon, bestArmRate + height) / bandArea(shorter, ratio);
    budget.expect(workOf(posterior, Number.isFinite(growth) ? records * growth : 0, horizon));
  }

  let rate = Math.min(bestArmRate + height, posterior.failureChance(0, 0));
  // The first pass pays for all, so that no budget runs out when most of the work is done.
  let pass = bestRatio(posterior, horizon, rate, budget);
  // From too low a λ, the best rule stops at once and its ratio is far too high.
  while (height > 0 && (rate = bestArmRate + (height *= 1.3)) < pass.ratio) pass = bestRatio(posterior, horizon, rate);
  // Each pass takes the ratio that the best rule at the last λ achieves: Newton's method, from above.
  do pass = bestRatio(posterior, horizon, (rate = pass.ratio));
  while (pass.ratio <= rate - 1e-10);
  return { ...pass, ratio: Math.min(rate, pass.ratio) };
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
function bestRatio(posterior: Posterior, horizon: number, rate: number, budget?: Budget): Pass {
  const band = new Band(posterior, horizon, rate);
  const hopeless = firstWhere(1, horizon - 1, (f) => posterior.failureChance(horizon - 1 - f, f) >= rate);
  let records = 0;
  for (let f = hopeless - 1; f >= 0; f--) {
    const last = horizon - 1 - f;
    // Past the last record of the row above, no pull is left.
    const low = Math.min(band.low, last);
    const start = f === hopeless - 1 ? last : Math.min(last, Math.max(band.high + 1, low));
    band.stepBack(f, last, start, low);
    records += start + 1 - band.low;
    budget?.spend(workOf(posterior, start + 1 - band.low, Math.max(0, low + 1 - band.low)));
  }
  const { chances, option, pullsSaved } = band;
  return { ratio: rate + (horizon * (chances[0] - rate) + option[0]) / (horizon - pullsSaved[0]), records };
}

/** By successes, the row of f + 1 failures, which is replaced in place by the row of f. */
class Band {
  readonly option: Float64Array;
  readonly pullsSaved: Float64Array;
  readonly chances: Float64Array;
  low: number;
  high = -1;

  constructor(
    private readonly posterior: Posterior,
    horizon: number,
    private readonly rate: number,
  ) {
    [this.option, this.pullsSaved, this.chances] = Array.from({ length: 3 }, () => new Float64Array(horizon + 1));
    this.low = horizon;
  }

  /** From `start` successes down, until the arm is stopped. A failure stops it below `low`, and `last` has one pull left. */
  stepBack(f: number, last: number, start: number, low: number): void {
    const { posterior, rate, option, pullsSaved, chances, high } = this;
    let worth = 0;
    let saved = 0;
    let chance = 0;
    let s = start;
    for (; s >= 0; s--) {
      const left = last - s + 1;
      let afterFailure = s <= high ? chances[s] : 1;
      let worthAfter = option[s];
      let savedAfter = pullsSaved[s];
      if (s < low) {
        afterFailure = posterior.failureChance(s, f + 1);
        worthAfter = (left - 1) * (rate - afterFailure);
        savedAfter = left - 1;
      }
      chance = posterior.failureChance(s, f, chance, afterFailure);
      worth = (1 - chance) * worth + chance * worthAfter;
      saved = (1 - chance) * saved + chance * savedAfter;
      if (left * (rate - chance) <= worth && s + f > 0) {
        if (f > 0) break;
        worth = left * (rate - chance);
        saved = left;
      }
      option[s] = worth;
      pullsSaved[s] = saved;
      chances[s] = chance;
    }
    this.low = s + 1;
    let top = start;
    for (; top >= this.low && option[top] > -1e-13; top--) if (top > 0) option[top] = pullsSaved[top] = 0;
    this.high = top;
  }
}
