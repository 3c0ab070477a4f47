import type { Budget } from "../../budget";
import type { Complex } from "../../numerics/complex";
import { coefficientOf } from "../../numerics/inversion";
import type { Prior } from "../../priors/prior";
import { FirstFailure, RunLaw } from "./scan-law";

/** The failures bend at each multiple of m, but past this many the bends are too gentle to matter. */
export const mostBends = 8;

/** (1 − z)·Σ W(n)·z^n, where W(n) is the expected failures: (R_m + r_m·z^(m+1)/(1 − z)) / (1 − R_m). */
export function failuresByTrial(at: FirstFailure, run: RunLaw): Complex {
  const longRuns = at.power(run.length).times(at.after(run));
  const kept = at
    .power(run.length + 1)
    .scaled(run.endChance)
    .over(at.oneMinusZ);
  return at.series.minus(longRuns).plus(kept).over(at.complement.plus(longRuns));
}

/** Of non-recalling m-run, at the same cost for any horizon. An m of at least the horizon makes it 1-failure. */
export function nonRecallingRunFailures(prior: Prior, horizon: number, m: number, budget: Budget): number {
  const run = new RunLaw(prior, Math.min(m, horizon), budget);
  const failuresIn = (trials: number, byTrial: (at: FirstFailure) => Complex): number =>
    coefficientOf((s) => {
      const at = new FirstFailure(prior, s, budget);
      return byTrial(at).over(at.oneMinusZ);
    }, trials);
  if (horizon > mostBends * m) return failuresIn(horizon, (at) => failuresByTrial(at, run));

  // The series in powers of z^m. Each power makes one bend, and what it multiplies is smooth.
  let failures = failuresIn(horizon, (at) => at.series.over(at.complement));
  for (let bend = 1; bend * m < horizon; bend++) {
    failures += failuresIn(horizon - bend * m, (at) => {
      const ratio = at.after(run).over(at.complement).scaled(-1);
      let term = at.z.scaled(run.endChance).over(at.oneMinusZ).plus(ratio).over(at.complement);
      for (let power = 1; power < bend; power++) term = term.times(ratio);
      return term;
    });
  }
  return failures;
}
