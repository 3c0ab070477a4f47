import type { ReplicateInPlay, Simulator } from "../game/simulator";
import type { Prior } from "../priors/prior";
import { binomial } from "../random/binomial";
import { geometric } from "../random/geometric";
import { highestNeeds, needOf, type Policy } from "../rules/one-arm/policy";
import { runSampler } from "./scan/runs";

/** A threshold whose need also depends on the trials left, played from one failure to the next. */
export function policySimulator(prior: Prior, policy: Policy, inPlay: ReplicateInPlay): Simulator {
  const { horizon, cap } = policy;
  const runs = runSampler(prior);
  const posterior = prior.posterior();
  // Most needs are met by far, or are those of a first failure, and neither kind takes a search.
  const firstNeeds = new Uint16Array(horizon).map((_, left) => needOf(policy, 1, left));
  const highest = highestNeeds(policy);
  return (random) => {
    let total = 0;
    inPlay.arms = 0;
    for (let left = horizon; left > 0;) {
      inPlay.arms++;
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
}
