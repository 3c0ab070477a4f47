import type { Environment } from "../game/environment";
import type { Recorder } from "../game/player";
import type { World } from "../game/world";
import type { Prior } from "../priors/prior";
import { bestArm } from "../rules/one-arm/within-pool";

/** Picks the tried arm with the best posterior mean under the `believed` prior, and records how good it really is. */
export function recordPick(world: World, environment: Environment, believed: Prior, record: Recorder): void {
  const lastTrial = world.horizon - 1;
  const { successes, failures } = environment.records!;
  const picked = environment.chanceOf(bestArm(successes, failures, believed.posterior()), lastTrial);
  if (world.arms === Infinity) return record("simpleRegret", picked - world.prior.distribution.bestArmRate);
  let best = picked;
  for (let arm = 0; arm < world.arms; arm++) best = Math.min(best, environment.chanceOf(arm, lastTrial));
  record("simpleRegret", picked - best);
  record("pickedBest", Number(picked === best));
}
