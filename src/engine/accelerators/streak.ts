// i–i, arm by arm. Each arm is played to its fatal streak or the horizon in a few binomials.
import type { ReplicateInPlay, Simulator } from "../game/simulator";
import { isAsIfEndless, type World } from "../game/world";
import { logRising } from "../numerics/rising";
import type { Prior } from "../priors/prior";
import { binomial } from "../random/binomial";
import { bernoulliBits, countOnes } from "../random/bits";
import type { Random } from "../random/generator";
import { exponential } from "../random/ziggurat";
import { bestArm } from "../rules/one-arm/within-pool";

/** If the arms run out, the best of them by the `believed` prior is kept. */
export function streakSimulator(world: World, believed: Prior, inPlay: ReplicateInPlay): Simulator {
  const progress = new StreakProgress();
  const posterior = world.prior.posterior();
  const [successes, failures]: number[][] = [[], []];
  return (random) => {
    const pool = isAsIfEndless(world) ? undefined : inPlay.environment(world, random);
    progress.left = world.horizon;
    progress.failures = 0;
    let arm = 0;
    for (; arm < world.arms && progress.left > 0; arm++) {
      const { left, failures: before } = progress;
      playArm(random, progress, pool ? pool.chanceOf(arm) : posterior.draw(random, 0, 0), arm + 1);
      failures[arm] = progress.failures - before;
      successes[arm] = left - progress.left - failures[arm];
    }
    inPlay.arms = arm;
    if (progress.left === 0) return progress.failures;
    const kept = bestArm(successes, failures, believed.posterior());
    return progress.failures + binomial(random, progress.left, pool!.chanceOf(kept));
  };
}

/** An arm that is expected to end within fewer streaks is quicker to play one streak at a time. */
const fewStreaks = 30;
/** One that is expected to end within these, at a short streak, is quicker still to play 32 pulls at a time. */
const fewWords = { streaks: 200, pulls: 96, fatal: 16 };

/** How far a replicate has got. */
export class StreakProgress {
  left = 0;
  failures = 0;

  count(pulls: number, failures: number): void {
    this.left -= pulls;
    this.failures += failures;
  }
}

/**
 * It goes by stretches. The fatal streak comes at once, or else after so many pulls that hold none and then a success.
 * Without the "hold none", these chances are known, and a stretch is short enough that they sum to at most 1. So one
 * place is drawn, and it stands if the pulls before it prove to hold no streak. Otherwise the arm outlasts the stretch.
 */
export function playArm(random: Random, progress: StreakProgress, chance: number, fatal: number): void {
  const atOnce = power(chance, fatal);
  const endsSoon = atOnce * fewWords.streaks > 1 || progress.left <= fewWords.pulls;
  if (endsSoon && fatal <= fewWords.fatal) return playByWords(random, progress, chance, fatal);
  const atEachPlace = atOnce * (1 - chance);
  const streakByStreak = atOnce * fewStreaks > 1;
  for (let rate = 0, streak = 0; ;) {
    for (; streak > 0 || streakByStreak; streak = 0) {
      const most = Math.min(fatal - streak, progress.left);
      const more = drawStreak(random, (rate ||= Math.log(1 / chance)), most);
      if (more === most) return progress.count(more, more);
      progress.count(more + 1, more);
    }
    const { left } = progress;
    const level = random.uniform() - atOnce;
    if (level < 0 && fatal <= left) return progress.count(fatal, fatal);
    const pulls = (left - fatal) * atEachPlace <= 1 - atOnce ? left : fatal + Math.floor((1 - atOnce) / atEachPlace);
    if (level >= 0 && level < (pulls - fatal) * atEachPlace) {
      const before = Math.floor(level / atEachPlace);
      const failures = failuresIfLasting(random, before, chance, fatal);
      if (failures >= 0) return progress.count(before + 1 + fatal, failures + fatal);
    }

    let failures = -1;
    if (pulls === left) {
      while (failures < 0) failures = failuresIfLasting(random, pulls, chance, fatal);
      return progress.count(pulls, failures);
    }
    // The next stretch needs the streak that this one ends in.
    while (failures < 0) {
      streak = drawStreak(random, (rate ||= Math.log(1 / chance)), fatal);
      if (streak < fatal) failures = failuresIfLasting(random, pulls - streak - 1, chance, fatal);
    }
    progress.count(pulls, failures + streak);
  }
}

/** Each bit of a word is a pull, from the lowest up, and is set if that pull fails. */
function playByWords(random: Random, progress: StreakProgress, chance: number, fatal: number): void {
  for (let earlier = 0, streakEnds = 0; streakEnds === 0 && progress.left > 0;) {
    const failed = bernoulliBits(random, chance);
    streakEnds = failed;
    for (let back = 1; back < fatal; back++) streakEnds &= (failed << back) | (earlier >>> (32 - back));
    const pulls = Math.min(progress.left, streakEnds === 0 ? 32 : 32 - Math.clz32(streakEnds & -streakEnds));
    progress.count(pulls, countOnes(failed << (32 - pulls)));
    earlier = failed;
  }
}

/** By squaring, which is several times as quick as `**`. */
function power(base: number, exponent: number): number {
  let result = 1;
  for (; exponent > 0; exponent >>= 1, base *= base) if (exponent & 1) result *= base;
  return result;
}

/** Failures in a row, up to `most`. `rate` is −ln of their chance. */
const drawStreak = (random: Random, rate: number, most: number): number =>
  Math.min(most, Math.floor(exponential(random) / rate));

/**
 * The failures in so many pulls, or −1 if they hold a fatal streak. The successes leave gaps, and inclusion and exclusion
 * over the gaps that hold one gives bounds from below and above in turn, of which the first few nearly always decide.
 */
function failuresIfLasting(random: Random, pulls: number, chance: number, fatal: number): number {
  const failures = binomial(random, pulls, chance);
  const level = random.coarse();
  const gaps = pulls - failures + 1;
  let bound = 1;
  for (let streaks = 1, term = 1; streaks <= gaps && streaks * fatal <= failures; streaks++) {
    const taken = streaks * fatal;
    term *= ((streaks - 1 - gaps) / streaks) * risingRatio(failures - taken + 1, pulls - taken + 1, fatal);
    bound += term;
    if (streaks % 2 === 1 ? level < bound : level > bound) break;
  }
  return level < bound ? failures : -1;
}

/** x(x + 1)… over y(y + 1)…, with `count` factors each. Up to 30 of them cannot overflow at any horizon. */
function risingRatio(x: number, y: number, count: number): number {
  if (count > 30) return Math.exp(logRising(x, count) - logRising(y, count));
  let top = 1;
  let bottom = 1;
  for (let i = 0; i < count; i++) {
    top *= x + i;
    bottom *= y + i;
  }
  return top / bottom;
}
