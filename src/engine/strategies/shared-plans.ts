import { scanSimulator } from "../accelerators/scan/simulator";
import { thresholdSimulator } from "../accelerators/threshold/simulator";
import { nonRecallingRunFailures } from "../analysis/exact/non-recalling-run";
import { nonRecallingRunVariance } from "../analysis/exact/non-recalling-run-variance";
import { thresholdFailures } from "../analysis/exact/threshold";
import { thresholdVariance } from "../analysis/exact/threshold-variance";
import type { Player, Stay } from "../game/player";
import { shortHorizon } from "../limits";
import { firstWhere } from "../numerics/search";
import type { Need } from "../rules/one-arm/threshold";
import type { Plan } from "./plan";

export interface ThresholdState {
  time: number;
  /** The arm in play, and its record. */
  arm: number;
  successes: number;
  failures: number;
}

export function thresholdPlan(need: Need): Plan<ThresholdState> {
  return {
    player(_, state) {
      const player = thresholdPlayer(need, state);
      return { ...player, stay: stayUnder(need, player.state) };
    },
    simulator({ prior, horizon }, course) {
      const decidedAtFirstFailure = firstWhere(2, horizon, (failures) => need(failures) > need(1)) > horizon;
      return decidedAtFirstFailure
        ? scanSimulator(prior, horizon, { run: need(1) }, course)
        : thresholdSimulator(prior, horizon, need, course);
    },
    exact: ({ prior, horizon }, budget) => thresholdFailures(prior, horizon, need, budget),
    exactVariance: ({ prior, horizon }, mean, budget) => thresholdVariance(prior, horizon, need, mean, budget),
  };
}

/** An arm is safe for as many failures as its successes already cover. That is found to within a half, by doubling. */
function stayUnder(need: Need, state: ThresholdState): Stay {
  return {
    patience() {
      const { successes, failures } = state;
      // A young arm is quicker to play pull by pull.
      if (successes + failures < 8) return 0;
      let more = 1;
      while (failures + more <= state.time && need(failures + more) <= successes) more *= 2;
      return (more >> 1) + 1;
    },
    observeMany(_, trials, successes) {
      state.time += trials;
      state.successes += successes;
      state.failures += trials - successes;
      if (successes === trials || state.successes >= need(state.failures)) return;
      state.arm++;
      state.successes = state.failures = 0;
    },
  };
}

/** The threshold that keeps only an arm that starts with m successes. Its rate is exact at any horizon. */
export function runPlan(m: number): Plan<ThresholdState> {
  const plan = thresholdPlan(() => m);
  return {
    ...plan,
    commitsAfter: m < Infinity ? 0 : undefined,
    exact: (world, budget) =>
      world.horizon > shortHorizon
        ? nonRecallingRunFailures(world.prior, world.horizon, m, budget)
        : plan.exact!(world, budget),
    exactVariance: (world, mean, budget) =>
      world.horizon > shortHorizon
        ? nonRecallingRunVariance(world.prior, world.horizon, m, mean, budget)
        : plan.exactVariance!(world, mean, budget),
  };
}

/** `need` is also told how many trials have been made. */
export function thresholdPlayer(
  need: (failures: number, time: number) => number,
  state: ThresholdState = { time: 0, arm: 0, successes: 0, failures: 0 },
): Player<ThresholdState> {
  return {
    state,
    choose: () => state.arm,
    keptFailures: () => state.failures,
    observe(_, success) {
      state.time++;
      if (success) state.successes++;
      else if (state.successes < need(++state.failures, state.time)) {
        state.arm++;
        state.successes = state.failures = 0;
      }
    },
  };
}
