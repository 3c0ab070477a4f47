// Rules that pull the arm with the highest upper confidence bound.
import { roundUp } from "../../numerics/rounding";
import { byIndex } from "./by-index";
import type { Told } from "./rule";

export const ucb1 = byIndex({
  type: "ucb1",
  help: "Pull each of `subsample` arms once, then the one with the highest mean + √(2 ln t / s), after s pulls of it and t trials.",
  citation: "Auer, Cesa-Bianchi and Fischer (2002), *Finite-time analysis of the multiarmed bandit problem*",
  bonus: (time: number) => 2 * Math.log(time),
  index: (mean: number, pulls: number, bonus: number) => mean + Math.sqrt(bonus / pulls),
  work: (horizon: number, arms: number) => 1000 + 8 * horizon + Math.min(800 * arms, 130 * horizon),
});

export const ucbF = byIndex({
  type: "ucb-f",
  help: "Pull each of `subsample` arms once, then the one with the highest mean + √(2VE/s) + 3E/s, where V is its variance over s pulls and E = 2 ln(10 ln t).",
  citation: "Wang, Audibert and Munos (2008), on bandits with infinitely many arms",
  autoRule: "⌈n^(b/(b+1))⌉ for a beta(a, b) prior, else ⌈√n⌉",
  auto: ({ prior: { beta }, horizon }: Told) => ({ subsample: roundUp(horizon ** (beta.b / (beta.b + 1))) }),
  bonus: (time: number) => Math.max(0, 2 * Math.log(10 * Math.log(time))),
  index: (mean: number, pulls: number, bonus: number) =>
    mean + Math.sqrt((2 * mean * (1 - mean) * bonus) / pulls) + (3 * bonus) / pulls,
});

export const klUcb = byIndex({
  type: "kl-ucb",
  help: "Pull each of `subsample` arms once, then the one with the highest p such that s · KL(mean, p) ≤ ln t, after s pulls of it and t trials.",
  citation: "Garivier and Cappé (2011), *The KL-UCB algorithm for bounded stochastic bandits and beyond*",
  bonus: Math.log,
  index: (mean: number, pulls: number, bonus: number) => klUpperBound(mean, bonus / pulls),
  work: (horizon: number) => 500 + 450 * horizon,
});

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
