import { cyclePlan } from "../plans/cycle";
import { withLedger } from "../plans/ledger";
import { cycleChooser } from "../rules/ranking/choosers";
import { report } from "./citations";
import { everyCondition, type Strategy } from "./strategy";

export const roundRobin: Strategy = {
  type: "round-robin",
  help: "Take a fresh arm at every trial, or cycle over a finite pool. It learns nothing, so it is the one to beat.",
  citation: report,
  keys: {},
  effort: () => 100,
  takes: everyCondition,
  plan: (_, beliefs) => withLedger(cyclePlan(beliefs.arms), cycleChooser, beliefs),
};
