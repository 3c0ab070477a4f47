// A mixture of betas and single values, weighed by an arm's record with no quadrature.
import { betaShareAtMost } from "../numerics/beta-share";
import { logBeta } from "../numerics/log-beta";
import { solveIncreasing } from "../numerics/search";
import type { BetaShapes } from "./distribution";

/** A beta or a single value, with its share of the arms. */
export interface PriorPart {
  /** ln of that share times E[p^s q^f]. */
  logWeight(successes: number, failures: number): number;
  failureChance(successes: number, failures: number): number;
  /** The posterior chance that its chance of success is at most `x`. */
  shareAtMost(x: number, successes: number, failures: number): number;
}

export function betaPart({ a, b }: BetaShapes, share: number): PriorPart {
  const logScale = Math.log(share) - logBeta(a, b);
  return {
    logWeight: (s, f) => logScale + logBeta(a + s, b + f),
    failureChance: (s, f) => (b + f) / (a + b + s + f),
    shareAtMost: (x, s, f) => betaShareAtMost(x, a + s, b + f),
  };
}

export function valuePart(value: number, share: number): PriorPart {
  const [logShare, logSuccess, logFailure] = [Math.log(share), Math.log(value), Math.log1p(-value)];
  return {
    logWeight: (s, f) => logShare + (s && s * logSuccess) + (f && f * logFailure),
    failureChance: () => 1 - value,
    shareAtMost: (x) => Number(value <= x),
  };
}

export class WeighedParts {
  private readonly shares: Float64Array;
  // The record last weighed, and its `logMoment`.
  private successes = NaN;
  private failures = NaN;
  private logTotal = NaN;

  constructor(private readonly parts: PriorPart[]) {
    this.shares = new Float64Array(parts.length);
  }

  /** How likely each part is for an arm with this record: all 0 if they rule it out. The next call writes over them. */
  sharesGiven(successes: number, failures: number): Float64Array {
    const { parts, shares } = this;
    if (successes === this.successes && failures === this.failures) return shares;
    let likeliest = -Infinity,
      total = 0;
    for (let i = 0; i < parts.length; i++)
      likeliest = Math.max(likeliest, (shares[i] = parts[i].logWeight(successes, failures)));
    // The others add nothing to a double.
    for (let i = 0; i < parts.length; i++)
      total += shares[i] = shares[i] > likeliest - 45 ? Math.exp(shares[i] - likeliest) : 0;
    for (let i = 0; i < parts.length; i++) shares[i] &&= shares[i] / total;
    [this.successes, this.failures, this.logTotal] = [successes, failures, likeliest + Math.log(total)];
    return shares;
  }

  logMoment(successes: number, failures: number): number {
    this.sharesGiven(successes, failures);
    return this.logTotal;
  }

  /** Of the posterior of an arm's chance of success. It is 0 for a record that the parts rule out. */
  quantile(level: number, successes: number, failures: number): number {
    const shares = this.sharesGiven(successes, failures);
    const atMost = (x: number): number =>
      shares.reduce((sum, share, i) => sum + (share && share * this.parts[i].shareAtMost(x, successes, failures)), 0);
    // Halving the logit finds a tiny chance as well as a middling one.
    const chanceAt = (logit: number): number => 1 / (1 + Math.exp(-logit));
    if (this.logTotal === -Infinity || atMost(0) >= level) return 0;
    const logit = solveIncreasing((logit) => atMost(chanceAt(logit)), level, -40, 40, 1e-12);
    return Number(chanceAt(logit).toPrecision(10));
  }

  /** It is 1 for a record that the parts rule out. */
  failureChance(successes: number, failures: number): number {
    const shares = this.sharesGiven(successes, failures);
    let failing = 0;
    for (let i = 0; i < shares.length; i++)
      if (shares[i] > 0) failing += shares[i] * this.parts[i].failureChance(successes, failures);
    return this.logTotal > -Infinity ? failing : 1;
  }
}
