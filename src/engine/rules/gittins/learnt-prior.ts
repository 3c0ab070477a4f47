import { solveIncreasing } from "../../numerics/search";
import type { BetaShapes } from "../../priors/distribution";
import type { ArmRecord } from "../../priors/fit/records";
import { betaIndexLogit } from "./beta-index";
import { openEnded, type GittinsRule, type Review } from "./chooser";
import { likeliestBeta, type BetaEstimate } from "./likeliest-beta";

interface LearntReview extends Review, BetaShapes {
  trials: number;
}

/** Indices, as logits, under a beta prior that is fitted anew whenever the trials made have grown by an eighth. */
export const learntPriorRule = (horizon: number): GittinsRule<LearntReview> => openEnded(horizon, ruleUpTo);

function ruleUpTo(horizon: number): GittinsRule<LearntReview> {
  return {
    review(time, groups, last) {
      const trials = horizon - time;
      const estimate = likeliestBeta(groups, last ?? { a: 1, b: 1 });
      const { a, b } = estimate;
      // Without hope, a few poor arms at the start would make it settle for a middling one.
      const hoped = betaIndexLogit(a, b, trials) - (trials / horizon) ** 2 * freshDeviation(estimate, trials);
      const fresh = raisedByVainSearch(hoped, groups, gainOfOneFind(estimate, horizon));
      return { fresh, until: time + Math.ceil(Math.min(time / 8, trials / 4)), a, b, trials };
    },
    index: ({ a, b, trials }, successes, failures) => betaIndexLogit(a + successes, b + failures, trials),
    failureChance: ({ a, b }, successes, failures) => (b + failures) / (a + b + successes + failures),
  };
}

/** The table of indices ends not far past this many trials, which a live player can outlast. */
const mostTabled = 1e9;

const chanceOf = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** How unsure the fit leaves the index of a fresh arm. */
function freshDeviation({ a, b, covariance: { aa, ab, bb } }: BetaEstimate, trials: number): number {
  const { SQRT2, LN2 } = Math;
  const byA = (betaIndexLogit(a * SQRT2, b, trials) - betaIndexLogit(a / SQRT2, b, trials)) / LN2;
  const byB = (betaIndexLogit(a, b * SQRT2, trials) - betaIndexLogit(a, b / SQRT2, trials)) / LN2;
  return Math.sqrt(aa * byA * byA + 2 * ab * byA * byB + bb * byB * byB);
}

/** Roughly n·E[λ − q | q < λ] at the fresh index λ. A search is expected to cost as many failures as its find saves. */
function gainOfOneFind({ a, b }: BetaShapes, horizon: number): number {
  const index = chanceOf(betaIndexLogit(a, b, Math.min(horizon, mostTabled)));
  return (horizon * index * (1 - index)) / (1 + Math.abs(b * (1 - index) - a * index));
}

/**
 * A beta always promises better arms, which the true prior may not have. So once the arms' failures above the fresh
 * index come to more than one find should cost, its logit rises by a half for each further such cost.
 */
function raisedByVainSearch(fresh: number, groups: ArmRecord[], expectedCost: number): number {
  const riseAt = (logit: number): number => {
    const index = chanceOf(logit);
    let cost = 0;
    for (const { successes, failures, arms } of groups)
      cost += arms * Math.max(0, failures - index * (successes + failures));
    return (cost / expectedCost - 1) / 2;
  };
  const most = riseAt(fresh);
  return most > 0 ? solveIncreasing((logit) => logit - riseAt(logit), fresh, fresh, fresh + most, 0.02) : fresh;
}
