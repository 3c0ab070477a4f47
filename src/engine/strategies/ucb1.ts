import { indexPlan } from "../plans/index-rule";
import type { Strategy } from "./strategy";
import { subsampled, type Subsample } from "./subsampled";

export const ucb1: Strategy<Subsample> = {
  ...subsampled,
  type: "ucb1",
  help: "Pull each of `subsample` arms once, then the one with the highest mean + √(2 ln t / s), after s pulls of it and t trials.",
  citation: "Auer, Cesa-Bianchi and Fischer (2002), *Finite-time analysis of the multiarmed bandit problem*",
  plan: ({ subsample }) =>
    indexPlan(subsample, {
      bonus: (time) => 2 * Math.log(time),
      index: (mean, pulls, bonus) => mean + Math.sqrt(bonus / pulls),
    }),
};
