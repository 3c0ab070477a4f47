import type { Moments } from "../numerics/moments";
import { logRising } from "../numerics/rising";
import { beta } from "../random/beta";
import { BetaBinomial } from "../random/beta-binomial";
import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";
import type { BetaShapes } from "./distribution";

/** What a prior says of an arm with s successes and f failures. */
export interface Posterior {
  /** ln E[p^s q^f]. */
  logMoment(successes: number, failures: number): number;
  /**
   * The chance that its next pull fails, and 1 if the prior rules the record out.
   * Passing the chances at (s + 1, f) and (s, f + 1) can save a sum over atoms.
   */
  failureChance(successes: number, failures: number, afterSuccess?: number, afterFailure?: number): number;
  /** The mean and variance of its true failure chance. */
  failureMoments(successes: number, failures: number): Moments;
  /** Draws its true failure chance. */
  draw(random: Random, successes: number, failures: number): number;
  /** Draws its failures in this many more pulls. */
  drawFailures(random: Random, successes: number, failures: number, pulls: number): number;
  /** What one `logMoment` or unaided `failureChance` takes from a budget. */
  readonly cost: number;
}

/** From E[p^s q^f] = E[p^(s+1) q^f] + E[p^s q^(f+1)]. It is 0 if either chance is too near its end to have all its digits. */
export function chanceFromNext(afterSuccess: number, afterFailure: number): number {
  return afterSuccess > 1e-7 && afterFailure < 0.9999 ? afterSuccess / (afterSuccess + (1 - afterFailure)) : 0;
}

export class BetaPosterior implements Posterior {
  readonly cost = 100;
  private readonly a: number;
  private readonly b: number;
  /** By failures. Most arms that are kept have had none or one. */
  private readonly samplers: (BetaBinomial | undefined)[] = [undefined, undefined];

  constructor({ a, b }: BetaShapes) {
    this.a = a;
    this.b = b;
  }

  logMoment(successes: number, failures: number): number {
    const { a, b } = this;
    // Γ(a + s)/Γ(a + b + s + f) as one ratio keeps its digits for long runs.
    if (successes > b + failures)
      return logRising(a, b) + logRising(b, failures) - logRising(a + successes, b + failures);
    return logRising(a, successes) + logRising(b, failures) - logRising(a + b, successes + failures);
  }

  failureChance(successes: number, failures: number): number {
    return (this.b + failures) / (this.a + this.b + successes + failures);
  }

  failureMoments(successes: number, failures: number): Moments {
    const [mean, count] = [this.failureChance(successes, failures), this.a + this.b + successes + failures];
    return { mean, variance: (mean * (this.a + successes)) / (count * (count + 1)) };
  }

  draw(random: Random, successes: number, failures: number): number {
    return beta(random, this.b + failures, this.a + successes);
  }

  drawFailures(random: Random, successes: number, failures: number, pulls: number): number {
    return failures < this.samplers.length
      ? (this.samplers[failures] ??= new BetaBinomial(this.b + failures, this.a)).draw(random, pulls, successes)
      : binomial(random, pulls, this.draw(random, successes, failures));
  }
}
