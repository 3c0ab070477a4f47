import betainc from "@stdlib/math-base-special-betainc";
import { memoise } from "../numerics/memoise";
import { minimise, minimiseConvex } from "../numerics/minimise";
import { perPrior, type Prior } from "../priors/prior";

// Lin and Shiau's formulas, as counts of failures in n trials. One whose condition fails is infinite.
// M_j is the chance that a fresh arm starts with j successes, and I_m the expected failure chance of the best of m arms.

/** Σ M_j over j = 0..count − 1: the expected pulls of an arm played until it fails, at most `count` times. */
const pullsUntilFailure = perPrior((prior) =>
  memoise((count) =>
    prior.expectation(({ failure }) => (failure > 0 ? -Math.expm1(count * Math.log1p(-failure)) / failure : count)),
  ),
);

/** The expected pulls of a fresh arm until it fails, at most n. The paper calls it S. */
export const meanArmLife = (prior: Prior, n: number): number => pullsUntilFailure(prior)(n);

/** m·I_1 + (n − m)·I_m: try m arms once each, then keep the best as if it were known. */
export function berryBound(prior: Prior, n: number, m: number): number {
  const { bestOf } = prior.order();
  return m * bestOf(1) + (n - m) * bestOf(m);
}

/** m + (n − m)·I_m: m arms fail once each, and the best of them plays the rest. */
export function mRunEstimate(prior: Prior, n: number, m: number): number {
  return m <= n ? m + (n - m) * prior.order().bestOf(m) : Infinity;
}

/** m + (n − mS)·I_m: as for m-run, but each of the m arms takes S trials. */
export function nLearningEstimate(prior: Prior, n: number, m: number): number {
  const left = n - m * meanArmLife(prior, n);
  return left >= -1e-12 * n ? m + Math.max(0, left) * prior.order().bestOf(m) : Infinity;
}

const runOdds = perPrior((prior) =>
  memoise((m) => ({
    armsBefore: Math.expm1(-prior.posterior().logMoment(m, 0)),
    keptRate: prior.posterior().failureChance(m, 0),
  })),
);

/**
 * A + (n − A·(M_1 + … + M_m))·(1 − M_(m+1)/M_m), where A = 1/M_m − 1 arms fail before one has a run of m.
 * The paper prints the sum over j = 0..n − 1, but its table follows this.
 */
export function nonRecallingEstimate(prior: Prior, n: number, m: number): number {
  const { armsBefore, keptRate } = runOdds(prior)(m);
  if (m > n || armsBefore === Infinity) return Infinity;
  const left = n - armsBefore * (pullsUntilFailure(prior)(m + 1) - 1);
  return left > 0 ? Math.max(0, armsBefore) + left * keptRate : Infinity;
}

/** k failures for each arm, times the arms that fit in n trials. */
export function kFailureEstimate(prior: Prior, n: number, k: number): number {
  if (k === 1) return (n * -Math.expm1(prior.posterior().logMoment(n, 0))) / meanArmLife(prior, n);
  if (k >= n) return k;
  // By Wald's identity, an arm's expected pulls are E[min(k, failures in n pulls)] / q.
  const pulls = prior.expectation(({ failure: q }) =>
    q > 0 ? n * (1 - betainc(q, k - 1, n - k + 1)) + (k / q) * betainc(q, k, n - k + 1) : n,
  );
  return (n * k) / pulls;
}

// The m from 1 to n at which each formula is least. The paper calls them c_n, k_n, m_n and u_n.

export const berryMinimiser = (prior: Prior, n: number): number => minimiseConvex((m) => berryBound(prior, n, m), n);
export const mRunMinimiser = (prior: Prior, n: number): number => minimiseConvex((m) => mRunEstimate(prior, n, m), n);
export const nLearningMinimiser = (prior: Prior, n: number): number =>
  minimiseConvex((m) => nLearningEstimate(prior, n, m), n);
export const nonRecallingMinimiser = (prior: Prior, n: number): number =>
  minimise((m) => nonRecallingEstimate(prior, n, m), {
    most: n,
    // The estimate is at least the arms spent in finding a run, and those only grow with m.
    farEnough: (m, best) => runOdds(prior)(m).armsBefore > nonRecallingEstimate(prior, n, best),
  });
