// The failures of an arm with a known chance of failing, for as long as it avoids a fatal streak.
import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";

/** For no more than these, a binomial costs more than drawing each. */
const fewCycles = 24;

/** By squaring, which is several times as quick as `**`. */
export function power(base: number, exponent: number): number {
  let result = 1;
  for (; exponent > 0; exponent >>= 1, base *= base) if (exponent & 1) result *= base;
  return result;
}

/** In cycles that each end in a success. It counts those with a first failure, those of them with a second, and so on. */
export function cycleFailures(random: Random, cycles: number, chance: number, fatal: number): number {
  const fatalChance = power(chance, fatal);
  let failures = 0;
  for (let reach = 1, streak = 1; streak < fatal && cycles > 0; streak++, reach *= chance) {
    const onward = Math.max(0, reach * chance - fatalChance) / (reach - fatalChance);
    cycles = cycles > fewCycles ? binomial(random, cycles, onward) : countHits(random, cycles, onward);
    failures += cycles;
  }
  return failures;
}

function countHits(random: Random, trials: number, chance: number): number {
  let hits = 0;
  for (let trial = 0; trial < trials; trial++) hits += Number(random.happens(chance));
  return hits;
}

/** In so many pulls, given that they hold no fatal streak. */
export function lastingFailures(random: Random, pulls: number, chance: number, fatal: number): number {
  for (;;) {
    const failures = binomial(random, pulls, chance);
    if (hasNoStreak(random, pulls, failures, fatal)) return failures;
  }
}

/**
 * Whether a random order of these outcomes has no fatal streak. The successes leave gaps, and inclusion and exclusion
 * over the gaps that hold one gives bounds from below and above in turn, of which the first few nearly always decide.
 */
function hasNoStreak(random: Random, pulls: number, failures: number, fatal: number): boolean {
  const level = random.uniform();
  const gaps = pulls - failures + 1;
  let bound = 1;
  for (let streaks = 1, term = 1; streaks <= gaps && streaks * fatal <= failures; streaks++) {
    term *= (streaks - 1 - gaps) / streaks;
    for (let i = (streaks - 1) * fatal; i < streaks * fatal; i++) term *= (failures - i) / (pulls - i);
    bound += term;
    if (streaks % 2 === 1 ? level < bound : level > bound) break;
  }
  return level < bound;
}
