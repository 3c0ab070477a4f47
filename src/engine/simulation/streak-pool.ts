import { playArm, StreakProgress } from "../accelerators/streak";
import type { Course } from "../game/simulator";
import type { World } from "../game/world";
import type { Prior } from "../priors/prior";
import { binomial } from "../random/binomial";
import { bestArm } from "../rules/one-arm/within-pool";
import type { Simulator } from "../strategies/plan";

/** i–i on arms that are dealt. If they run out, the best of them by the `believed` prior is kept. */
export function streakPoolSimulator(world: World, believed: Prior, course: Course): Simulator {
  const progress = new StreakProgress();
  return (random) => {
    const dealt = course.deal(world, random);
    const [chances, successes, failures]: number[][] = [[], [], []];
    progress.left = world.horizon;
    progress.failures = 0;
    for (let arm = 0; arm < world.arms && progress.left > 0; arm++) {
      const before = { ...progress };
      playArm(random, progress, (chances[arm] = dealt.chanceOf(arm)), arm + 1, 0);
      failures[arm] = progress.failures - before.failures;
      successes[arm] = before.left - progress.left - failures[arm];
    }
    course.arms = chances.length;
    if (progress.left === 0) return progress.failures;
    const kept = bestArm({ successes, failures }, believed.posterior());
    return progress.failures + binomial(random, progress.left, chances[kept]);
  };
}
