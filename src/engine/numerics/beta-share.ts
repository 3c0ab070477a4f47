import { logBeta } from "./log-beta";

/** Past this in both shapes the fraction is slow, and a beta scaled down to here has the same form. */
const largestShape = 1e6;

/**
 * The share of beta(a, b) that lies at or below x, by the continued fraction 8.17.22 of the NIST Digital Library of
 * Mathematical Functions. It is for the players, as the library's would be larger than all the rest of their entry.
 */
export function betaShareAtMost(x: number, a: number, b: number): number {
  if (x <= 0 || x >= 1) return Number(x >= 1);
  const excess = Math.min(a, b) / largestShape;
  if (excess > 2) {
    const mean = a / (a + b);
    return betaShareAtMost(mean + (x - mean) * Math.sqrt(excess), a / excess, b / excess);
  }
  const height = Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta(a, b));
  return x < (a + 1) / (a + b + 2) ? height / (a * fraction(x, a, b)) : 1 - height / (b * fraction(1 - x, b, a));
}

/** Lentz's method. */
function fraction(x: number, a: number, b: number): number {
  let value = 1;
  for (let step = 1, upper = 1, lower = 0; step < 10_000; step++) {
    const m = step >> 1;
    const term = (x * (step & 1 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + step - 1) * (a + step));
    upper = 1 + term / upper || 1e-300;
    lower = 1 / (1 + term * lower || 1e-300);
    value *= upper * lower;
    if (step & 1 && Math.abs(upper * lower - 1) < 1e-10) break;
  }
  return value;
}
