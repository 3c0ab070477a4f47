import { nonRecallingEstimate, nonRecallingMinimiser } from "../analysis/estimates";
import { nonRecallingTheorem } from "../analysis/theorems";
import { berry } from "../rules/citations";
import { runPlan } from "./shared-plans";
import { tunedKey } from "../keys";
import { work, type Strategy } from "./strategy";

export const nonRecallingMRun: Strategy<{ m: number }> = {
  type: "non-recalling-m-run",
  help: "Play each fresh arm until it fails, and keep the first to succeed `m` times in a row.",
  citation: berry,
  estimateFormula: "(A + (n − A·(M₁ + … + Mₘ))·(1 − Mₘ₊₁/Mₘ)) / n, where A = 1/Mₘ − 1",
  autoRule: "uₙ, the m with the least estimate",
  keys: { m: tunedKey("The run that an arm is kept for.", { named: ["auto", "asymptotic", "best"] }) },
  takes: () => ["late", "unknownHorizon"],
  work: work.scan,
  exactAtAnyHorizon: () => true,
  auto: ({ prior, horizon }) => ({ m: nonRecallingMinimiser(prior, horizon) }),
  plan: ({ m }) => runPlan(m),
  estimate: ({ m }, { prior, horizon }) => nonRecallingEstimate(prior, horizon, m),
  theorem: (shapes, { horizon }) => nonRecallingTheorem(shapes, horizon),
};
