import { logBeta } from "../numerics/log-beta";
import type { Random } from "./generator";

/** ln x, for the x with this logit. */
const logOf = (logit: number): number => Math.min(0, logit) - Math.log1p(Math.exp(-Math.abs(logit)));

/**
 * Draws from beta(a, b) that matter only if they are below a cut. There, the density lies under c·x^(r − 1), which
 * touches it at the cut. So a candidate comes with a chance equal to that curve's area, and is kept in proportion to
 * the density. If there is none, or it is not kept, the draw is above the cut. Cut and draws are logits.
 *
 * When b < 1 ≤ a, the density has a pole at 1, and near it c/(1 − x) is the closer curve.
 */
export class BetaTail {
  private readonly logCut: number;
  private readonly logRest: number;
  private readonly odds: number;

  constructor(readonly cut: number) {
    this.logCut = logOf(cut);
    this.logRest = logOf(-cut);
    this.odds = Math.exp(cut);
  }

  /** The chance of a candidate. It is of no use above 1. */
  area(a: number, b: number): number {
    if (this.cut === -Infinity) return 0;
    if (!(this.power(a, b) > 0) || this.cut === Infinity) return Infinity;
    if (this.isNearPole(a, b)) return -this.logRest * Math.exp(-logBeta(a, b));
    return Math.exp(this.logHeight(a, b) - logBeta(a, b)) / this.power(a, b);
  }

  /** A candidate, or Infinity if it is not kept. */
  draw(random: Random, a: number, b: number): number {
    if (this.isNearPole(a, b)) {
      const logRest = this.logRest * random.uniform();
      const logX = Math.log(-Math.expm1(logRest));
      return isKept(random, (a - 1) * logX + b * logRest) ? logX - logRest : Infinity;
    }
    const power = this.power(a, b);
    const logShare = Math.log(random.uniform()) / power;
    const logX = this.logCut + logShare;
    const logRest = Math.log(-Math.expm1(logX));
    return isKept(random, (b - 1) * (logRest - this.logRest) + (a - power) * logShare) ? logX - logRest : Infinity;
  }

  /** r. When b > 1, (1 − x)^(b − 1) lies under its tangent on logarithmic axes, and otherwise it rises with x. */
  private power(a: number, b: number): number {
    return b > 1 ? a - (b - 1) * this.odds : a;
  }

  /** The logarithm of x^a·(1 − x)^(b − 1) at the cut. */
  private logHeight(a: number, b: number): number {
    return a * this.logCut + (b - 1) * this.logRest;
  }

  private isNearPole(a: number, b: number): boolean {
    return b < 1 && a >= 1 && this.cut > 0 && -this.logRest * a < Math.exp(this.logHeight(a, b));
  }
}

function isKept(random: Random, logChance: number): boolean {
  const u = random.coarse();
  return u < 1 + logChance || u < Math.exp(logChance);
}
