// A beta always promises better arms, which the true prior may not have. This tests that promise against the search so far.
// Its constants were chosen by simulation, and the benchmark's part `settling` judges them on other priors.
import { clamp } from "../../numerics/rounding";
import { firstWhere } from "../../numerics/search";
import type { BetaShapes } from "../../priors/distribution";
import type { ArmRecord } from "../../priors/fit/records";
import { betaIndexLogit, logitDeviation } from "./beta-index";

/** The table of indices ends not far past this many trials, which a live player can outlast. */
const mostTabled = 1e9;

/** No arm counts for more failures than this, either way. A long record comes from use or from a warm start, not from search. */
const mostPerArm = 3;

/** Under a true beta, this many finds are often missing by chance. A long horizon has more to lose by giving up. */
const excusedFinds = (horizon: number): number => Math.max(2.1, Math.log(horizon) / 3.8);

/**
 * A fresh arm is judged as if the trials left were fewer by this factor. It is near 1 until the search has cost enough to
 * have bought several arms better than the best so far, and then grows quickly. The best old arms are then played instead.
 * If one of them proves good the doubt lifts, and if none does the search stays ended.
 */
export function doubtOfPromise(shapes: BetaShapes, groups: ArmRecord[], horizon: number): number {
  const best = bestProvenLogit(shapes, groups);
  const chance = 1 / (1 + Math.exp(-best));
  let cost = 0;
  let tried = 0;
  for (const { successes, failures, arms } of groups) {
    cost += arms * clamp(failures - chance * (successes + failures), -mostPerArm, mostPerArm);
    tried += arms;
  }
  if (cost <= 0) return 1;
  const missingFinds = cost / costOfFind(shapes, best, Math.min(horizon, mostTabled));
  // A few arms can never rule out a better one, however alike they are.
  return 1 + Math.min((missingFinds / excusedFinds(horizon)) ** 5, (tried / 10) ** 4);
}

/** The logit of the best arm's failure chance, taken one deviation worse than it looks so that a lucky start proves little. */
function bestProvenLogit({ a, b }: BetaShapes, groups: ArmRecord[]): number {
  let best = Math.log(b / a);
  for (const { successes, failures } of groups)
    best = Math.min(best, Math.log((b + failures) / (a + successes)) + logitDeviation(a + successes, b + failures));
  return best;
}

/**
 * The failures that the beta expects a search to waste for each arm that it finds below a failure chance λ, given as a logit.
 * With the h trials at which λ is the index of a fresh arm, a search just pays, so it costs what a find saves:
 * h·E[λ − q | q < λ].
 */
function costOfFind({ a, b }: BetaShapes, logit: number, horizon: number): number {
  const eighths = firstWhere(0, Math.floor(8 * Math.log2(horizon)), (k) => betaIndexLogit(a, b, 2 ** (k / 8)) <= logit);
  const trials = Math.min(horizon, 2 ** (eighths / 8));
  const chance = 1 / (1 + Math.exp(-logit));
  const variance = chance * (1 - chance);
  const saving = (trials * variance) / (1 + Math.abs(b * (1 - chance) - a * chance));
  // A search is never given up while it has cost less than luck will, as the prior may have a long tail.
  return Math.max(saving, 0.6 * Math.sqrt(horizon * variance));
}
