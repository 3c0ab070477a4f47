import { streakFailures } from "../analysis/exact/streak";
import { isAsIfEndless } from "../game/world";
import type { Prior } from "../priors/prior";
import { streakSimulator } from "../simulation/streak";
import { streakPoolSimulator } from "../simulation/streak-pool";
import type { Plan } from "../strategies/plan";

/** The i-th arm is played until it fails i times in a row. */
export const streakPlan = (believed: Prior): Plan<{ arm: number; streak: number }> => ({
  player: (_, state = { arm: 0, streak: 0 }) => ({
    state,
    choose: () => state.arm,
    observe(arm, success) {
      state.streak = success ? 0 : state.streak + 1;
      if (state.streak > arm) [state.arm, state.streak] = [arm + 1, 0];
    },
  }),
  simulator: (world, course) =>
    isAsIfEndless(world)
      ? streakSimulator(world.prior, world.horizon, course)
      : streakPoolSimulator(world, believed, course),
  simulatesPools: true,
  exact: ({ prior, horizon }, budget) => streakFailures(prior, horizon, budget),
});
