// The arms of a data file, as a pool.
import betainc from "@stdlib/math-base-special-betainc";
import { once } from "../numerics/memoise";
import { halvings, integrate, panelsBetween, refine } from "../numerics/quadrature";
import { solveIncreasing } from "../numerics/search";
import { BetaMixturePosterior } from "../priors/beta-mixture-posterior";
import type { ArmPool, WeightedBeta } from "../priors/distribution";
import { recordOf, type ArmRecord } from "./records";

export function armsAtTheirRates(rates: number[]): ArmPool {
  return { rates, draw: (_, arm) => 1 - rates[arm], bestRate: once(() => 1 - rates.reduce((x, y) => Math.max(x, y))) };
}

/** Each arm's chance is unknown, and follows the posterior of the fitted prior, given that arm's own counts. */
export function armsByPosterior(
  rates: number[],
  trials: number[],
  records: ArmRecord[],
  components: WeightedBeta[],
): ArmPool {
  const posterior = new BetaMixturePosterior(components);
  return {
    rates,
    draw(random, arm) {
      const { successes, failures } = recordOf(rates[arm], trials[arm]);
      return posterior.draw(random, successes, failures);
    },
    bestRate: once(() =>
      expectedLeast(
        records.map(({ successes, failures, arms }) => ({ arms, parts: posterior.given(successes, failures) })),
      ),
    ),
  };
}

/** E[the least q] = ∫ Π P(q > x) dx, over all the arms. */
function expectedLeast(groups: { arms: number; parts: WeightedBeta[] }[]): number {
  // An arm counts only from where it might be, so a large pool costs little more than its best arms do.
  const contenders = groups
    .map((group) => ({ ...group, from: Math.min(...group.parts.map(lowEnd)) }))
    .sort((one, other) => one.from - other.from);
  const allAbove = (x: number): number => {
    let log = 0;
    for (const { arms, parts, from } of contenders) {
      if (from >= x || log < -40) break;
      const below = parts.reduce((sum, { weight, a, b }) => sum + weight * betainc(x, b, a), 0);
      log += arms * Math.log1p(-Math.min(1, below));
    }
    return Math.exp(log);
  };
  const from = contenders[0].from;
  const to = solveIncreasing((x) => -allAbove(x), -1e-12, from, 1, 1e-3);
  const edges = halvings(0.1).map((share) => to - share * (to - from));
  const panels = refine(allAbove, panelsBetween(edges, from, to), { absolute: 1e-7 * (to - from), relative: 1e-7 });
  return panels.reduce((sum, panel) => sum + integrate(allAbove, panel), from);
}

/** A failure chance that is all but surely too low. A beta near 1 has a long tail downwards. */
function lowEnd({ a, b }: WeightedBeta): number {
  const mean = b / (a + b);
  return Math.max(0, mean - 7 * Math.sqrt((mean * (1 - mean)) / (a + b + 1)) - (mean > 0.5 ? 25 / (a + b) : 0));
}
