// The arms of a data file, as a pool.
import betainc from "@stdlib/math-base-special-betainc";
import { mean, min } from "d3-array";
import { once } from "../../numerics/memoise";
import { halvings, integrate, panelsBetween, refine } from "../../numerics/quadrature";
import { solveIncreasing } from "../../numerics/search";
import { Random } from "../../random/generator";
import { BetaMixturePosterior } from "../beta-mixture-posterior";
import type { ArmPool, WeightedBeta } from "../distribution";
import { recordOf, recordsOf, type ArmRecord } from "./records";

/** The chance that some other arms all have failure chances above a rate. */
type Rivals = (rate: number) => number;

/** The answer without rivals is kept. */
function withRivals(bestRate: (rivals?: Rivals) => number): ArmPool["bestRate"] {
  const alone = once(bestRate);
  return (rivals) => (rivals ? bestRate(rivals) : alone());
}

function integral(f: (x: number) => number, from: number, to: number): number {
  const edges = halvings(0.2).map((share) => to - share * (to - from));
  const panels = refine(f, panelsBetween(edges, from, to), { absolute: 1e-6 * (to - from), relative: 1e-7 });
  return panels.reduce((sum, panel) => sum + integrate(f, panel), 0);
}

/** The expected least of a known rate and the rivals'. */
const leastWith = (rate: number, rivals?: Rivals): number => (rivals && rate > 0 ? integral(rivals, 0, rate) : rate);

export function armsAtTheirRates(rates: number[]): ArmPool {
  return {
    rates,
    chances: () => (arm) => 1 - rates[arm],
    bestRate: withRivals((rivals) => leastWith(1 - rates.reduce((x, y) => Math.max(x, y)), rivals)),
  };
}

/** Each replicate takes one of the `priors`, and draws every arm's chance from its posterior, given the arm's counts. */
export function armsByPosterior(rates: number[], trials: number[], priors: () => WeightedBeta[][]): ArmPool {
  const posteriors = once(() => priors().map((components) => new BetaMixturePosterior(components)));
  return {
    rates,
    chances(random) {
      const posterior = posteriors()[random.below(posteriors().length)];
      return (arm) => {
        const { successes, failures } = recordOf(rates[arm], trials[arm]);
        return posterior.draw(random, successes, failures);
      };
    },
    posteriors() {
      const records = recordsOf(rates, trials);
      return posteriors().map((posterior) =>
        records.map(({ successes, failures, arms }) => ({ arms, betas: posterior.given(successes, failures) })),
      );
    },
    // The records are not merged, as the best arm is what merging would lose.
    bestRate: withRivals((rivals) => {
      const records = recordsOf(rates, trials);
      return mean(posteriors(), (posterior) => expectedLeast(records, posterior, rivals))!;
    }),
  };
}

/** One of the pools that `pool` may be: each arm has the same chance in every replicate. */
export function drawnOnce(pool: ArmPool, random: Random): ArmPool {
  // An arm's chance comes again from its own stream, so that a large pool's need not be kept.
  const seed = Array.from({ length: 4 }, () => random.word());
  const stream = new Random(...seed);
  const draw = pool.chances(stream);
  const chanceOf = (arm: number): number => (stream.restart(seed, arm), draw(arm));
  return {
    rates: pool.rates,
    chances: () => chanceOf,
    bestRate: withRivals((rivals) =>
      leastWith(
        min(pool.rates, (_, arm) => chanceOf(arm))!,
        rivals,
      ),
    ),
  };
}

/** Some arms with one posterior, whose failure chances are all but surely above `from`. */
interface Contender {
  arms: number;
  parts: WeightedBeta[];
  from: number;
}

/** E[the least q] = ∫ Π P(q > x) dx, over all the arms. */
function expectedLeast(records: ArmRecord[], posterior: BetaMixturePosterior, rivals?: Rivals): number {
  // An arm counts only from where it might be, so a large pool costs little more than its best arms do.
  const all = records
    .map(({ successes, failures, arms }) => {
      const parts = posterior.given(successes, failures);
      return { arms, parts, from: Math.min(...parts.map(lowEnd)) };
    })
    .sort((one, other) => one.from - other.from);
  const { from } = all[0];
  const to = solveIncreasing((x) => -chanceAllAbove(all, x), -1e-9, from, 1, 0.05);
  const contenders = all.filter((each) => chanceAllAbove([each], to) < 1 - 1e-9 / all.length);
  return leastWith(from, rivals) + integral((x) => chanceAllAbove(contenders, x) * (rivals?.(x) ?? 1), from, to);
}

/** The contenders are in order of `from`. */
function chanceAllAbove(contenders: Contender[], x: number): number {
  let log = 0;
  for (const { arms, parts, from } of contenders) {
    if (from >= x || log < -25) break;
    const below = parts.reduce((sum, { weight, a, b }) => sum + weight * betainc(x, b, a), 0);
    log += arms * Math.log1p(-Math.min(1, below));
  }
  return Math.exp(log);
}

/** A failure chance that is all but surely too low. A beta near 1 has a long tail downwards. */
function lowEnd({ a, b }: WeightedBeta): number {
  const mean = b / (a + b);
  return Math.max(0, mean - 7 * Math.sqrt((mean * (1 - mean)) / (a + b + 1)) - (mean > 0.5 ? 25 / (a + b) : 0));
}
