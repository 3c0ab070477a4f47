// Late outcomes, breaks and warm starts as their definitions read. It imports nothing of the engine.
import { drawArm, judgeRandom } from "./judge.mjs";

/**
 * The failures of each replicate. The pool is `arms` from the prior or, given `records`, those arms with the posteriors
 * of a beta prior. `playerOf` is given the records, in the pool's order, if the start is warm.
 */
export function judgeUnder(world, playerOf, replicates) {
  const { prior, horizon, records, arms = records.length, delay = 0, batch = 1, breakRate = 0, warmStart } = world;
  const { failureDelay = delay } = world;
  const random = judgeRandom(1);
  return Array.from({ length: replicates }, () => {
    const pool = records
      ?.map((record) => [random(), record])
      .sort(([one], [other]) => one - other)
      .map(([, record]) => record);
    let chances = Array.from({ length: arms }, (_, arm) =>
      drawArm(random, pool ? { ...prior, a: prior.a + pool[arm].successes, b: prior.b + pool[arm].failures } : prior),
    );
    const player = playerOf({ past: warmStart ? pool : undefined, random });
    let [waiting, failures] = [[], 0];
    for (let trial = 1; trial <= horizon; trial++) {
      const arm = player.choose();
      const success = random() < chances[arm];
      if (!success) failures++;
      waiting.push({ arm, success, due: Math.ceil((trial + (success ? delay : failureDelay)) / batch) * batch });
      for (const outcome of waiting) if (outcome.due === trial) player.observe(outcome.arm, outcome.success);
      waiting = waiting.filter(({ due }) => due > trial);
      chances = chances.map((chance) => (random() < breakRate ? drawArm(random, prior) : chance));
    }
    return failures;
  });
}

/** Plays the best mean, with older outcomes fading, so that every condition matters to it. */
export function fadingMeans(arms, past) {
  const records = Array.from({ length: arms }, (_, arm) => ({ successes: 0, failures: 0, ...past?.[arm] }));
  let used = past ? arms : 0;
  return {
    choose() {
      if (used < arms) return used++;
      const means = records.map(({ successes, failures }) => (successes + 1) / (successes + failures + 2));
      return means.indexOf(Math.max(...means));
    },
    observe(arm, success) {
      const { successes, failures } = records[arm];
      records[arm] = { successes: 0.8 * successes + Number(success), failures: 0.8 * failures + Number(!success) };
    },
  };
}

/** Thompson sampling on the outcomes that have come. */
export function sampler(arms, prior, { past, random }) {
  const shapes = Array.from({ length: arms }, (_, arm) => ({
    type: "beta",
    a: prior.a + (past?.[arm].successes ?? 0),
    b: prior.b + (past?.[arm].failures ?? 0),
  }));
  return {
    choose() {
      const draws = shapes.map((each) => drawArm(random, each));
      return draws.indexOf(Math.max(...draws));
    },
    observe: (arm, success) => void shapes[arm][success ? "a" : "b"]++,
  };
}
