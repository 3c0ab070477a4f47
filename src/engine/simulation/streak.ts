import type { Simulator } from "../plans/plan";
import type { Prior } from "../priors/prior";
import type { Course } from "./course";
import { playArm, StreakProgress } from "./streak-arm";
import {
  failuresBefore,
  freePullsOf,
  longestTabledStreak,
  pullsBefore,
  pullsOf,
  shortFates,
  streakOpeningsOf,
} from "./streak-opening";

export function streakSimulator(prior: Prior, horizon: number, course: Course): Simulator {
  const posterior = prior.posterior();
  const openings = streakOpeningsOf(prior);
  const progress = new StreakProgress();
  return (random) => {
    let left = horizon;
    let failures = 0;
    let fatal = 0;
    while (left > 0) {
      // The record of the arm in play, and the streak that it is on.
      let pulls = 0;
      let failed = 0;
      let streak = 0;
      if (++fatal <= longestTabledStreak) {
        const opening = openings.under(fatal);
        const fate = opening.fates.draw(random);
        const short = fate < shortFates;
        if (short && pullsBefore[fate] + fatal <= left) {
          left -= pullsBefore[fate] + fatal;
          failures += failuresBefore[fate] + fatal;
          continue;
        }
        let free = freePullsOf(fate);
        pulls = pullsOf(free, fatal);
        // All that matters of a fate past the horizon is that the arm gets there.
        if (short || pulls > left) free = pulls = left | 0;
        failed = opening.paths.drawFailures(random, free, pulls);
        left -= pulls;
        failures += failed;
        streak = pulls - free - 1;
        if (streak === fatal || left === 0) continue;
      }
      progress.left = left;
      progress.failures = failures;
      playArm(random, progress, posterior.draw(random, pulls - failed, failed), fatal, streak);
      ({ left, failures } = progress);
    }
    course.arms = fatal;
    return failures;
  };
}
