import { streakFailures } from "../exact/streak";
import { streakSimulator } from "../simulation/streak";
import type { Plan } from "./plan";

/** The i-th arm is played until it fails i times in a row. */
export function streakPlan(horizon: number): Plan {
  return {
    player() {
      let [arm, streak] = [0, 0];
      return {
        choose: () => arm,
        observe(success) {
          streak = success ? 0 : streak + 1;
          if (streak > arm) [arm, streak] = [arm + 1, 0];
        },
      };
    },
    simulator: (prior) => streakSimulator(prior, horizon),
    exact: (prior, budget) => streakFailures(prior, horizon, budget),
  };
}
