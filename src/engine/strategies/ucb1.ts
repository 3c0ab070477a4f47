import { levelledPlan } from "../plans/index-simulated";
import type { LevelledRule } from "../simulation/levels";
import type { Strategy } from "./strategy";
import { armsOf, subsampled, type Subsample } from "./subsampled";

export const ucb1Rule: LevelledRule = {
  bonus: (time) => 2 * Math.log(time),
  index: (mean, pulls, bonus) => mean + Math.sqrt(bonus / pulls),
  // The larger root of (level·x − successes)² = bonus·x.
  pullsAbove: (level, successes, bonus) =>
    (2 * level * successes + bonus + Math.sqrt(bonus * (bonus + 4 * level * successes))) / (2 * level * level),
};

export const ucb1: Strategy<Subsample> = {
  ...subsampled,
  type: "ucb1",
  help: "Pull each of `subsample` arms once, then the one with the highest mean + √(2 ln t / s), after s pulls of it and t trials.",
  citation: "Auer, Cesa-Bianchi and Fischer (2002), *Finite-time analysis of the multiarmed bandit problem*",
  effort: (horizon, settings) => 1000 + 8 * horizon + Math.min(800 * armsOf(horizon, settings), 130 * horizon),
  plan: ({ subsample }) => levelledPlan(subsample, ucb1Rule),
};
