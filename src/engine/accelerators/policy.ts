import { policyFailures, policyVariance } from "../analysis/exact/optimal";
import { binomial } from "../random/binomial";
import { geometric } from "../random/geometric";
import { highestNeeds, needOf, type Policy } from "../rules/one-arm/policy";
import type { Plan } from "../strategies/plan";
import { thresholdPlayer, type ThresholdState } from "../strategies/shared-plans";
import { runSampler } from "./scan/runs";

/** A threshold whose need also depends on the trials left. It serves only the horizon that it was made for. */
export function policyPlan(policy: Policy, knownFailures?: number): Plan<ThresholdState> {
  const { horizon, cap } = policy;
  return {
    policy,
    player: (_, state) => thresholdPlayer((failures, time) => needOf(policy, failures, horizon - time), state),
    exact: ({ prior }, budget) => knownFailures ?? policyFailures(prior, policy, budget),
    exactVariance: ({ prior }, _, budget) => policyVariance(prior, policy, budget),
    simulator({ prior }, course) {
      const runs = runSampler(prior);
      const posterior = prior.posterior();
      // Most needs are met by far, or are those of a first failure, and neither kind takes a search.
      const firstNeeds = new Uint16Array(horizon).map((_, left) => needOf(policy, 1, left));
      const highest = highestNeeds(policy);
      return (random) => {
        let total = 0;
        course.arms = 0;
        for (let left = horizon; left > 0;) {
          course.arms++;
          let successes = runs.draw(random, 0);
          let chance = 0;
          left -= successes + 1;
          for (let failures = 1; ; failures++) {
            if (left < 0) return total;
            total++;
            if (successes < (failures === 1 ? firstNeeds[left] : highest[failures - 1])) {
              if (failures === 1 || successes < needOf(policy, failures, left)) break;
            }
            if (failures === 1) chance = posterior.draw(random, successes, 1);
            if (failures === cap) return total + binomial(random, left, chance);
            const run = geometric(random, chance);
            successes += run;
            left -= run + 1;
          }
        }
        return total;
      };
    },
  };
}
