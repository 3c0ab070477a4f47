import type { Budget } from "../../budget";
import { Complex } from "../../numerics/complex";
import { coefficientOf } from "../../numerics/inversion";
import type { Prior } from "../../priors/prior";
import { mostBends } from "./non-recalling-run";
import { columnsOf, FirstFailure, RunLaw, runWeights } from "./scan-law";
import { sum } from "./series-transform";

/** A series in z as a sum of powers of z^m, each times a series that is smooth. */
type ByBend = Complex[];

const zero = new Complex(0);

/** The renewal formula of `threshold-variance.ts`, at the same cost for any horizon. An m that long makes it 1-failure. */
export function nonRecallingRunVariance(
  prior: Prior,
  horizon: number,
  runLength: number,
  mean: number,
  budget: Budget,
): number {
  const m = Math.min(runLength, horizon);
  const run = new RunLaw(prior, m, budget);
  const fresh = scoreSeries(prior, columnsOf(prior).weights, 0, mean / horizon);
  const full = scoreSeries(prior, runWeights(prior, m), m, mean / horizon);

  /** The part that bends `bend` times or, without one, the whole. */
  const partAt = (s: Complex, bend?: number): Complex => {
    const at = new FirstFailure(prior, s, budget);
    const joined = (before: Complex, after: Complex): ByBend =>
      bend === undefined
        ? [before.plus(after.times(at.power(m)))]
        : Array.from({ length: bend + 1 }, (_, power) => [before, after][power] ?? zero);
    // From its m-th success on, an arm is kept in place of being played until it fails.
    const [all, unplayed, kept] = [fresh.untilFailure(at), full.untilFailure(at), full.kept(at)];
    const lasting = joined(at.complement, at.after(run));
    const drift = joined(all.drift, kept.drift.minus(unplayed.drift));
    const rise = joined(all.rise, kept.rise.minus(unplayed.rise));
    const acrossArms = quotient(product(drift, joined(all.score, unplayed.score.scaled(-1))), lasting);
    const total = rise.map((term, power) => term.plus(acrossArms[power].scaled(2)));
    return quotient(total, lasting).at(-1)!.times(at.z).over(at.oneMinusZ);
  };

  if (horizon > mostBends * m) return coefficientOf(partAt, horizon);
  let variance = 0;
  for (let bend = 0; bend * m < horizon; bend++) variance += coefficientOf((s) => partAt(s, bend), horizon - bend * m);
  return variance;
}

interface ScoreSeries {
  /** A₁, A₂ and D₁. */
  untilFailure(at: FirstFailure): Record<"drift" | "rise" | "score", Complex>;
  kept(at: FirstFailure): Record<"drift" | "rise", Complex>;
}

/** From here on, of arms that have had this run, and so have the score −c·run. Each is geometric for each atom. */
function scoreSeries(prior: Prior, weights: Float64Array, run: number, c: number): ScoreSeries {
  const { failures, successes } = columnsOf(prior);
  const weighted = (of: (q: number, p: number) => number): Float64Array =>
    weights.map((weight, atom) => weight * of(failures[atom], successes[atom]));
  const drift = weighted((q) => q - c);
  const rise = weighted((q, p) => p * q + (q - c) * (q - c - 2 * c * run));
  const score = weighted((q) => q * (1 - c - c * run));
  // What each further success adds to those two.
  const riseStep = weighted((q, p) => -2 * c * (q - c) * p);
  const scoreStep = weighted((q, p) => -c * q * p);
  const [keptDrift, keptRise, keptStep] = [drift, rise, weighted((q) => 2 * (q - c) ** 2)].map(
    (terms) => new Complex(sum(terms)),
  );
  return {
    untilFailure: (at) => ({
      drift: at.sumOver(drift),
      rise: at.sumOver(rise).plus(at.z.times(at.sumOverSquares(riseStep))),
      score: at.z.times(at.sumOver(score).plus(at.z.times(at.sumOverSquares(scoreStep)))),
    }),
    kept: ({ z, oneMinusZ }) => ({
      drift: keptDrift.over(oneMinusZ),
      rise: keptRise.plus(keptStep.times(z).over(oneMinusZ)).over(oneMinusZ),
    }),
  };
}

/** The term of x·y in one power, from as many terms of x as it has so far. */
const convolved = (x: ByBend, y: ByBend, power: number): Complex =>
  x.slice(0, power + 1).reduce((total, term, i) => total.plus(term.times(y[power - i])), zero);

const product = (x: ByBend, y: ByBend): ByBend => x.map((_, power) => convolved(x, y, power));

function quotient(x: ByBend, y: ByBend): ByBend {
  const terms: ByBend = [];
  x.forEach((term, power) => terms.push(term.minus(convolved(terms, y, power)).over(y[0])));
  return terms;
}
