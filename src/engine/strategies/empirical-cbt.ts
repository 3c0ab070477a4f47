import { maxSteppedHorizon } from "../limits";
import { confidenceBound } from "../rules/one-arm/confidence-bound";
import { recallPlayer } from "../rules/one-arm/recall";
import { chanHu } from "../rules/citations";
import { work, type Strategy } from "./strategy";

export const empiricalCbt: Strategy = {
  type: "empirical-cbt",
  help: "CBT for an unknown prior. After each failure, play the arm with the lowest confidence bound if that is within (all failures so far) / n, else a fresh arm.",
  citation: chanHu,
  keys: {},
  longestHorizon: maxSteppedHorizon,
  takes: () => ["late"],
  work: work.everyTrial,
  plan: (_, { horizon }) => {
    const bound = confidenceBound(horizon);
    return { player: () => recallPlayer(bound, (allFailures) => allFailures / horizon) };
  },
};
