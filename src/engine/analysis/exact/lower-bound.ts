import { within, type Budget } from "../../budget";
import { maxExactHorizon, maxPricedHorizon } from "../../limits";
import type { Prior } from "../../priors/prior";
import { constantPriceBound } from "./constant-price";
import { revealedArmBound } from "./revealed-arm";
import { trialPricesBound } from "./trial-prices";

/** The best that this much work can prove of three bounds on any strategy's failure rate, each tighter than the last. */
export function lowerBound(prior: Prior, horizon: number, work: number): number {
  const constant =
    horizon <= maxExactHorizon ? within(work, (budget) => constantPriceBound(prior, horizon, budget)) : null;
  if (constant === null) return revealedArmBound(prior, horizon);
  const rising =
    horizon <= maxPricedHorizon ? within(work, (budget) => risingPricesBound(prior, horizon, constant, budget)) : null;
  return Math.max(constant, rising ?? 0);
}

/**
 * The best prices lie near a rising line. Its height and slope are guessed by formulas fitted to the best lines of many
 * priors. A poor guess only weakens the bound.
 */
function risingPricesBound(prior: Prior, horizon: number, constant: number, budget: Budget): number {
  // −n·dλ/dn: the part of the constant price that pays for finding a good arm.
  const half = Math.ceil(horizon / 2);
  const search = (constantPriceBound(prior, half, budget) - constant) / Math.log(horizon / half);
  if (!(search > 1e-9)) return constant;
  const shareOfTime = search / (prior.posterior().failureChance(0, 0) - constant);
  const slope = 2.3 / (1 + (horizon * search ** 3) / constant ** 2) ** 0.26;
  // The guess is often too low where the search takes much of the time and matters much, or is nearly all of the price.
  const trusted = shareOfTime * search < 0.05 * constant && search < 0.8 * constant;

  let best = 0;
  for (let height = 0.05 + 1.2 * shareOfTime; ; height *= 1.4) {
    const wanted = new Float64Array(horizon).map((_, t) => constant + search * (height + slope * (t / horizon - 0.5)));
    const bound = trialPricesBound(prior, wanted, 1e-4 * search, budget);
    if (trusted || bound < best + 1e-3 * search) return Math.max(best, bound);
    best = bound;
  }
}
