import { isAsIfEndless } from "../game/world";
import { binomial } from "../random/binomial";
import type { Plan } from "../strategies/plan";

/** Each arm in turn, whatever happens. */
export function cyclePlan(arms: number): Plan<{ time: number }> {
  return {
    player: (_, state = { time: 0 }) => ({ state, choose: () => state.time % arms, observe: () => void state.time++ }),
    simulator(world, course) {
      const { prior, horizon } = world;
      const used = (course.arms = Math.min(arms, horizon));
      const meanRate = prior.posterior().failureChance(0, 0);
      if (isAsIfEndless(world)) return (random) => binomial(random, horizon, meanRate);
      return (random) => {
        const { chanceOf } = course.deal(world, random);
        let failures = 0;
        for (let arm = 0; arm < used; arm++)
          failures += binomial(random, Math.ceil((horizon - arm) / arms), chanceOf(arm));
        return failures;
      };
    },
    simulatesPools: true,
    exact: ({ prior, horizon }) => horizon * prior.posterior().failureChance(0, 0),
    exactVariance: ({ horizon }, mean) => mean * (1 - mean / horizon),
  };
}
