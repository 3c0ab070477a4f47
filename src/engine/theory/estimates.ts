import betainc from "@stdlib/math-base-special-betainc";
import { memoise } from "../numerics/memoise";
import { minimise, minimiseConvex } from "../numerics/minimise";
import { perPrior, type Prior } from "../priors/prior";

// Lin and Shiau's formulas, as counts of failures in n trials. One whose condition fails is infinite.

/** Σ M_j over j = 0..count − 1: the expected pulls of an arm played until it fails, at most `count` times. */
const pullsUntilFailure = perPrior((prior) =>
  memoise((count) =>
    prior.expectation(({ failure }) => (failure > 0 ? -Math.expm1(count * Math.log1p(-failure)) / failure : count)),
  ),
);

/** S. */
export const meanArmLife = (prior: Prior, n: number): number => pullsUntilFailure(prior)(n);

/** G. */
export function berryBound(prior: Prior, n: number, m: number): number {
  const { bestOf } = prior.order();
  return m * bestOf(1) + (n - m) * bestOf(m);
}

/** H. */
export function mRunEstimate(prior: Prior, n: number, m: number): number {
  return m <= n ? m + (n - m) * prior.order().bestOf(m) : Infinity;
}

/** L. */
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

/** The sum runs over j = 1..m. The paper prints 0..n − 1, but its table follows this. */
export function nonRecallingEstimate(prior: Prior, n: number, m: number): number {
  const { armsBefore, keptRate } = runOdds(prior)(m);
  if (m > n || armsBefore === Infinity) return Infinity;
  const left = n - armsBefore * (pullsUntilFailure(prior)(m + 1) - 1);
  return left > 0 ? Math.max(0, armsBefore) + left * keptRate : Infinity;
}

export function kFailureEstimate(prior: Prior, n: number, k: number): number {
  if (k === 1) return (n * -Math.expm1(prior.posterior().logMoment(n, 0))) / meanArmLife(prior, n);
  if (k >= n) return k;
  // By Wald's identity, an arm's expected pulls are E[min(k, failures in n pulls)] / q.
  const pulls = prior.expectation(({ failure: q }) =>
    q > 0 ? n * (1 - betainc(q, k - 1, n - k + 1)) + (k / q) * betainc(q, k, n - k + 1) : n,
  );
  return (n * k) / pulls;
}

/** c_n. */
export const berryMinimiser = (prior: Prior, n: number): number => minimiseConvex((m) => berryBound(prior, n, m), n);
/** k_n. */
export const mRunMinimiser = (prior: Prior, n: number): number => minimiseConvex((m) => mRunEstimate(prior, n, m), n);
/** m_n. */
export const nLearningMinimiser = (prior: Prior, n: number): number =>
  minimiseConvex((m) => nLearningEstimate(prior, n, m), n);
/** u_n. */
export const nonRecallingMinimiser = (prior: Prior, n: number): number =>
  minimise((m) => nonRecallingEstimate(prior, n, m), {
    most: n,
    // The estimate is at least the arms spent in finding a run, and those only grow with m.
    farEnough: (m, best) => runOdds(prior)(m).armsBefore > nonRecallingEstimate(prior, n, best),
  });
