// An arm's final estimate is its posterior failure chance after n pulls. It is fixed whether or not they are all made.
import { firstWhere } from "../../numerics/search";
import type { Posterior } from "../../priors/posterior";

export const finalEstimateWork = ({ cost }: Posterior, horizon: number): number => 2 * cost * horizon;

/** The distribution of an arm's final estimate. */
export class FinalEstimate {
  /** By the failures in n pulls, and so in increasing order. */
  private readonly values: Float64Array;
  /** Over the first so many values: the sum of their chances, and that of their chances times themselves. */
  private readonly shares: Float64Array;
  private readonly moments: Float64Array;

  constructor(belief: Posterior, horizon: number) {
    this.values = new Float64Array(horizon + 1).map((_, f) => belief.failureChance(horizon - f, f));
    [this.shares, this.moments] = [new Float64Array(horizon + 2), new Float64Array(horizon + 2)];
    for (let f = 0, logOrders = 0; f <= horizon; f++) {
      const share = Math.exp(logOrders + belief.logMoment(horizon - f, f));
      this.shares[f + 1] = this.shares[f] + share;
      this.moments[f + 1] = this.moments[f] + share * this.values[f];
      logOrders += Math.log((horizon - f) / (f + 1));
    }
  }

  get least(): number {
    return this.values[0];
  }

  shareAtMost(x: number): number {
    return this.shares[this.countAtMost(x)];
  }

  /** E[(x − the estimate)⁺]. */
  shortfall(x: number): number {
    const count = this.countAtMost(x);
    return Math.max(0, x * this.shares[count] - this.moments[count]);
  }

  private countAtMost(x: number): number {
    return firstWhere(0, this.values.length - 1, (f) => this.values[f] > x);
  }
}
