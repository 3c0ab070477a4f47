import gammaln from "@stdlib/math-base-special-gammaln";
import { stirlingRising } from "./log-beta";

/** ln Γ(x + count) − ln Γ(x), without the digits that the subtraction loses when x is large. */
export function logRising(x: number, count: number): number {
  const end = x + count;
  if (x < 100 || end < 100) return gammaln(end) - gammaln(x);
  return stirlingRising(x, count);
}

/** ln of the number of orders in which these successes and failures can come. */
export function logOrders(successes: number, failures: number): number {
  const fewer = Math.min(successes, failures);
  return logRising(Math.max(successes, failures) + 1, fewer) - gammaln(fewer + 1);
}
