import { indexPlan } from "../plans/index-rule";
import type { Strategy } from "./strategy";
import { subsampled, type Subsample } from "./subsampled";

export const klUcb: Strategy<Subsample> = {
  ...subsampled,
  type: "kl-ucb",
  help: "Pull each of `subsample` arms once, then the one with the highest p such that s · KL(mean, p) ≤ ln t, after s pulls of it and t trials.",
  citation: "Garivier and Cappé (2011), *The KL-UCB algorithm for bounded stochastic bandits and beyond*",
  effort: (horizon) => 500 + 450 * horizon,
  plan: ({ subsample }) =>
    indexPlan(subsample, { bonus: Math.log, index: (mean, pulls, bonus) => klUpperBound(mean, bonus / pulls) }),
};

/**
 * The p above `mean` with KL(mean, p) = `divergence`. With 1 − p = (1 − mean)·e⁻ˣ, the divergence is
 * (1 − mean)·x − mean·ln(p/mean). That is convex in x, so Newton's method finds it.
 */
export function klUpperBound(mean: number, divergence: number): number {
  if (mean === 1 || divergence <= 0) return mean;
  if (mean === 0) return -Math.expm1(-divergence);
  const rest = 1 - mean;
  let x = Math.sqrt((2 * mean * divergence) / rest) + (divergence * (2 - mean)) / (2 * rest);
  for (;;) {
    const gain = -rest * Math.expm1(-x);
    const step = ((rest * x - mean * Math.log1p(gain / mean) - divergence) * (mean + gain)) / gain;
    x -= step;
    if (Math.abs(step) < 1e-6 * x) return mean - rest * Math.expm1(-x);
  }
}
