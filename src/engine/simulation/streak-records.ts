// Two tables over an arm's records. Their product is the chance of reaching a record with no fatal streak.
import { memoise } from "../numerics/memoise";
import type { Posterior } from "../priors/posterior";

/** Longer tables cost more to build than they save. */
export const mostTabledPulls = 320;

/** The place of a record in a table of all records, by pulls and then failures. */
export const placeOf = (pulls: number, failures: number): number => ((pulls * (pulls + 1)) >> 1) + failures;

/**
 * The orders of each record's outcomes that hold no streak this long. No prior enters into it, so one table serves all.
 * With s successes, they are the coefficients of (1 + x + … + x^(fatal − 1))^(s + 1).
 */
export const ordersWithout = memoise((fatal): Float64Array => {
  const orders = new Float64Array(placeOf(mostTabledPulls + 1, 0));
  for (let failures = 0; failures < fatal; failures++) orders[placeOf(failures, failures)] = 1;
  for (let successes = 1; successes <= mostTabledPulls; successes++) {
    const most = (successes + 1) * (fatal - 1);
    for (let failures = 0, sum = 0; failures <= Math.min(most, mostTabledPulls - successes); failures++) {
      const pulls = successes + failures;
      sum += orders[placeOf(pulls - 1, failures)];
      if (failures >= fatal) sum -= orders[placeOf(pulls - 1 - fatal, failures - fatal)];
      // A sliding sum loses its digits as it falls, so the falling half is mirrored from the rising one.
      const mirror = most - failures;
      orders[placeOf(pulls, failures)] = mirror < failures ? orders[placeOf(successes + mirror, mirror)] : sum;
    }
  }
  return orders;
});

/** E[p^s q^f] for each record, which is the chance of any one order of its outcomes. */
export function momentsOf(posterior: Posterior, tabledPulls: number): Float64Array {
  const moments = new Float64Array(placeOf(tabledPulls + 1, 0));
  for (let failures = 0; failures <= tabledPulls; failures++) {
    moments[placeOf(tabledPulls, failures)] = Math.exp(posterior.logMoment(tabledPulls - failures, failures));
  }
  for (let pulls = tabledPulls - 1; pulls >= 0; pulls--) {
    const end = placeOf(pulls + 1, 0);
    for (let place = placeOf(pulls, 0); place < end; place++) {
      moments[place] = moments[place + pulls + 1] + moments[place + pulls + 2];
    }
  }
  return moments;
}
