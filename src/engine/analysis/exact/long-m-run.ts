import type { Budget } from "../../budget";
import { Complex } from "../../numerics/complex";
import { coefficientOf, decayFor } from "../../numerics/inversion";
import { firstWhere } from "../../numerics/search";
import { wholeSumNodes } from "../../numerics/whole-sum";
import type { Prior } from "../../priors/prior";
import { failuresByTrial, nonRecallingRunFailures } from "./non-recalling-run";
import { FirstFailure, RunLaw } from "./scan-law";
import { endsInTime } from "./settled";

/**
 * Of m-run, at the same cost for any horizon. It is non-recalling m-run until m arms have failed. They all do so with
 * runs below c at the times R_c^m, and the arm with the longest run then plays the rest.
 */
export function longMRunFailures(prior: Prior, horizon: number, m: number, budget: Budget): number {
  if (m >= horizon) return nonRecallingRunFailures(prior, horizon, m, budget);
  const full = new RunLaw(prior, m, budget);
  if (endsInTime(horizon, m, full.chance, full.shorterTrials, m)) return settledFailures(prior, horizon, full, budget);
  const nonRecalling = nonRecallingRunFailures(prior, horizon, m, budget);
  if (horizon * Math.exp(logAllBelow(full, m)) < 1e-14 * nonRecalling) return nonRecalling;
  return nonRecalling + changeByRecall(prior, horizon, full, 1e-11 * nonRecalling, budget);
}

/** ln of the chance that m arms all have shorter runs than this. */
export const logAllBelow = (run: RunLaw, m: number): number => m * Math.log1p(-Math.min(1, run.chance));

/**
 * Nodes and weights for a sum over the longest run of m failed arms, and the last run that it is likely to be.
 * What the weights will multiply must be smooth over `scaleAt(run)` runs.
 */
export function longestRuns(
  prior: Prior,
  full: RunLaw,
  scaleAt: (run: number) => number,
  budget: Budget,
): { nodes: [run: number, weight: number][]; last: number } {
  const m = full.length;
  const runOf = (length: number): RunLaw => new RunLaw(prior, length, budget);
  const logShareUpTo = (run: number): number => logAllBelow(runOf(run + 1), m) - logAllBelow(full, m);
  const first = firstWhere(0, m - 2, (run) => logShareUpTo(run) > -60);
  const last = firstWhere(first, m - 2, (run) => logShareUpTo(run) > -1e-13);
  // The chance of a run falls by a factor of e over about 1/keptRate.
  return { nodes: wholeSumNodes(first, last, (x) => Math.min(x / 2, 1 / runOf(x).keptRate, scaleAt(x))), last };
}

/** The recalled arm's failure chance is `least`, and a weight more for each of these runs that no arm reached. */
function keptRates(prior: Prior, full: RunLaw, scaleAt: (run: number) => number, budget: Budget): KeptRates {
  const runOf = (length: number): RunLaw => new RunLaw(prior, length, budget);
  const { nodes, last } = longestRuns(prior, full, scaleAt, budget);
  return {
    least: runOf(last).keptRate,
    steps: nodes.flatMap(([length, weight]) =>
      length > 0 ? { run: runOf(length), weight: weight * runOf(length - 1).keptRateFall } : [],
    ),
  };
}

interface KeptRates {
  least: number;
  steps: { run: RunLaw; weight: number }[];
}

/** When the scan is sure to end in time, only the mean of its length matters. */
function settledFailures(prior: Prior, horizon: number, full: RunLaw, budget: Budget): number {
  const m = full.length;
  const leftAfterAllBelow = (run: RunLaw): number =>
    run.chance < 1 ? Math.exp(logAllBelow(run, m)) * (horizon - (m * run.shorterTrials) / (1 - run.chance)) : 0;
  const allFail = Math.exp(logAllBelow(full, m));
  const arms = full.chance > 0 ? -Math.expm1(logAllBelow(full, m)) / full.chance : m;
  // The trials of the arms before a full run: those of all the failed arms, less those of scans that find none.
  const beforeFullRun = arms * full.shorterTrials - (allFail * horizon - leftAfterAllBelow(full));
  const hazard = full.chance > 0 ? full.endChance / full.chance : 0;
  const afterFullRun = hazard * (arms * full.chance * (horizon - m) - beforeFullRun);
  const failures = arms * (1 - full.chance) + afterFullRun;
  if (allFail * horizon <= 1e-15 * failures) return failures;
  const { least, steps } = keptRates(prior, full, () => Infinity, budget);
  return steps.reduce(
    (sum, { run, weight }) => sum + weight * leftAfterAllBelow(run),
    failures + least * leftAfterAllBelow(full),
  );
}

/** What recalling an arm adds to the failures of going on with fresh ones. */
function changeByRecall(prior: Prior, horizon: number, full: RunLaw, tolerance: number, budget: Budget): number {
  const m = full.length;
  const logAllFail = (s: number): number => m * new FirstFailure(prior, new Complex(s), budget).logBefore(full).re;
  // The m arms take nearly the same time whenever they all fail, which makes a sharp bend. So the series is shifted to
  // begin just before it: where Chernoff's bound shows that hardly any scan has ended.
  const window = firstWhere(16, horizon - 1, (trials) => {
    const s = 3 * decayFor(trials);
    return logAllFail(s) - logAllBelow(full, m) + s * (horizon - trials) <= 0;
  });
  const invert = (
    byTrial: (at: FirstFailure, allBelow: (run: RunLaw) => Complex) => Complex,
    mostPairs: number,
  ): number =>
    coefficientOf(
      (s) => {
        const at = new FirstFailure(prior, s, budget);
        const allBelow = (run: RunLaw): Complex =>
          at
            .logBefore(run)
            .scaled(m)
            .plus(s.scaled(horizon - window))
            .exp();
        return byTrial(at, allBelow).over(at.oneMinusZ);
      },
      window,
      tolerance,
      mostPairs,
    );

  const { least, steps } = keptRates(prior, full, (run) => (run < 2 * window ? window / 8 : Infinity), budget);
  const everyLaterTrial = (at: FirstFailure): Complex => at.z.over(at.oneMinusZ);
  return (
    invert(
      (at, allBelow) => allBelow(full).times(everyLaterTrial(at).scaled(least).minus(failuresByTrial(at, full))),
      2048,
    ) +
    invert(
      (at, allBelow) =>
        steps
          .reduce((sum, { run, weight }) => sum.plus(allBelow(run).scaled(weight)), new Complex(0))
          .times(everyLaterTrial(at)),
      0,
    )
  );
}
