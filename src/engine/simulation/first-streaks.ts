import type { Posterior } from "../priors/posterior";
import type { Random } from "../random/generator";

/** A fresh arm's failures before its first success. Where successes are rare, most arms need no other draw. */
export class FirstStreaks {
  /** E[q^j], as far as it has been needed. */
  private readonly atLeast = [1];

  constructor(private readonly posterior: Posterior) {}

  draw(random: Random, most: number): number {
    const { atLeast } = this;
    for (let j = atLeast.length; j <= most; j++) atLeast.push(Math.exp(this.posterior.logMoment(0, j)));
    const level = random.uniform();
    if (level < atLeast[most]) return most;
    // Not `firstWhere`, whose branches would often be mispredicted.
    let streak = 0;
    for (let step = 1 << (31 - Math.clz32(most)); step > 0; step >>= 1) {
      streak += step & -Number(level < atLeast[Math.min(most, streak + step)]);
    }
    return streak;
  }
}
