import type { BetaShapes } from "../../priors/distribution";
import { betaIndexLogit } from "./beta-index";
import { openEnded, type GittinsRule, type Review } from "./chooser";
import { likeliestBeta, type BetaEstimate } from "./likeliest-beta";
import { doubtOfPromise } from "./vain-search";

interface LearntReview extends Review, BetaShapes {
  trials: number;
}

/** Indices, as logits, under a beta prior that is fitted anew whenever the trials made have grown by an eighth. */
export const learntPriorRule = (horizon: number): GittinsRule<LearntReview> => openEnded(horizon, ruleUpTo);

function ruleUpTo(horizon: number): GittinsRule<LearntReview> {
  return {
    review(time, groups, last) {
      const trials = horizon - time;
      const estimate = likeliestBeta(groups(), last ?? { a: 1, b: 1 });
      const { a, b } = estimate;
      const worthSearching = Math.max(1, trials / doubtOfPromise(estimate, groups(), horizon));
      // Without hope, a few poor arms at the start would make it settle for a middling one.
      const hope = (trials / horizon) ** 2 * freshDeviation(estimate, worthSearching);
      const fresh = betaIndexLogit(a, b, worthSearching) - hope;
      return { fresh, until: time + Math.ceil(Math.min(time / 8, trials / 4)), a, b, trials };
    },
    index({ fresh, a, b, trials }, successes, failures) {
      // An old arm shares the doubt of a fresh one, as far as it rests on the prior's successes and not on its own.
      const doubt = Math.max(0, fresh - betaIndexLogit(a, b, trials));
      return betaIndexLogit(a + successes, b + failures, trials) + (doubt * a) / (a + successes);
    },
    failureChance: ({ a, b }, successes, failures) => (b + failures) / (a + b + successes + failures),
  };
}

/** How unsure the fit leaves the index of a fresh arm. */
function freshDeviation({ a, b, covariance: { aa, ab, bb } }: BetaEstimate, trials: number): number {
  const { SQRT2, LN2 } = Math;
  const byA = (betaIndexLogit(a * SQRT2, b, trials) - betaIndexLogit(a / SQRT2, b, trials)) / LN2;
  const byB = (betaIndexLogit(a, b * SQRT2, trials) - betaIndexLogit(a, b / SQRT2, trials)) / LN2;
  return Math.sqrt(aa * byA * byA + 2 * ab * byA * byB + bb * byB * byB);
}
