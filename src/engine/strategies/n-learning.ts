import { meanArmLife, nLearningEstimate, nLearningMinimiser } from "../analysis/estimates";
import { nLearningFailures, nLearningVariance } from "../analysis/exact/n-learning";
import { nLearningTheorem } from "../analysis/theorems";
import type { World } from "../game/world";
import { roundDown } from "../numerics/rounding";
import { scanPlan } from "./shared-plans";
import { berry } from "../rules/citations";
import { tunedKey } from "../keys";
import { work, type Strategy } from "./strategy";

const armsIn = (N: number, { prior, horizon }: World): number =>
  Math.max(1, roundDown(N / meanArmLife(prior, horizon) + 0.5));

export const nLearning: Strategy<{ N: number }> = {
  type: "n-learning",
  help: "Play each fresh arm until it fails. At the first failure from trial `N` on, keep the arm with the longest run, the earliest on a tie.",
  citation: berry,
  estimateFormula: "(m + (n − mS)·∫Fᵐ) / n, where S is an arm's expected pulls and m = N / S",
  autoRule: "N = mₙ·S, where mₙ is the m with the least estimate",
  keys: { N: tunedKey("The trials spent learning.", { named: ["auto", "asymptotic", "best"] }) },
  takes: () => ["late", "unknownHorizon"],
  work: work.scan,
  auto: ({ prior, horizon }) => ({
    N: roundDown(nLearningMinimiser(prior, horizon) * meanArmLife(prior, horizon) + 0.5),
  }),
  plan: ({ N }) =>
    scanPlan(
      { trials: N },
      {
        exact: ({ prior, horizon }, budget) => nLearningFailures(prior, horizon, N, budget),
        exactVariance: ({ prior, horizon }, mean, budget) => nLearningVariance(prior, horizon, N, mean, budget),
      },
    ),
  mostArms: ({ N }) => N,
  estimate: ({ N }, world) => nLearningEstimate(world.prior, world.horizon, armsIn(N, world)),
  theorem: (shapes, context) => nLearningTheorem(shapes, context.horizon, context.meanArmLife),
  details: ({ N }, world) => ({ m_n: armsIn(N, world) }),
};
