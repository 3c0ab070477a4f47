import { maxSteppedHorizon } from "../limits";
import { confidenceBound } from "../rules/one-arm/confidence-bound";
import { recallPlan } from "../rules/one-arm/recall";
import { chanHu } from "./citations";
import { effort } from "./plan";
import type { Strategy } from "./strategy";

export const empiricalCbt: Strategy = {
  type: "empirical-cbt",
  help: "CBT for an unknown prior. After each failure, play the arm with the lowest confidence bound if that is within (all failures so far) / n, else a fresh arm.",
  citation: chanHu,
  keys: {},
  longestHorizon: maxSteppedHorizon,
  takes: ["late"],
  effort: effort.everyTrial,
  plan: (_, { horizon }) => recallPlan(confidenceBound(horizon), (allFailures) => allFailures / horizon),
};
