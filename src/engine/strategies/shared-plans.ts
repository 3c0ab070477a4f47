// The two kinds of plan that most of the papers' strategies are.
import { scanSimulator } from "../accelerators/scan/simulator";
import { thresholdSimulator } from "../accelerators/threshold/simulator";
import { nonRecallingRunFailures } from "../analysis/exact/non-recalling-run";
import { nonRecallingRunVariance } from "../analysis/exact/non-recalling-run-variance";
import { thresholdFailures } from "../analysis/exact/threshold";
import { thresholdVariance } from "../analysis/exact/threshold-variance";
import type { ReplicateInPlay, Simulator } from "../game/simulator";
import { isAsIfEndless, type World } from "../game/world";
import { shortHorizon } from "../limits";
import { firstWhere } from "../numerics/search";
import { scanPlayer, type ScanLimits } from "../rules/one-arm/scan";
import { ThresholdPlayer, type Need } from "../rules/one-arm/threshold";
import type { Plan } from "./plan";

/** An accelerator that draws no arm's chance until it must, and so serves only endless arms. */
export const onEndlessArms =
  (simulator: (world: World, inPlay: ReplicateInPlay) => Simulator | false): Plan["accelerator"] =>
  (world, inPlay) =>
    isAsIfEndless(world) && simulator(world, inPlay);

export function scanPlan(limits: ScanLimits, exact: Pick<Plan, "exact" | "exactVariance">): Plan {
  return {
    player: () => scanPlayer(limits),
    commitsAfter: 0,
    accelerator: onEndlessArms(({ prior, horizon }, inPlay) => scanSimulator(prior, horizon, limits, inPlay)),
    ...exact,
  };
}

export function thresholdPlan(need: Need): Plan {
  return {
    player: () => new ThresholdPlayer(need),
    accelerator: onEndlessArms(({ prior, horizon }, inPlay) => {
      const decidedAtFirstFailure = firstWhere(2, horizon, (failures) => need(failures) > need(1)) > horizon;
      return decidedAtFirstFailure
        ? scanSimulator(prior, horizon, { run: need(1) }, inPlay)
        : thresholdSimulator(prior, horizon, need, inPlay);
    }),
    exact: ({ prior, horizon }, budget) => thresholdFailures(prior, horizon, need, budget),
    exactVariance: ({ prior, horizon }, mean, budget) => thresholdVariance(prior, horizon, need, mean, budget),
  };
}

/** The threshold that keeps only an arm that starts with m successes. Its rate is exact at any horizon. */
export function runPlan(m: number): Plan {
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
