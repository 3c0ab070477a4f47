import { mRunEstimate, mRunMinimiser } from "../analysis/estimates";
import { longMRunFailures } from "../analysis/exact/long-m-run";
import { longMRunVariance } from "../analysis/exact/long-m-run-variance";
import { mRunFailures, mRunVariance } from "../analysis/exact/m-run";
import { mRunTheorem } from "../analysis/theorems";
import { shortHorizon } from "../limits";
import { scanPlan } from "./shared-plans";
import { berry } from "../rules/citations";
import { tunedKey } from "../keys";
import { work, type Strategy } from "./strategy";

export const mRun: Strategy<{ m: number }> = {
  type: "m-run",
  help: "Play each fresh arm until it fails. Keep the first to succeed `m` times in a row or, once `m` arms have failed, the best of them.",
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
