import { playArm, StreakProgress } from "../accelerators/streak";
import type { Course } from "../game/simulator";
import type { Posterior } from "../priors/posterior";
import type { Prior } from "../priors/prior";
import type { Random } from "../random/generator";
import type { Simulator } from "../strategies/plan";
import { FirstStreaks } from "./first-streaks";
import {
  failuresBefore,
  freePullsOf,
  pullsBefore,
  shortFates,
  streakOpeningsOf,
  type StreakOpening,
} from "./streak-opening";

const largestGroup = 512;

export function streakSimulator(prior: Prior, horizon: number, course: Course): Simulator {
  const group = new StreakGroup(prior, horizon);
  let next = 0,
    size = 0;
  return (random) => {
    if (next === size) {
      next = 0;
      size = Math.min(course.coming, largestGroup);
      group.play(random, size);
    }
    course.arms = group.arms[next];
    return group.failures[next++];
  };
}

/** By replicate, the trials left. */
const lefts = new Float64Array(largestGroup);
/** The replicates that have any. */
const playing = new Int32Array(largestGroup);
/** Those whose arm in play needs more than one draw, with its fate. */
const unsettled = new Int32Array(largestGroup);
const unsettledFates = new Int32Array(largestGroup);
const progress = new StreakProgress();

/**
 * Independent replicates, played side by side: all their first arms, then all their second ones, and so on. One arm's
 * tables then stay in the processor's cache, and the commonest step needs no branch.
 */
class StreakGroup {
  readonly failures = new Float64Array(largestGroup);
  readonly arms = new Int32Array(largestGroup);
  private readonly posterior: Posterior;
  private readonly openings: StreakOpening[];
  private readonly firstStreaks: FirstStreaks;

  constructor(
    prior: Prior,
    private readonly horizon: number,
  ) {
    this.posterior = prior.posterior();
    this.openings = streakOpeningsOf(prior, horizon);
    this.firstStreaks = new FirstStreaks(this.posterior);
  }

  play(random: Random, size: number): void {
    lefts.fill(this.horizon, 0, size);
    this.failures.fill(0, 0, size);
    for (let i = 0; i < size; i++) playing[i] = i;
    for (let fatal = 1, count = size; count > 0; count = this.keepPlaying(count, fatal++)) {
      if (fatal > this.openings.length) this.playUntabled(random, fatal, count);
      else this.settle(random, fatal, this.drawFates(random, fatal, count));
    }
  }

  /** Returns how many are left unsettled. */
  private drawFates(random: Random, fatal: number, count: number): number {
    const { failures } = this;
    const { fates } = this.openings[fatal - 1];
    let waiting = 0;
    for (let i = 0; i < count; i++) {
      const replicate = playing[i];
      const fate = fates.draw(random);
      const pulls = pullsBefore[fate] + fatal;
      const settled = Number(fate < shortFates) & Number(pulls <= lefts[replicate]);
      lefts[replicate] -= -settled & pulls;
      failures[replicate] += -settled & (failuresBefore[fate] + fatal);
      unsettled[waiting] = replicate;
      unsettledFates[waiting] = fate;
      waiting += 1 - settled;
    }
    return waiting;
  }

  private settle(random: Random, fatal: number, count: number): void {
    const opening = this.openings[fatal - 1];
    for (let i = 0; i < count; i++) {
      const replicate = unsettled[i];
      const fate = unsettledFates[i];
      const left = lefts[replicate];
      let free = freePullsOf(fate);
      let pulls = opening.pullsOf(free);
      // All that matters of a fate past the horizon is that the arm gets there.
      if (fate < shortFates || pulls > left) free = pulls = left | 0;
      const streak = pulls - free - 1;
      const goesOn = streak < fatal && pulls < left;
      const failed = goesOn
        ? opening.outlastingFailures(random, streak)
        : opening.paths.drawFailures(random, free, pulls);
      this.count(replicate, pulls, failed);
      if (goesOn) this.playOn(random, replicate, this.posterior.draw(random, pulls - failed, failed), fatal, streak);
    }
  }

  private playUntabled(random: Random, fatal: number, count: number): void {
    for (let i = 0; i < count; i++) {
      const replicate = playing[i];
      const most = Math.min(fatal, lefts[replicate]) | 0;
      const failed = this.firstStreaks.draw(random, most);
      this.count(replicate, failed < most ? failed + 1 : most, failed);
      if (failed < most) this.playOn(random, replicate, this.posterior.draw(random, 1, failed), fatal, 0);
    }
  }

  private playOn(random: Random, replicate: number, chance: number, fatal: number, streak: number): void {
    progress.left = lefts[replicate];
    progress.failures = this.failures[replicate];
    playArm(random, progress, chance, fatal, streak);
    lefts[replicate] = progress.left;
    this.failures[replicate] = progress.failures;
  }

  private count(replicate: number, pulls: number, failures: number): void {
    lefts[replicate] -= pulls;
    this.failures[replicate] += failures;
  }

  /** Returns how many still have trials left, after this many arms. */
  private keepPlaying(count: number, arms: number): number {
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const replicate = playing[i];
      this.arms[replicate] = arms;
      playing[kept] = replicate;
      kept += Number(lefts[replicate] > 0);
    }
    return kept;
  }
}
