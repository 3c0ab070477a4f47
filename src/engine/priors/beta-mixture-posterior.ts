import type { Moments } from "../numerics/moments";
import { beta } from "../random/beta";
import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";
import type { WeightedBeta } from "./distribution";
import { BetaPosterior, chanceFromNext, type Posterior } from "./posterior";
import { betaPart, WeighedParts } from "./weighed-parts";

/** A mixture of betas stays one: each gains the counts, and is weighed by how likely it made them. */
export class BetaMixturePosterior extends WeighedParts implements Posterior {
  readonly cost: number;

  constructor(private readonly betas: WeightedBeta[]) {
    super(betas.map((shapes) => betaPart(shapes, shapes.weight)));
    this.cost = 100 + 100 * betas.length;
  }

  given(successes: number, failures: number): WeightedBeta[] {
    const shares = this.sharesGiven(successes, failures);
    return this.betas
      .map(({ a, b }, i) => ({ weight: shares[i], a: a + successes, b: b + failures }))
      .filter(({ weight }) => weight > 1e-15);
  }

  override failureChance(successes: number, failures: number, afterSuccess = 0, afterFailure = 1): number {
    return chanceFromNext(afterSuccess, afterFailure) || super.failureChance(successes, failures);
  }

  failureMoments(successes: number, failures: number): Moments {
    const shares = this.sharesGiven(successes, failures);
    const parts = this.betas.map((shapes) => new BetaPosterior(shapes).failureMoments(successes, failures));
    const mean = parts.reduce((sum, part, i) => sum + shares[i] * part.mean, 0);
    const variance = parts.reduce((sum, part, i) => sum + shares[i] * (part.variance + (part.mean - mean) ** 2), 0);
    return { mean, variance };
  }

  draw(random: Random, successes: number, failures: number): number {
    let place = 0;
    if (this.betas.length > 1) {
      const shares = this.sharesGiven(successes, failures);
      for (let rest = random.uniform(); place < shares.length - 1 && (rest -= shares[place]) > 0;) place++;
    }
    const { a, b } = this.betas[place];
    return beta(random, b + failures, a + successes);
  }

  drawFailures(random: Random, successes: number, failures: number, pulls: number): number {
    return binomial(random, pulls, this.draw(random, successes, failures));
  }
}
