import { roundUp } from "../numerics/rounding";
import { levelledPlan } from "../plans/index-simulated";
import type { LevelledRule } from "../simulation/levels";
import type { Strategy } from "./strategy";
import { subsampled, type Subsample } from "./subsampled";

export const ucbFRule: LevelledRule = {
  bonus: (time) => Math.max(0, 2 * Math.log(10 * Math.log(time))),
  index: (mean, pulls, bonus) => mean + Math.sqrt((2 * mean * (1 - mean) * bonus) / pulls) + (3 * bonus) / pulls,
};

export const ucbF: Strategy<Subsample> = {
  ...subsampled,
  type: "ucb-f",
  help: "Pull each of `subsample` arms once, then the one with the highest mean + √(2VE/s) + 3E/s, where V is its variance over s pulls and E = 2 ln(10 ln t).",
  citation: "Wang, Audibert and Munos (2008), on bandits with infinitely many arms",
  autoRule: "⌈n^(b/(b+1))⌉ for a beta(a, b) prior, else ⌈√n⌉",
  auto({ prior, horizon }) {
    const b = (prior.distribution.shapes ?? prior.distribution.fittedBeta)?.b ?? 1;
    return { subsample: roundUp(horizon ** (b / (b + 1))) };
  },
  plan: ({ subsample }) => levelledPlan(subsample, ucbFRule),
};
