import { once, perObject } from "../numerics/memoise";
import { AtomicPosterior } from "./atomic-posterior";
import { BetaMixturePosterior } from "./beta-mixture-posterior";
import type { Atom, Distribution } from "./distribution";
import { OrderStatistics } from "./order-statistics";
import { BetaPosterior, type Posterior } from "./posterior";

/** Horizons with the same resolution share a `Prior`. */
export const resolutionFor = (horizon: number): number => 4 ** Math.max(5, Math.ceil(Math.log2(horizon) / 2));

/** A distribution with all that is derived from it, each part made on first use. Good for up to `resolution` trials. */
export class Prior {
  constructor(
    readonly distribution: Distribution,
    readonly resolution: number,
  ) {}

  readonly atoms = once((): Atom[] => this.distribution.atoms(this.resolution));
  readonly order = once(() => new OrderStatistics(this.distribution));
  readonly posterior = once((): Posterior => {
    const { shapes, betas } = this.distribution;
    if (shapes) return new BetaPosterior(shapes);
    return betas ? new BetaMixturePosterior(betas) : new AtomicPosterior(this.atoms());
  });

  expectation(of: (atom: Atom) => number): number {
    let sum = 0;
    for (const atom of this.atoms()) sum += atom.weight * of(atom);
    return sum;
  }
}

/** Something derived from a prior elsewhere, kept for as long as the prior is. */
export const perPrior: <T>(derive: (prior: Prior) => T) => (prior: Prior) => T = perObject;
