import { binomial } from "../random/binomial";
import type { Plan } from "./plan";

/** Each arm in turn, whatever happens. */
export function cyclePlan(arms: number): Plan<{ time: number }> {
  return {
    player: (_, state = { time: 0 }) => ({ state, choose: () => state.time % arms, observe: () => void state.time++ }),
    simulator({ prior, horizon }, course) {
      course.arms = Math.min(arms, horizon);
      const meanRate = prior.posterior().failureChance(0, 0);
      return (random) => binomial(random, horizon, meanRate);
    },
    exact: ({ prior, horizon }) => horizon * prior.posterior().failureChance(0, 0),
    exactVariance: ({ horizon }, mean) => mean * (1 - mean / horizon),
  };
}
