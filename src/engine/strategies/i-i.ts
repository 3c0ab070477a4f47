import { streakPlan } from "../plans/streak";
import type { Strategy } from "./strategy";

export const iI: Strategy = {
  type: "i-i",
  help: "Play the i-th arm until it fails i times in a row. It needs no prior and no horizon.",
  citation:
    "Herschkorn, Peköz and Ross (1995), *Policies without memory for the infinite-armed Bernoulli bandit under the average-reward criterion*",
  keys: {},
  takes: ["late", "unknownHorizon"],
  effort: (horizon) => 200 + 30 * Math.sqrt(horizon),
  plan: (_, { prior }) => streakPlan(prior),
};
