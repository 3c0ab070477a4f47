import { logBeta } from "../numerics/log-beta";
import type { Random } from "./generator";

/**
 * Draws from beta(a, b) that matter only if they are below a cut. There, the density lies under c·x^(r − 1), which
 * touches it at the cut. So a candidate comes with a chance equal to that curve's area, and is kept in proportion to
 * the density. If there is none, or it is not kept, the draw is above the cut.
 */
export class BetaTail {
  private readonly logCut: number;
  private readonly logRest: number;
  private readonly odds: number;

  constructor(readonly cut: number) {
    this.logCut = Math.log(cut);
    this.logRest = Math.log1p(-cut);
    this.odds = cut / (1 - cut);
  }

  /** The chance of a candidate. It is of no use above 1. */
  area(a: number, b: number): number {
    if (this.cut === 0) return 0;
    const power = this.power(a, b);
    if (!(power > 0) || this.cut === 1) return Infinity;
    return Math.exp(a * this.logCut + (b - 1) * this.logRest - logBeta(a, b)) / power;
  }

  /** A candidate, or Infinity if it is not kept or is above `limit`. */
  draw(random: Random, a: number, b: number, limit: number): number {
    const power = this.power(a, b);
    const logShare = Math.log(random.uniform()) / power;
    const x = this.cut * Math.exp(logShare);
    if (x > limit) return Infinity;
    const logAcceptance = (b - 1) * (Math.log1p(-x) - this.logRest) + (a - power) * logShare;
    const u = random.coarse();
    return u < 1 + logAcceptance || u < Math.exp(logAcceptance) ? x : Infinity;
  }

  /** r. When b > 1, (1 − x)^(b − 1) lies under its tangent on logarithmic axes, and otherwise it rises with x. */
  private power(a: number, b: number): number {
    return a - Math.max(0, b - 1) * this.odds;
  }
}
