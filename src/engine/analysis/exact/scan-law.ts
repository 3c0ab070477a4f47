import type { Budget } from "../../budget";
import { maxHorizon } from "../../limits";
import { Complex } from "../../numerics/complex";
import { perPrior, type Prior } from "../../priors/prior";

/** Past this resolution, the atoms made for the longest horizon are fewer. They serve, since a run has no sharp peak. */
const finest = 4 ** 8;

/** The atoms, best first. */
export const columnsOf = perPrior((prior) => {
  const atoms = (prior.resolution > finest ? prior.distribution.atoms(maxHorizon) : prior.atoms()).toSorted(
    (one, other) => one.failure - other.failure || other.success - one.success,
  );
  return {
    weights: Float64Array.from(atoms, ({ weight }) => weight),
    failures: Float64Array.from(atoms, ({ failure }) => failure),
    failing: Float64Array.from(atoms, ({ weight, failure }) => weight * failure),
    successes: Float64Array.from(atoms, ({ success }) => success),
    logSuccesses: Float64Array.from(atoms, ({ success, failure }) =>
      failure < 0.5 ? Math.log1p(-failure) : Math.log(success),
    ),
  };
});

/** A fresh arm that has just had c successes in a row. For a sum over c to be an integral, c need not be whole. */
export class RunLaw {
  /** By atom, the chance of this run and then a failure. Atoms that add nothing are left off. */
  readonly ending: Float64Array;
  /** M_c, its chance. */
  readonly chance: number = 0;
  /** r_c, the chance that it ends here. */
  readonly endChance: number = 0;
  /** E[trials; the arm fails before c successes]. */
  readonly shorterTrials: number;
  /** Likewise of their square. */
  readonly shorterSquares: number;
  /** The arm's failure chance if the run ends here, and how much less that would be after one more success. */
  readonly keptRate: number;
  readonly keptRateFall: number;

  constructor(
    prior: Prior,
    readonly length: number,
    budget: Budget,
  ) {
    const { weights, failures, successes, logSuccesses } = columnsOf(prior);
    let trials = 0,
      pairs = 0,
      failing = 0,
      succeeding = 0;
    let atom = 0;
    const ending: number[] = [];
    for (; atom < weights.length; atom++) {
      const logPower = length > 0 ? length * logSuccesses[atom] : 0;
      const power = Math.exp(logPower);
      if (power <= 1e-20 * this.endChance) break;
      ending.push(weights[atom] * power * failures[atom]);
      this.chance += weights[atom] * power;
      this.endChance += ending[atom];
      failing += ending[atom] * failures[atom];
      succeeding += ending[atom] * successes[atom];
      if (failures[atom] === 0) continue;
      const own = -Math.expm1(logPower) / failures[atom] - length * power;
      trials += weights[atom] * own;
      // E[trials·(trials + 1)]. Where a failure is unlikely its formula cancels, and its first order in q serves.
      pairs +=
        weights[atom] *
        (logPower > -1e-5
          ? (length * (length + 1) * (length + 2) * failures[atom]) / 3
          : (2 * own) / failures[atom] - length * (length + 1) * power);
    }
    budget.spend(60 * atom + 2 * weights.length);
    for (; atom < weights.length; atom++) {
      trials += weights[atom] / failures[atom];
      pairs += (2 * weights[atom]) / failures[atom] ** 2;
    }
    this.shorterTrials = trials;
    this.shorterSquares = pairs - trials;
    this.ending = new Float64Array(ending);

    const kept = (this.keptRate = failing > 0 ? failing / this.endChance : 0);
    // The posterior's variance over its mean success chance, without a difference of near rates.
    const keptSuccess = succeeding / this.endChance;
    const spread = ending.reduce(
      (sum, weight, i) => sum + weight * (kept - failures[i]) * (successes[i] - keptSuccess),
      0,
    );
    this.keptRateFall = succeeding > 0 ? spread / succeeding : 0;
  }
}

/** By atom, the chance that a fresh arm starts with this many successes. */
export function runWeights(prior: Prior, length: number): Float64Array {
  const { weights, logSuccesses } = columnsOf(prior);
  return weights.map((weight, atom) => weight * Math.exp(length * logSuccesses[atom]));
}

/** The power series of a fresh arm's first failure, at z = e^−s. Each is a geometric series for each atom. */
export class FirstFailure {
  readonly z: Complex;
  readonly oneMinusZ: Complex;
  /** R = Σ r_j z^(j+1) = E[qz/(1 − pz)], and 1 − R. Each keeps its digits when small. */
  readonly series: Complex;
  readonly complement: Complex;
  /** By atom, 1/(1 − pz). */
  private readonly real: Float64Array;
  private readonly imaginary: Float64Array;

  constructor(
    prior: Prior,
    private readonly s: Complex,
    private readonly budget: Budget,
  ) {
    const { weights, failures, successes, failing } = columnsOf(prior);
    budget.spend(2000 + 12 * weights.length);
    this.z = this.power(1);
    const { re, im } = (this.oneMinusZ = s.scaled(-1).expm1().scaled(-1));
    const real = (this.real = new Float64Array(weights.length));
    const imaginary = (this.imaginary = new Float64Array(weights.length));
    for (let i = 0; i < weights.length; i++) {
      const x = failures[i] + successes[i] * re;
      const y = successes[i] * im;
      real[i] = x / (x * x + y * y);
      imaginary[i] = -y / (x * x + y * y);
    }
    this.complement = this.oneMinusZ.times(this.sumOver(weights));
    this.series = this.z.times(this.sumOver(failing));
  }

  power(exponent: number): Complex {
    return this.s.scaled(-exponent).exp();
  }

  /** The terms of R from j = c on, over z^c. */
  after({ ending }: RunLaw): Complex {
    return this.z.times(this.sumOver(ending));
  }

  /** ln R_c, where R_c has only the terms of R before j = c. */
  logBefore(run: RunLaw): Complex {
    return this.complement
      .plus(this.power(run.length).times(this.after(run)))
      .scaled(-1)
      .log1p();
  }

  /** Σ weight/(1 − pz)², over the atoms. */
  sumOverSquares(weights: Float64Array): Complex {
    this.budget.spend(200 + 3 * weights.length);
    const { real, imaginary } = this;
    let re = 0;
    let im = 0;
    for (let i = 0; i < weights.length; i++) {
      re += weights[i] * (real[i] - imaginary[i]) * (real[i] + imaginary[i]);
      im += weights[i] * real[i] * imaginary[i];
    }
    return new Complex(re, 2 * im);
  }

  /** Σ weight/(1 − pz). */
  sumOver(weights: Float64Array): Complex {
    this.budget.spend(200 + 2 * weights.length);
    const { real, imaginary } = this;
    let re = 0;
    let im = 0;
    for (let i = 0; i < weights.length; i++) {
      re += weights[i] * real[i];
      im += weights[i] * imaginary[i];
    }
    return new Complex(re, im);
  }
}
