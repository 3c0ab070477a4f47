import gammaln from "@stdlib/math-base-special-gammaln";
import { logRising } from "../numerics/rising";
import type { BetaShapes } from "../priors/distribution";

// Lin and Shiau's closed forms for beta(a, b) as n grows, with the corrections in docs/mathematics.md.

export interface ClosedForm {
  rate: number;
  /** The parameter that reaches the rate, not yet rounded. */
  parameter?: number;
}

/** Theorems 2 and 3. */
export function kFailureTheorem({ a, b }: BetaShapes, n: number, k: number): ClosedForm | undefined {
  if (b === 1) return { rate: 1 / (a * Math.log1p(n / a)) };
  if (b < 1 && k === 1)
    return { rate: (Math.exp(-logRising(a, b)) * Math.sin(Math.PI * b) * n ** (b - 1)) / (Math.PI * b) };
}

/** Theorem 5. */
export function nonRecallingTheorem({ a, b }: BetaShapes, n: number): ClosedForm {
  const parameter = Math.exp((logRising(a, b) + Math.log(n)) / (1 + b));
  return { parameter, rate: (1 + b) / parameter };
}

/** Theorems 6 and 9. */
export function mRunTheorem({ a, b }: BetaShapes, n: number): Required<ClosedForm> | undefined {
  if (b === 1) return { parameter: Math.sqrt(n / a), rate: 2 / Math.sqrt(a * n) };
  if (a !== 1) return undefined;
  // m = (Dn)^(b/(1+b)), with D = Γ(1 + 1/b)/b.
  const parameter = Math.exp(((gammaln(1 + 1 / b) + Math.log(n / b)) * b) / (1 + b));
  return { parameter, rate: ((1 + b) * parameter) / n };
}

/** Theorems 7 and 10: the arms of the m-run theorem, times the pulls that each takes. */
export function nLearningTheorem({ a, b }: BetaShapes, n: number, meanArmLife: () => number): ClosedForm | undefined {
  const mRun = mRunTheorem({ a, b }, n);
  if (!mRun) return undefined;
  const pulls =
    b === 1 ? a * Math.log1p(n / a) : b < 1 ? (Math.exp(gammaln(1 + b)) * n ** (1 - b)) / (1 - b) : meanArmLife();
  return { parameter: mRun.parameter * pulls, rate: mRun.rate };
}

/** Theorems 8 and 11: the m-run theorem, with each arm tried costing I_1 in place of a whole failure. */
export function berryTheorem({ a, b }: BetaShapes, n: number): Required<ClosedForm> | undefined {
  const mRun = mRunTheorem({ a, b }, n);
  const meanRate = b / (a + b);
  return mRun && { parameter: mRun.parameter / meanRate ** (b / (1 + b)), rate: mRun.rate * meanRate ** (1 / (1 + b)) };
}
