import { binomial } from "../random/binomial";
import type { Plan } from "./plan";

/** Each arm in turn, whatever happens. */
export function cyclePlan(horizon: number, arms: number): Plan {
  return {
    player() {
      let time = 0;
      return { choose: () => time % arms, observe: () => void time++ };
    },
    simulator(prior) {
      const meanRate = prior.posterior().failureChance(0, 0);
      return (random) => binomial(random, horizon, meanRate);
    },
    exact: (prior) => horizon * prior.posterior().failureChance(0, 0),
  };
}
