import type { LevelledRule } from "../../accelerators/levels";
import type { IndexRule } from "../../plans/index-rule";

export const ucb1Rule: LevelledRule = {
  bonus: (time) => 2 * Math.log(time),
  index: (mean, pulls, bonus) => mean + Math.sqrt(bonus / pulls),
  // The larger root of (level·x − successes)² = bonus·x.
  pullsAbove: (level, successes, bonus) =>
    (2 * level * successes + bonus + Math.sqrt(bonus * (bonus + 4 * level * successes))) / (2 * level * level),
};

export const ucbFRule: LevelledRule = {
  bonus: (time) => Math.max(0, 2 * Math.log(10 * Math.log(time))),
  index: (mean, pulls, bonus) => mean + Math.sqrt((2 * mean * (1 - mean) * bonus) / pulls) + (3 * bonus) / pulls,
};

export const klUcbRule: IndexRule = {
  bonus: Math.log,
  index: (mean, pulls, bonus) => klUpperBound(mean, bonus / pulls),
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
