import { streakSimulator } from "../accelerators/streak";
import { streakFailures } from "../analysis/exact/streak";
import type { Player } from "../game/player";
import type { Strategy } from "./strategy";

function streakPlayer(): Player {
  let arm = 0;
  let streak = 0;
  return {
    choose: () => arm,
    observe(_, success) {
      streak = success ? 0 : streak + 1;
      if (streak > arm) [arm, streak] = [arm + 1, 0];
    },
  };
}

export const iI: Strategy = {
  type: "i-i",
  help: "Play the i-th arm until it fails i times in a row. It needs no prior and no horizon.",
  citation:
    "Herschkorn, Peköz and Ross (1995), *Policies without memory for the infinite-armed Bernoulli bandit under the average-reward criterion*",
  keys: {},
  takes: () => ["late", "unknownHorizon"],
  work: (horizon) => 200 + 30 * Math.sqrt(horizon),
  plan: (_, { prior }) => ({
    player: streakPlayer,
    accelerator: (world, inPlay) => streakSimulator(world, prior, inPlay),
    exact: (world, budget) => streakFailures(world.prior, world.horizon, budget),
  }),
};
