import { clamp } from "../../numerics/rounding";
import type { BetaShapes } from "../../priors/distribution";
import type { ArmRecord } from "../../priors/fit/records";

/** A symmetric matrix over (ln a, ln b). */
interface Symmetric {
  aa: number;
  ab: number;
  bb: number;
}

/** Laplace's approximation to what is known of the prior: the likeliest shapes, and the covariance of their logs. */
export interface BetaEstimate extends BetaShapes {
  covariance: Symmetric;
}

// Before any trial, ln(a/b) is normal about 0, and so is ln(2ab/(a + b)), which follows the lesser shape.
const oddsPrecision = 1 / 4 ** 2;
const shapePrecision = 1 / 0.8 ** 2;

/** Within the table of indices, which very many extreme records could otherwise lead out of. */
export const fittedShapes = [1e-4, 1e9] as const;

/** Newton's method, from the last estimate. Its steps are cut ever shorter, so that it cannot swing. */
export function likeliestBeta(groups: ArmRecord[], { a, b }: BetaShapes): BetaEstimate {
  for (let steps = 1; ; steps++) {
    const { byA, byB, covariance } = slopesAt(groups, a, b);
    const stepA = covariance.aa * byA + covariance.ab * byB;
    const stepB = covariance.ab * byA + covariance.bb * byB;
    const size = Math.max(Math.abs(stepA), Math.abs(stepB));
    const shrink = Math.max(1, size * steps);
    a = clamp(a * Math.exp(stepA / shrink), ...fittedShapes);
    b = clamp(b * Math.exp(stepB / shrink), ...fittedShapes);
    if (size < 0.1 || steps === 8) return { a, b, covariance };
  }
}

/** The fit to these arms, whatever was fitted before. Its counts are rounded, as the fit takes them to be whole. */
export function learntBeta(records: { successes: number; failures: number }[]): BetaShapes {
  const groups = records.map(({ successes, failures }) => ({
    successes: Math.round(successes),
    failures: Math.round(failures),
    arms: 1,
  }));
  let shapes = { a: 1, b: 1 };
  for (let round = 0; round < 5; round++) shapes = likeliestBeta(groups, shapes);
  return { a: shapes.a, b: shapes.b };
}

/** The slopes of the log posterior by ln a and ln b, and the inverse of its curvature. */
function slopesAt(groups: ArmRecord[], a: number, b: number): { byA: number; byB: number; covariance: Symmetric } {
  let byA = 0,
    byB = 0,
    aa = 0,
    ab = 0,
    bb = 0;
  for (const { successes, failures, arms } of groups) {
    const both = reciprocals(a + b, successes + failures);
    const bothSquared = squaredReciprocals(a + b, successes + failures);
    byA += arms * a * (reciprocals(a, successes) - both);
    byB += arms * b * (reciprocals(b, failures) - both);
    aa += arms * a * a * (squaredReciprocals(a, successes) - bothSquared);
    bb += arms * b * b * (squaredReciprocals(b, failures) - bothSquared);
    ab -= arms * a * b * bothSquared;
  }
  aa -= byA;
  bb -= byB;
  // Far from its peak the likelihood can curve upwards, and is then taken to be flat in that direction.
  const upwards = Math.max(0, Math.hypot((aa - bb) / 2, ab) - (aa + bb) / 2);

  const mean = a / (a + b);
  const oddsPull = oddsPrecision * Math.log(a / b);
  const shapePull = shapePrecision * Math.log(2 * b * mean);
  aa += upwards + oddsPrecision + shapePrecision * (1 - mean) ** 2;
  bb += upwards + oddsPrecision + shapePrecision * mean ** 2;
  ab += shapePrecision * mean * (1 - mean) - oddsPrecision;
  const determinant = aa * bb - ab * ab;
  return {
    byA: byA - oddsPull - shapePull * (1 - mean),
    byB: byB + oddsPull - shapePull * mean,
    covariance: { aa: bb / determinant, ab: -ab / determinant, bb: aa / determinant },
  };
}

/** The sum of 1/(x + i) for i from 0 to count − 1. Past the first two terms, it is the midpoint rule with its error. */
function reciprocals(x: number, count: number): number {
  if (count === 0) return 0;
  if (count === 1) return 1 / x;
  const from = x + 1.5;
  const to = x + count - 0.5;
  return 1 / x + 1 / (x + 1) + Math.log1p((count - 2) / from) - (1 / (from * from) - 1 / (to * to)) / 24;
}

/** The same for 1/(x + i)². It only shapes a step and a deviation, so it can be rougher. */
function squaredReciprocals(x: number, count: number): number {
  if (count === 0) return 0;
  if (count === 1) return 1 / (x * x);
  return 1 / (x * x) + 1 / ((x + 1) * (x + 1)) + 1 / (x + 1.5) - 1 / (x + count - 0.5);
}
