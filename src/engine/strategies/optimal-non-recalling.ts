import { policyPlan } from "../accelerators/policy";
import { optimalPolicy, type OptimalPolicy } from "../analysis/exact/optimal";
import { playedOver } from "../rules/one-arm/policy";
import type { Strategy } from "./strategy";

export const optimalNonRecalling: Strategy<object, OptimalPolicy> = {
  type: "optimal-non-recalling",
  help: "The best strategy that never goes back to an arm: at each failure it weighs the arm's record against the trials left. Going back can do slightly better, but not better than the lower bound.",
  citation: "A dynamic program, described in this project's page on the mathematics",
  keys: {},
  // Past this, the budget for tuning would run out after minutes for some common priors.
  longestHorizon: 20_000,
  takes: ["late"],
  hasBoundary: true,
  readsPrior: true,
  effort: (horizon) => 100 + 5 * horizon ** 0.75,
  prepare: ({ prior, horizon }, budget) => optimalPolicy(prior, horizon, budget),
  plan: (_, { prepared, toldTruth, trials }) =>
    toldTruth ? policyPlan(prepared, prepared.failures) : policyPlan(playedOver(prepared, trials)),
};
