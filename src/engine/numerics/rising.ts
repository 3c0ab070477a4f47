import gammaln from "@stdlib/math-base-special-gammaln";
import { stirlingRest } from "./log-beta";

/** ln Γ(x + count) − ln Γ(x), without the digits that the subtraction loses when x is large. */
export function logRising(x: number, count: number): number {
  const end = x + count;
  if (x < 100 || end < 100) return gammaln(end) - gammaln(x);
  return (x - 0.5) * Math.log1p(count / x) + count * (Math.log(end) - 1) + stirlingRest(end) - stirlingRest(x);
}

/** ln of the number of orders in which these successes and failures can come. */
export function logOrders(successes: number, failures: number): number {
  const fewer = Math.min(successes, failures);
  return logRising(Math.max(successes, failures) + 1, fewer) - gammaln(fewer + 1);
}

export const tabledCounts = 4096;

/** `logRising` of x, for each count below `tabledCounts`. */
export function logRisings(x: number): Float64Array {
  const logs = new Float64Array(tabledCounts);
  for (let count = 1; count < tabledCounts; count++) logs[count] = logs[count - 1] + Math.log(x + (count - 1));
  return logs;
}

export const logFactorials = logRisings(1);
