// An arm's next failure chance under a mixture of betas and single values, with no quadrature.
import { logBeta } from "../numerics/log-beta";
import type { Shapes } from "../priors/distribution";
import type { ChanceOf } from "./chain";

/** A beta or a single value, with its share of the arms. */
export interface PriorPart {
  logWeight(successes: number, failures: number): number;
  chanceOf: ChanceOf;
}

export function betaPart({ a, b }: Shapes, share: number): PriorPart {
  const logScale = Math.log(share) - logBeta(a, b);
  return {
    logWeight: (s, f) => logScale + logBeta(a + s, b + f),
    chanceOf: (s, f) => (b + f) / (a + b + s + f),
  };
}

export function valuePart(value: number, share: number): PriorPart {
  const [logShare, logSuccess, logFailure] = [Math.log(share), Math.log(value), Math.log1p(-value)];
  return {
    logWeight: (s, f) => logShare + (s && s * logSuccess) + (f && f * logFailure),
    chanceOf: () => 1 - value,
  };
}

/** It is 1 for a record that the parts rule out. */
export function chanceUnderParts(parts: PriorPart[]): ChanceOf {
  const logs = new Float64Array(parts.length);
  return (successes, failures) => {
    let [likeliest, total, failing] = [-Infinity, 0, 0];
    for (let i = 0; i < parts.length; i++)
      likeliest = Math.max(likeliest, (logs[i] = parts[i].logWeight(successes, failures)));
    for (let i = 0; i < parts.length; i++) {
      // The others add nothing to a double.
      if (!(logs[i] > likeliest - 45)) continue;
      const weight = Math.exp(logs[i] - likeliest);
      total += weight;
      failing += weight * parts[i].chanceOf(successes, failures);
    }
    return total > 0 ? failing / total : 1;
  };
}
