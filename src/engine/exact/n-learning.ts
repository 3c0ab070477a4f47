import type { Budget } from "../budget";
import { firstRun } from "../priors/first-run";
import type { Prior } from "../priors/prior";
import { SeriesTransform, sum } from "./series-transform";

/** The failures while learning, and then those of the kept arm, by its run B. */
export function nLearningFailures(prior: Prior, horizon: number, learning: number, budget: Budget): number {
  const N = Math.min(learning, horizon);
  const transform = new SeriesTransform(N, budget);
  const posterior = prior.posterior();
  budget.spend(3 * N * posterior.cost);
  const { atLeast, exactly } = firstRun(posterior, N);
  const keptRate = exactly.map((chance, run) => (chance > 0 ? posterior.failureChance(run, 1) : 0));

  // The chance that an arm starts after t trials, for t < N. All but the first follow a failure.
  const starts = transform.renewal(Float64Array.of(1), atLeast);
  const toTheEnd = starts.map((_, t) => Math.exp(posterior.logMoment(horizon - t, 0)));
  const whileLearning = sum(starts.map((chance, t) => chance * (1 + atLeast[N - 1 - t] - toTheEnd[t]))) - 1;

  // A run of N − 1 or more can only be the last arm's. These are its failures after the first.
  const afterLongRun = sum(
    starts.map((chance, t) =>
      t < horizon - N ? chance * (exactly[N - 1] * (horizon - N - t) - atLeast[N] + toTheEnd[t]) : 0,
    ),
  );

  const shortRuns = Math.min(N - 1, atLeast.findLastIndex((chance) => chance * N > 1e-15) + 1);
  budget.spend(5 * shortRuns * transform.points);
  const afterShortRun = transform.seriesOf(keptAfterShortRuns(transform, exactly, keptRate, shortRuns, horizon - N))[
    N - 1
  ];
  return whileLearning + afterLongRun + afterShortRun;
}

/**
 * The trials left after learning, when no run passes B, are the coefficient of z^(N−1) in W_B / (1 − R_B), where
 * R_B = Σ r_j z^(j+1) and W_B = Σ r_j Σ_(i≤j) (n − N − j + i)⁺ z^i, over j ≤ B. Differences over B weigh the kept rates.
 */
function keptAfterShortRuns(
  transform: SeriesTransform,
  exactly: Float64Array,
  keptRate: Float64Array,
  runs: number,
  spare: number,
): Float64Array {
  const values = transform.blank();
  for (let point = 0; point < transform.points; point++) {
    const [zr, zi] = transform.at(point);
    let [termR, termI, restR, restI, innerR, innerI, wr, wi, totalR, totalI] = [zr, zi, 1, 0, 0, 0, 0, 0, 0, 0];
    for (let run = 0; run < runs; run++) {
      const chance = exactly[run];
      restR -= chance * termR;
      restI -= chance * termI;
      const turnedTerm = termR * zr - termI * zi;
      termI = termR * zi + termI * zr;
      termR = turnedTerm;
      const turnedInner = innerR * zr - innerI * zi;
      innerI = innerR * zi + innerI * zr;
      innerR = turnedInner + Math.max(0, spare - run);
      wr += chance * innerR;
      wi += chance * innerI;
      const weight = (keptRate[run] - (run + 1 < runs ? keptRate[run + 1] : 0)) / (restR * restR + restI * restI);
      totalR += weight * (wr * restR + wi * restI);
      totalI += weight * (wi * restR - wr * restI);
    }
    values[2 * point] = totalR;
    values[2 * point + 1] = totalI;
  }
  return values;
}
