import { mRunEstimate, mRunMinimiser, nonRecallingEstimate, nonRecallingMinimiser } from "../analysis/estimates";
import { longMRunFailures } from "../analysis/exact/long-m-run";
import { longMRunVariance } from "../analysis/exact/long-m-run-variance";
import { mRunFailures, mRunVariance } from "../analysis/exact/m-run";
import { mRunTheorem, nonRecallingTheorem } from "../analysis/theorems";
import { tunedKey } from "../keys";
import { shortHorizon } from "../limits";
import { berry } from "../rules/citations";
import { runPlan, scanPlan } from "./shared-plans";
import { work, type Strategy } from "./strategy";

export const mRun: Strategy<{ m: number }> = {
  type: "m-run",
  help: "Play each fresh arm until it fails. Keep the first to succeed `m` times in a row or, once `m` arms have failed, the one with the longest run, the earliest on a tie.",
  citation: berry,
  estimateFormula: "(m + (n − m)·∫Fᵐ) / n",
  autoRule: "kₙ, the m with the least estimate",
  keys: {
    m: tunedKey("The run that an arm is kept for, and the most arms to try.", {
      named: ["auto", "asymptotic", "best"],
    }),
  },
  takes: () => ["late", "unknownHorizon"],
  work: work.scan,
  exactAtAnyHorizon: () => true,
  auto: ({ prior, horizon }) => ({ m: mRunMinimiser(prior, horizon) }),
  plan: ({ m }) =>
    scanPlan(
      { run: m, arms: m },
      {
        exact: ({ prior, horizon }, budget) =>
          (horizon > shortHorizon ? longMRunFailures : mRunFailures)(prior, horizon, m, budget),
        exactVariance: ({ prior, horizon }, mean, budget) =>
          (horizon > shortHorizon ? longMRunVariance : mRunVariance)(prior, horizon, m, mean, budget),
      },
    ),
  mostArms: ({ m }) => m,
  estimate: ({ m }, { prior, horizon }) => mRunEstimate(prior, horizon, m),
  theorem: (shapes, { horizon }) => mRunTheorem(shapes, horizon),
};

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
