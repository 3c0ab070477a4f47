// Each trial scores its failure less c, the rule's mean rate. The variance is the expected square of the total score,
// and no large terms cancel in it.
import type { Budget } from "../../budget";
import { certainly, keptFailures, outcomeNoise, squareAfter, type Moments } from "../../numerics/moments";
import type { Prior } from "../../priors/prior";
import type { Need } from "../../rules/one-arm/threshold";
import { add, divide, multiply, SeriesTransform, sum } from "./series-transform";
import { ByFate, Staircase } from "./staircase";
import { searchTrials } from "./threshold";

interface ScoredArm {
  /** These are the expectations of 1, q − c, (q − c)² and q(1 − q). */
  arms: ByFate;
  drift: ByFate;
  squaredDrift: ByFate;
  noise: ByFate;
  /** By the pull at which the arm is dropped: of its score, alone and times q − c. */
  score: Float64Array;
  scoredDrift: Float64Array;
  /** The expected squared score of a dropped arm. */
  squaredScore: number;
  kept: { chance: number; pulls: number; failures: number; rate: Moments }[];
}

export function thresholdVariance(prior: Prior, horizon: number, need: Need, mean: number, budget: Budget): number {
  const staircase = new Staircase(need, horizon);
  if (staircase.width === 0) return keptFailures(certainly(horizon), prior.posterior().failureMoments(0, 0)).variance;
  const arm = scoredArm(prior, staircase, mean / horizon, budget);
  const search = searchTrials(arm.arms, staircase, horizon);
  return search === undefined ? renewalVariance(arm, horizon, budget) : settledVariance(arm, horizon, mean, search);
}

function scoredArm(prior: Prior, staircase: Staircase, c: number, budget: Budget): ScoredArm {
  const posterior = prior.posterior();
  const [arms, drift, squaredDrift, noise] = Array.from({ length: 4 }, () => new ByFate(staircase));
  const [score, scoredDrift] = [arms.dropped.slice(), arms.dropped.slice()];
  const arm: ScoredArm = { arms, drift, squaredDrift, noise, score, scoredDrift, squaredScore: 0, kept: [] };
  staircase.walk(
    posterior,
    budget,
    (chance, successes, failures) => {
      const rate = posterior.failureMoments(successes, failures);
      const pull = successes + failures;
      const points = failures - c * pull;
      arms.dropped[pull] += chance;
      drift.dropped[pull] += chance * (rate.mean - c);
      squaredDrift.dropped[pull] += chance * squareAfter(-c, rate);
      noise.dropped[pull] += chance * outcomeNoise(rate);
      score[pull] += chance * points;
      scoredDrift[pull] += chance * points * (rate.mean - c);
      arm.squaredScore += chance * points * points;
    },
    (chance, successes, failures) => {
      const rate = posterior.failureMoments(successes, failures);
      arms.kept += chance;
      drift.kept += chance * (rate.mean - c);
      squaredDrift.kept += chance * squareAfter(-c, rate);
      noise.kept += chance * outcomeNoise(rate);
      arm.kept.push({ chance, pulls: successes + failures, failures, rate });
    },
  );
  return arm;
}

/**
 * Over the pulls of one arm, let A₁ and A₂ be the series of the rise in its expected score and squared score, and D and
 * D₁ those of its chance to be dropped, alone and times its score. Over the trials, the squared total then rises by
 *
 *     (A₂ + 2·A₁·D₁/(1 − D)) / (1 − D)
 */
function renewalVariance(arm: ScoredArm, horizon: number, budget: Budget): number {
  const transform = new SeriesTransform(horizon, budget);
  const squaredDrift = arm.squaredDrift.inPlay(horizon);
  const rise = arm.noise.inPlay(horizon);
  // `scored` is E[score·(q − c); in play after t pulls].
  for (let t = 0, scored = 0; t < horizon; t++) {
    rise[t] += squaredDrift[t] + 2 * scored;
    scored += squaredDrift[t] - (t + 1 < arm.scoredDrift.length ? arm.scoredDrift[t + 1] : 0);
  }
  const lasting = transform.oneMinusEnding(arm.arms.inPlay(horizon));
  const acrossArms = multiply(transform.valuesOf(arm.drift.inPlay(horizon)), transform.valuesOf(arm.score));
  return transform.totalOf(divide(add(transform.valuesOf(rise), divide(acrossArms, lasting), 2), lasting));
}

/**
 * When an arm is sure to be kept in time, the arms before it are geometric in number, and independent of it. Their
 * score Y and trials T add Y − (q − c)·T to the score that it would have had in all the trials.
 */
function settledVariance(arm: ScoredArm, horizon: number, mean: number, search: number): number {
  const { dropped, kept } = arm.arms;
  const score = sum(arm.score) / kept;
  const scoreVariance = arm.squaredScore / kept + score ** 2;
  const searchVariance = sum(dropped.map((chance, pull) => chance * pull * pull)) / kept + search ** 2;
  const covariance = sum(arm.score.map((points, pull) => points * pull)) / kept + score * search;
  const excess = score + (mean / horizon) * search - mean;
  const ofKept = arm.kept.reduce(
    (total, { chance, pulls, failures, rate }) =>
      total + chance * squareAfter(excess + failures, keptFailures(certainly(horizon - search - pulls), rate)),
    0,
  );
  return scoreVariance + (ofKept - 2 * arm.drift.kept * covariance + arm.squaredDrift.kept * searchVariance) / kept;
}
