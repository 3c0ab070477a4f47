import type { ReplicateInPlay, Simulator } from "../../game/simulator";
import type { Prior } from "../../priors/prior";
import { beta } from "../../random/beta";
import { binomial } from "../../random/binomial";
import type { Need } from "../../rules/one-arm/threshold";
import { EarlyDrops } from "./early-drops";
import { FatalFailures } from "./fatal-failure";
import { Opening, openingPulls } from "./opening";

export function thresholdSimulator(prior: Prior, horizon: number, need: Need, inPlay: ReplicateInPlay): Simulator {
  const opening = new Opening(prior, need, Math.min(horizon, openingPulls));
  const drops = new EarlyDrops(opening);
  const posterior = prior.posterior();
  const fatalFailures = new FatalFailures(need, horizon);

  return (random) => {
    let total = 0;
    let left = horizon;
    inPlay.arms = inPlay.keptFailures = 0;
    while (left > 0) {
      if (left >= drops.leastTrials) {
        const stopped = drops.draw(random, left);
        inPlay.arms += drops.arms;
        total += drops.failures;
        left -= drops.pulls;
        if (!stopped || left === 0) continue;
      } else {
        const fate = opening.fates.draw(random);
        if (opening.pulls[fate] <= Math.min(left, opening.length)) {
          inPlay.arms++;
          total += opening.failures[fate];
          left -= opening.pulls[fate];
          continue;
        }
      }

      inPlay.arms++;
      const reach = Math.min(left, opening.length);
      let failures = opening.survivorFailures(random, reach);
      let successes = reach - failures;
      left -= reach;
      // Draw all the failures that this arm would have if kept to the end. They lie at random among the trials left,
      // so it is enough to place each one that could be fatal.
      let coming = left > 0 ? posterior.drawFailures(random, successes, failures, left) : 0;
      for (;;) {
        const step = fatalFailures.earliest(successes, failures) - failures;
        if (step <= 0) break;
        if (step > coming) return total + (inPlay.keptFailures = failures + coming);
        const gained = binomial(random, left - coming, beta(random, step, coming - step + 1));
        successes += gained;
        failures += step;
        coming -= step;
        left -= gained + step;
      }
      total += failures;
    }
    return total;
  };
}
