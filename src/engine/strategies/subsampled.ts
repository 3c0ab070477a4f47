import type { KeyValue } from "../game/job";
import { maxSteppedHorizon } from "../limits";
import { roundUp } from "../numerics/rounding";
import { effort } from "./plan";
import { everyCondition, tunedKey, type Strategy } from "./strategy";

export interface Subsample {
  subsample: number;
}

/** About how many arms there will be, also before tuning. */
export const armsOf = (horizon: number, { subsample }: Record<string, KeyValue>): number =>
  Math.min(horizon, typeof subsample === "number" ? subsample : Math.sqrt(horizon));

/** What the strategies share that take some fresh arms and run a finite-armed algorithm on them. */
export const subsampled: Omit<Strategy<Subsample, never>, "type" | "help" | "citation" | "plan"> = {
  autoRule: "⌈√n⌉, after Bayati et al. (2020)",
  keys: { subsample: tunedKey("The arms to choose among. At most n, and at most the pool.", { named: ["auto"] }) },
  takes: everyCondition,
  longestHorizon: maxSteppedHorizon,
  effort: effort.heap,
  auto: ({ horizon }) => ({ subsample: roundUp(Math.sqrt(horizon)) }),
  mostArms: ({ subsample }) => subsample,
  ceilings: ({ horizon, arms }) => ({ subsample: Math.min(horizon, arms) }),
};
