import { firstWhere } from "../numerics/search";
import type { Simulator } from "../plans/plan";
import type { Need } from "../need";
import type { Prior } from "../priors/prior";
import { beta } from "../random/beta";
import { binomial } from "../random/binomial";
import type { Course } from "./course";
import { Opening, openingPulls } from "./opening";

export function thresholdSimulator(prior: Prior, horizon: number, need: Need, course: Course): Simulator {
  const opening = new Opening(prior, need, Math.min(horizon, openingPulls));
  const posterior = prior.posterior();

  /** The failure at which an arm with these successes would be dropped, if it had no more. */
  const findFatal = (successes: number, from: number, to: number): number =>
    firstWhere(from, to, (f) => need(f) > successes);
  const fatalAt = new Float64Array(Math.min(horizon, 8192));
  const fatalFailure = (successes: number, from: number, to: number): number =>
    successes < fatalAt.length
      ? (fatalAt[successes] ||= findFatal(successes, from, horizon))
      : findFatal(successes, from, to);

  return (random) => {
    let total = 0;
    let left = horizon;
    course.arms = course.keptFailures = 0;
    while (left > 0) {
      course.arms++;
      const fate = opening.fates.draw(random);
      const reach = Math.min(left, opening.length);
      if (opening.pulls[fate] <= reach) {
        total += opening.failures[fate];
        left -= opening.pulls[fate];
        continue;
      }

      let failures = opening.survivorFailures(random, reach);
      let successes = reach - failures;
      left -= reach;
      // Draw all the failures that this arm would have if kept to the end. They lie at random among the trials left,
      // so it is enough to place each one that could be fatal.
      let coming = left > 0 ? posterior.drawFailures(random, successes, failures, left) : 0;
      do {
        const step = fatalFailure(successes, failures + 1, failures + coming) - failures;
        if (step > coming) return total + (course.keptFailures = failures + coming);
        const gained = binomial(random, left - coming, beta(random, step, coming - step + 1));
        successes += gained;
        failures += step;
        coming -= step;
        left -= gained + step;
      } while (successes >= need(failures));
      total += failures;
    }
    return total;
  };
}
