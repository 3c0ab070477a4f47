import type { Simulator } from "../plans/plan";
import type { Prior } from "../priors/prior";
import { binomial } from "../random/binomial";
import { bernoulliBits, countOnes } from "../random/bits";
import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import { streakOpenings } from "./streak-opening";

const trailingZeros = (bits: number): number => 32 - Math.clz32(~bits & (bits - 1));

export function streakSimulator(prior: Prior, horizon: number): Simulator {
  const posterior = prior.posterior();
  const openings = streakOpenings(prior);
  let left = 0;
  let failures = 0;

  /**
   * Plays many cycles at once, each a streak of failures too short to be fatal and then a success.
   * Returns whether the fatal streak came.
   */
  function playCycles(random: Random, chance: number, fatal: number): boolean {
    let fatalChance = chance;
    for (let i = 1; i < fatal; i++) fatalChance *= chance;
    // With fewer trials than this to go on an arm, bits are quicker.
    const fewTrials = 256 + 30 * fatal * fatal;
    while (left > fewTrials && fatalChance * fewTrials < 1) {
      const beforeFatal = geometric(random, fatalChance);
      const sureToFit = Math.floor(left / fatal);
      let cycles = Math.min(beforeFatal, sureToFit);
      left -= cycles;
      for (let reach = 1, streak = 1; streak < fatal && cycles > 0; streak++, reach *= chance) {
        cycles = binomial(random, cycles, Math.max(0, reach * chance - fatalChance) / (reach - fatalChance));
        failures += cycles;
        left -= cycles;
      }
      if (beforeFatal < sureToFit) {
        failures += fatal;
        left -= fatal;
        return true;
      }
      if (sureToFit === 0) break;
    }
    return false;
  }

  /** Plays 32 trials at a time, the earliest in the lowest bit, until the fatal streak or the horizon. */
  function playBits(random: Random, chance: number, fatal: number): void {
    for (let streak = 0, dropped = false; left > 0 && !dropped;) {
      const bits = bernoulliBits(random, chance);
      let starts = fatal <= 32 ? bits : 0;
      for (let i = 1; i < fatal && i < 32; i++) starts &= starts >>> 1;
      const end = streak + trailingZeros(~bits) >= fatal ? fatal - streak : trailingZeros(starts) + fatal;
      const pulls = Math.min(end, 32, left);
      failures += countOnes(bits << (32 - pulls));
      left -= pulls;
      dropped = end <= 32;
      streak = bits === -1 ? streak + 32 : Math.clz32(~bits);
    }
  }

  return (random) => {
    left = horizon;
    failures = 0;
    for (let fatal = 1; left > 0; fatal++) {
      const opening = openings(fatal);
      let pulled = 0;
      let failed = 0;
      if (opening) {
        const fate = opening.fates.draw(random);
        pulled = opening.pulls[fate];
        if (pulled > left) return failures + opening.unfinishedFailures(random, left);
        failed = opening.failures[fate];
        failures += failed;
        left -= pulled;
        if (opening.dropped[fate]) continue;
      }
      const chance = posterior.draw(random, pulled - failed, failed);
      if (!playCycles(random, chance, fatal)) playBits(random, chance, fatal);
    }
    return failures;
  };
}
