import { thresholdFailures } from "../exact/threshold";
import { memoise } from "../numerics/memoise";
import { firstWhere } from "../numerics/search";
import { scanSimulator } from "../simulation/scan";
import { thresholdSimulator } from "../simulation/threshold";
import type { Plan } from "./plan";
import type { Player } from "./player";

/**
 * At its f-th failure, an arm with fewer successes than this is dropped for good. Whole or infinite, and never
 * falling as f grows: an arm that has met one need has met every lower one.
 */
export type Need = (failures: number) => number;

export function thresholdPlan(horizon: number, need: Need): Plan {
  return {
    player: () => thresholdPlayer(horizon, need),
    simulator(prior) {
      const decidedAtFirstFailure = firstWhere(2, horizon, (failures) => need(failures) > need(1)) > horizon;
      return decidedAtFirstFailure
        ? scanSimulator(prior, horizon, { run: need(1) })
        : thresholdSimulator(prior, horizon, need);
    },
    exact: (prior, budget) => thresholdFailures(prior, horizon, need, budget),
  };
}

/** The need that asks for the fewest successes that pass a test. More successes must never fail it. */
export function needToPass(horizon: number, passes: (successes: number, failures: number) => boolean): Need {
  return memoise((failures) => firstWhere(0, horizon, (successes) => passes(successes, failures)));
}

export function thresholdPlayer(horizon: number, need: (failures: number, trialsLeft: number) => number): Player {
  let [arm, successes, failures, trialsLeft] = [0, 0, 0, horizon];
  return {
    choose: () => arm,
    observe(success) {
      trialsLeft--;
      if (success) successes++;
      else if (successes < need(++failures, trialsLeft)) {
        arm++;
        successes = failures = 0;
      }
    },
  };
}
