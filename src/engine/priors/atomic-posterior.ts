import { weightedMoments, type Moments } from "../numerics/moments";
import { firstWhere } from "../numerics/search";
import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";
import { AliasTable } from "../random/alias-table";
import type { Atom } from "./distribution";
import { chanceFromNext, type Posterior } from "./posterior";

/** Stands in for ln 0, because 0 × −∞ is NaN. */
const logZero = -1e280;
const safeLog = (x: number): number => Math.max(logZero, Math.log(x));
/** Atoms this far below the likeliest, in logs, add nothing to a double. */
const negligible = 45;

interface Sampler {
  first: number;
  table: AliasTable;
}

export class AtomicPosterior implements Posterior {
  readonly cost: number;
  /** The atoms' chances are in increasing order, which the other lists follow. */
  private readonly chances: Float64Array;
  private readonly logSuccess: Float64Array;
  private readonly logFailure: Float64Array;
  private readonly logWeight: Float64Array;
  /** By failures, then successes. */
  private readonly samplers: Map<number, Sampler>[] = [];

  // What `weigh` leaves: posterior weights from `first` to `last`, in units of exp(logScale).
  private readonly weights: Float64Array;
  private first = 0;
  private last = 0;
  private logScale = 0;

  constructor(atoms: Atom[]) {
    const sorted = atoms.toSorted((one, other) => one.failure - other.failure || other.success - one.success);
    this.chances = Float64Array.from(sorted, ({ failure }) => failure);
    this.logSuccess = Float64Array.from(sorted, ({ success, failure }) =>
      failure < 0.5 ? Math.log1p(-failure) : safeLog(success),
    );
    this.logFailure = this.chances.map(safeLog);
    this.logWeight = Float64Array.from(sorted, ({ weight }) => safeLog(weight));
    this.weights = new Float64Array(atoms.length);
    this.cost = 100 + 10 * Math.min(atoms.length, 200 + atoms.length / 16);
  }

  logMoment(successes: number, failures: number): number {
    const total = this.weigh(successes, failures);
    return total > 0 ? this.logScale + Math.log(total) : -Infinity;
  }

  failureChance(successes: number, failures: number, afterSuccess = 0, afterFailure = 1): number {
    const quick = chanceFromNext(afterSuccess, afterFailure);
    if (quick > 0) return quick;
    const total = this.weigh(successes, failures);
    let failing = 0;
    for (let i = this.first; i <= this.last; i++) failing += this.weights[i] * this.chances[i];
    return total > 0 ? failing / total : 1;
  }

  failureMoments(successes: number, failures: number): Moments {
    this.weigh(successes, failures);
    return weightedMoments(this.chances, this.weights, this.first, this.last + 1);
  }

  /** Long records share the table of a slightly shorter one, and rejection accounts for the other successes. */
  draw(random: Random, successes: number, failures: number): number {
    const spare = successes < 16 ? 0 : successes % (1 << (28 - Math.clz32(Math.min(successes, 2 ** 30))));
    const { first, table } = this.samplerFor(successes - spare, failures);
    for (;;) {
      const atom = first + table.draw(random);
      const logAcceptance = spare * (this.logSuccess[atom] - this.logSuccess[first]);
      if (spare === 0 || random.uniform() < Math.exp(logAcceptance)) return this.chances[atom];
    }
  }

  drawFailures(random: Random, successes: number, failures: number, pulls: number): number {
    return binomial(random, pulls, this.draw(random, successes, failures));
  }

  private samplerFor(successes: number, failures: number): Sampler {
    const samplers = (this.samplers[failures] ??= new Map());
    let sampler = samplers.get(successes);
    if (!sampler) {
      this.weigh(successes, failures);
      sampler = { first: this.first, table: new AliasTable(this.weights.subarray(this.first, this.last + 1)) };
      samplers.set(successes, sampler);
    }
    return sampler;
  }

  /** The likelihood has one peak, so only the atoms around it are visited. Returns their total weight. */
  private weigh(successes: number, failures: number): number {
    const { chances, logSuccess, logFailure, logWeight, weights } = this;
    const peak = firstWhere(0, chances.length - 1, (i) => chances[i] * (successes + failures) >= failures);
    let best = -Infinity;
    const reach = (from: number, step: number): number => {
      let i = from;
      for (; i >= 0 && i < chances.length; i += step) {
        const logLikelihood = successes * logSuccess[i] + failures * logFailure[i];
        if (logLikelihood < best - negligible) break;
        weights[i] = logLikelihood + logWeight[i];
        if (weights[i] > best) best = weights[i];
      }
      return i - step;
    };
    const last = (this.last = reach(peak, 1));
    const first = (this.first = reach(peak - 1, -1));
    this.logScale = best;
    let total = 0;
    for (let i = first; i <= last; i++) total += weights[i] = Math.exp(weights[i] - best);
    return best > logZero / 2 ? total : 0;
  }
}
