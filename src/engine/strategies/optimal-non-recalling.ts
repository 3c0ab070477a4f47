import { policySimulator } from "../accelerators/policy";
import { optimalPolicy, policyFailures, policyVariance, type OptimalPolicy } from "../analysis/exact/optimal";
import { needOf, playedOver } from "../rules/one-arm/policy";
import { ThresholdPlayer } from "../rules/one-arm/threshold";
import { onEndlessArms } from "./shared-plans";
import type { Strategy } from "./strategy";

export const optimalNonRecalling: Strategy<object, OptimalPolicy> = {
  type: "optimal-non-recalling",
  help: "The best strategy that never goes back to an arm: at each failure it weighs the arm's record against the trials left. It drops an arm whose record the assumed prior rules out. Going back can do slightly better, but not better than the lower bound.",
  citation: "A dynamic program, described in this project's page on the mathematics",
  keys: {},
  // Past this, the budget for tuning would run out after minutes for some common priors.
  longestHorizon: 20_000,
  takes: () => ["late"],
  hasBoundary: true,
  readsPrior: true,
  work: (horizon) => 100 + 5 * horizon ** 0.75,
  prepare: ({ prior, horizon }, budget) => optimalPolicy(prior, horizon, budget),
  plan(_, { prepared, toldTruth, trials }) {
    const policy = toldTruth ? prepared : playedOver(prepared, trials);
    return {
      policy,
      player: () => new ThresholdPlayer((failures, time) => needOf(policy, failures, policy.horizon - time), true),
      accelerator: onEndlessArms(({ prior }, inPlay) => policySimulator(prior, policy, inPlay)),
      exact: ({ prior }, budget) => (toldTruth ? prepared.failures : policyFailures(prior, policy, budget)),
      exactVariance: ({ prior }, _, budget) => policyVariance(prior, policy, budget),
    };
  },
};
