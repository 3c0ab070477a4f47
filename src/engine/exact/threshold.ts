import type { Budget } from "../budget";
import { logOrders } from "../numerics/rising";
import { firstWhere } from "../numerics/search";
import type { Need } from "../need";
import type { Prior } from "../priors/prior";
import { SeriesTransform, sum } from "./series-transform";

/**
 * A threshold rule starts afresh with each arm, so it is a renewal process. An arm can only be dropped on a staircase
 * of records, one for each count of successes, and the prior is needed only there.
 */
export function thresholdFailures(prior: Prior, horizon: number, need: Need, budget: Budget): number {
  const transform = new SeriesTransform(horizon, budget);
  const posterior = prior.posterior();
  const needAt = (failures: number): number => (failures > 0 ? need(failures) : 0);

  // The last step of the staircase that the horizon reaches, and the successes that it spans.
  const lastRow = firstWhere(1, horizon, (f) => needAt(f) + f >= horizon);
  const width = Math.min(need(lastRow), horizon - lastRow + 1);
  const lastStep = firstWhere(1, lastRow, (f) => need(f) >= width);
  const firstStep = firstWhere(1, lastStep, (f) => need(f) > 0);
  budget.expect(2 * width * posterior.cost + (lastStep - firstStep) * width + 3 * transform.transformWork);

  // Chances by pull: of being dropped at it, and of that together with a failure at the next pull, had it been kept.
  const dropped = new Float64Array(horizon + 1);
  const spared = new Float64Array(horizon + 1);
  // Of all the orders of s successes and the failures so far, the share in which the arm is still in play.
  const inPlay = new Float64Array(width).fill(1);
  for (let f = firstStep; f <= lastStep; f++) {
    const [from, to] = [needAt(f - 1), Math.min(need(f), width)];
    budget.spend(2 * (to - from) * posterior.cost + 2 * (width - to));
    for (let s = from; s < to; s++) {
      const orders = logOrders(s, f - 1);
      dropped[s + f] += inPlay[s] * Math.exp(orders + posterior.logMoment(s, f));
      spared[s + f] += inPlay[s] * Math.exp(orders + posterior.logMoment(s, f + 1));
    }
    for (let s = to, share = 0; s < width; s++) {
      const endsInSuccess = s / (s + f);
      inPlay[s] = share = share * endsInSuccess + inPlay[s] * (1 - endsInSuccess);
    }
  }

  const survival = remainders(1, dropped);
  const failing = remainders(posterior.failureChance(0, 0), spared);
  return sum(transform.renewal(failing, survival));
}

/** What is left of a total after each loss in turn, with Kahan's compensation. */
function remainders(total: number, losses: Float64Array): Float64Array {
  let carry = 0;
  return losses.map((loss) => {
    const next = total - (loss + carry);
    carry = next - total + (loss + carry);
    return (total = next);
  });
}
