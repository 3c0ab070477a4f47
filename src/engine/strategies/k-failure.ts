import { kFailureEstimate } from "../analysis/estimates";
import { kFailureTheorem } from "../analysis/theorems";
import { linShiau } from "../rules/citations";
import { runPlan, thresholdPlan } from "./shared-plans";
import { tunedKey } from "../keys";
import { shortHorizon } from "../limits";
import { work, type Strategy } from "./strategy";

export const kFailure: Strategy<{ k: number }> = {
  type: "k-failure",
  help: "Play an arm until it has failed `k` times, then take a fresh one.",
  citation: linShiau,
  estimateFormula: "k / E[min(n, trial of the k-th failure)], times 1 − Mₙ when k = 1",
  autoRule: "k = 1, the best as n grows (Theorem 1)",
  keys: { k: tunedKey("The failures at which an arm is dropped.", { default: 1 }) },
  takes: () => ["late", "unknownHorizon"],
  // 1-failure never settles on an arm, so at long horizons it has many batches of them.
  work: (horizon, { k }) =>
    k === 1 || k === "auto"
      ? Math.min(work.everyArm(horizon), (horizon > shortHorizon ? 100 : 1) * work.scan(horizon))
      : work.everyArm(horizon),
  exactAtAnyHorizon: ({ k }) => k === 1 || k === "auto",
  auto: () => ({ k: 1 }),
  plan: ({ k }) => (k === 1 ? runPlan(Infinity) : thresholdPlan((failures) => (failures >= k ? Infinity : 0))),
  estimate: ({ k }, { prior, horizon }) => kFailureEstimate(prior, horizon, k),
  theorem: (shapes, { horizon }, { k }) => kFailureTheorem(shapes, horizon, k),
};
