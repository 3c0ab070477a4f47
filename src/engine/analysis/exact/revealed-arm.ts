import { solveIncreasing } from "../../numerics/search";
import type { Prior } from "../../priors/prior";

/**
 * A bound on the constant price, at the same cost for any horizon. The best rule for one arm goes on after a success,
 * and could only gain by being told the arm's q at its first failure. With S(q) pulls until then, it breaks even at
 *
 *     E[(q − λ)⁺·S(q)] = n·E[(λ − q)⁺]
 */
export function revealedArmBound(prior: Prior, horizon: number): number {
  const lives = prior
    .atoms()
    .map(({ failure }) => (failure > 0 ? -Math.expm1(horizon * Math.log1p(-failure)) / failure : 0));
  const breakEven = (price: number): number => {
    const loss = prior
      .atoms()
      .reduce((sum, { failure, weight }, i) => sum + weight * Math.max(0, failure - price) * lives[i], 0);
    return prior.order().target(horizon / loss);
  };
  // `breakEven` falls as the price rises, so from a price above the root it gives one below.
  const { bestArmRate } = prior.distribution;
  const above = solveIncreasing((price) => price - breakEven(price), 0, bestArmRate, breakEven(bestArmRate), 1e-5);
  return breakEven(above);
}
