import type { Simulator } from "../plans/plan";
import type { Prior } from "../priors/prior";
import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import type { Course } from "./course";
import { cycleFailures, lastingFailures, power } from "./streak-failures";
import { streakOpenings } from "./streak-opening";

/** With more fatal streaks than this to be expected, `lastingFailures` could need very many tries. */
const mostStreaks = 6;

export function streakSimulator(prior: Prior, horizon: number, course: Course): Simulator {
  const posterior = prior.posterior();
  const openings = streakOpenings(prior);
  let left = 0;
  let failures = 0;

  /** Plays an arm until its fatal streak or the horizon, in cycles: each a shorter streak, and then a success. */
  function playCycles(random: Random, chance: number, fatal: number): void {
    const fatalChance = power(chance, fatal);
    // While the arm is unlikely to last, it plays only cycles that are sure to fit.
    while (left >= fatal && fatalChance * left > mostStreaks) {
      const beforeFatal = geometric(random, fatalChance);
      const sureToFit = Math.floor(left / fatal);
      const cycles = Math.min(beforeFatal, sureToFit);
      count(cycles, cycleFailures(random, cycles, chance, fatal));
      if (beforeFatal < sureToFit) return count(0, fatal);
    }
    const cycles = geometric(random, fatalChance);
    const lost = cycles + fatal > left ? Infinity : cycleFailures(random, cycles, chance, fatal) + fatal;
    if (cycles + lost <= left) return count(cycles, lost);
    const failed = lastingFailures(random, left, chance, fatal);
    count(left - failed, failed);
  }

  function count(successes: number, failed: number): void {
    failures += failed;
    left -= successes + failed;
  }

  return (random) => {
    left = horizon;
    failures = 0;
    for (let fatal = 1; left > 0; fatal++) {
      course.arms = fatal;
      const opening = openings(fatal);
      let pulled = 0;
      let failed = 0;
      if (opening) {
        const fate = opening.fates.draw(random);
        pulled = opening.pulls[fate];
        if (pulled > left) return failures + opening.unfinishedFailures(random, left);
        failed = opening.failures[fate];
        count(pulled - failed, failed);
        if (opening.dropped[fate] || left === 0) continue;
      }
      playCycles(random, posterior.draw(random, pulled - failed, failed), fatal);
    }
    return failures;
  };
}
