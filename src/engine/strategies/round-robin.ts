import { cyclePlan } from "../plans/cycle";
import { report } from "./citations";
import type { Strategy } from "./strategy";

export const roundRobin: Strategy = {
  type: "round-robin",
  help: "Take a fresh arm at every trial, or cycle over a finite pool. It learns nothing, so it is the one to beat.",
  citation: report,
  keys: {},
  effort: () => 100,
  plan: (_, { arms }) => cyclePlan(arms),
};
