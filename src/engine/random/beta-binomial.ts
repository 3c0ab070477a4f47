import { logFactorials, logRisings, tabledCounts } from "../numerics/log-beta";
import { beta } from "./beta";
import { binomial } from "./binomial";
import type { Random } from "./generator";
import { NegativeBinomial } from "./negative-binomial";

/** Past this α, a proposal would have to fit too closely. */
const largestShape = 8;
const steps = 64;
const stepOf = (odds: number): number => (3 * Math.sqrt(odds) + 1) | 0;
const oddsAt = (step: number): number => (step * step) / 9;

/**
 * Hits in n trials whose common chance is beta(α, β), where β is `base` and a whole number more.
 *
 * P(k) ∝ A(k)·B(n − k), with A(k) = Γ(α + k)/k! and B(j) = Γ(β + j)/j!. When hits are rare, B(n − k) is close to θᵏ.
 * So k is drawn from A(k)·θᵏ, whose table serves many n and β, and is accepted in proportion to B(n − k)/θᵏ.
 */
export class BetaBinomial {
  private readonly logRisings: Float64Array;
  private readonly proposals = new Array<NegativeBinomial | undefined>(steps).fill(undefined);

  constructor(
    private readonly alpha: number,
    private readonly base: number,
  ) {
    this.logRisings = logRisings(base);
  }

  draw(random: Random, trials: number, more: number): number {
    const { alpha, logRisings } = this;
    const shape = this.base + more;
    const fits = alpha <= largestShape && shape >= 1 + alpha / 4 && trials + more < tabledCounts;
    const step = fits ? stepOf(trials / (alpha + shape - 1)) : steps;
    if (step >= steps) return binomial(random, trials, beta(random, alpha, shape));

    const proposal = (this.proposals[step] ??= new NegativeBinomial(alpha, oddsAt(step)));
    const { logRatio } = proposal;
    // The misses at which B(j)·θʲ is greatest.
    const peak = Math.min(trials, (oddsAt(step) * (shape - 1)) | 0);
    const logPeak = logRisings[more + peak] - logFactorials[peak] + peak * logRatio;
    for (;;) {
      const misses = trials - proposal.draw(random);
      if (misses < 0) continue;
      const logAcceptance = logRisings[more + misses] - logFactorials[misses] + misses * logRatio - logPeak;
      const u = random.coarse();
      if (u < 1 + logAcceptance || u < Math.exp(logAcceptance)) return trials - misses;
    }
  }
}
