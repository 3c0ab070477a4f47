import { TooCostly, type Budget } from "../../budget";
import { Complex } from "../../numerics/complex";
import { keptFailures, squareAfter, weightedMoments, type Moments } from "../../numerics/moments";
import { wholeSumNodes } from "../../numerics/whole-sum";
import type { Prior } from "../../priors/prior";
import { logAllBelow, longestRuns } from "./long-m-run";
import { mRunVariance } from "./m-run";
import { nonRecallingRunVariance } from "./non-recalling-run-variance";
import { columnsOf, FirstFailure, RunLaw, runWeights } from "./scan-law";
import { endsInTime } from "./settled";

/** Past this, power series would cost far more than the mean does. */
const longestBySeries = 40_000;

/** Of m-run, at the same cost for any horizon, if its scan is sure to end in time or sure to recall no arm. */
export function longMRunVariance(
  prior: Prior,
  horizon: number,
  m: number,
  mean: number,
  budget: Budget,
): number | null {
  if (m >= horizon) return nonRecallingRunVariance(prior, horizon, m, mean, budget);
  const full = new RunLaw(prior, m, budget);
  if (endsInTime(horizon, m, full.chance, full.shorterTrials, m)) {
    return afterFullRun(prior, horizon, full, mean) + afterRecall(prior, horizon, full, mean, budget);
  }
  // Chernoff's bound on the chance that m arms have all failed by the horizon. A lower logarithm has no digits.
  const logRecall = Math.min(
    ...[0, 30, 100, 300, 1000, 3000].map((tilt) => {
      const at = new FirstFailure(prior, new Complex(tilt / horizon), budget);
      return tilt > 0 ? tilt + m * Math.max(-10, at.logBefore(full).re) : logAllBelow(full, m);
    }),
  );
  if (horizon ** 2 * Math.exp(logRecall) < 1e-10) return nonRecallingRunVariance(prior, horizon, m, mean, budget);
  if (horizon > longestBySeries) throw new TooCostly();
  return mRunVariance(prior, horizon, m, mean, budget);
}

/** The moments of the trials of an arm that fails before it has this run. */
function shorterArm({ chance, length, shorterTrials, shorterSquares }: RunLaw): Moments {
  if (length === 0 || chance >= 1) return { mean: 0, variance: 0 };
  const mean = shorterTrials / (1 - chance);
  return { mean, variance: shorterSquares / (1 - chance) - mean ** 2 };
}

/** E[(F − μ)²; an arm has a full run], by the number of arms that fail before it. */
function afterFullRun(prior: Prior, horizon: number, full: RunLaw, mean: number): number {
  const m = full.length;
  const arm = shorterArm(full);
  const rate = weightedMoments(columnsOf(prior).failures, runWeights(prior, m));
  const nodes = wholeSumNodes(0, Math.min(m - 1, Math.ceil(60 / full.chance)), () => 1 / full.chance);
  return nodes.reduce((sum, [failed, weight]) => {
    const left = { mean: horizon - m - failed * arm.mean, variance: failed * arm.variance };
    const chance = full.chance * (failed > 0 ? Math.exp(logAllBelow(full, failed)) : 1);
    return sum + weight * chance * squareAfter(failed - mean, keptFailures(left, rate));
  }, 0);
}

/** E[(F − μ)²; all m arms fail], by their longest run. The arms that tie for it are binomial in number, but for 0. */
function afterRecall(prior: Prior, horizon: number, full: RunLaw, mean: number, budget: Budget): number {
  const m = full.length;
  if (horizon ** 2 * Math.exp(logAllBelow(full, m)) < 1e-15) return 0;
  return longestRuns(prior, full, () => Infinity, budget).nodes.reduce((sum, [length, weight]) => {
    const run = new RunLaw(prior, length, budget);
    if (run.endChance === 0) return sum;
    const share = length > 0 ? run.endChance / (Math.max(0, 1 - run.chance) + run.endChance) : 1;
    const reached = -Math.expm1(m * Math.log1p(-share));
    const tied = (m * share) / reached;
    const tiedVariance = tied * (1 + (m - 1) * share - tied);
    const arm = shorterArm(run);
    const extra = length + 1 - arm.mean;
    const left = {
      mean: horizon - m * arm.mean - tied * extra,
      variance: (m - tied) * arm.variance + tiedVariance * extra ** 2,
    };
    const chance = reached * Math.exp(m * Math.log1p(Math.max(-1, run.endChance - run.chance)));
    const rate = weightedMoments(columnsOf(prior).failures, run.ending);
    return sum + weight * chance * squareAfter(m - mean, keptFailures(left, rate));
  }, 0);
}
