import type { Budget } from "../../budget";
import { certainly, keptFailures, meanSquare, unlessCancelled } from "../../numerics/moments";
import { firstRun } from "../../priors/first-run";
import type { Prior } from "../../priors/prior";
import { divide, SeriesTransform, sum } from "./series-transform";

/** The failures while learning, and then those of the kept arm, by its run B. */
export function nLearningFailures(prior: Prior, horizon: number, learning: number, budget: Budget): number {
  const N = Math.min(learning, horizon);
  const transform = new SeriesTransform(N, budget);
  const posterior = prior.posterior();
  budget.spend(3 * N * posterior.cost);
  const { atLeast, exactly } = firstRun(posterior, N);
  const keptRate = shortRuns(atLeast).map((_, run) => posterior.failureChance(run, 1));

  // The chance that an arm starts after t trials, for t < N. All but the first follow a failure.
  const starts = transform.seriesOf(divide(transform.constant(1), transform.oneMinusEnding(atLeast)));
  const toTheEnd = starts.map((_, t) => Math.exp(posterior.logMoment(horizon - t, 0)));
  const whileLearning = sum(starts.map((chance, t) => chance * (1 + atLeast[N - 1 - t] - toTheEnd[t]))) - 1;

  // A run of N − 1 or more can only be the last arm's. These are its failures after the first.
  const afterLongRun = sum(
    starts.map((chance, t) =>
      t < horizon - N ? chance * (exactly[N - 1] * (horizon - N - t) - atLeast[N] + toTheEnd[t]) : 0,
    ),
  );

  const none = new Float64Array(keptRate.length);
  const weights = { left: keptRate, leftByArms: none, leftPairs: none };
  return whileLearning + afterLongRun + afterShortRuns(transform, exactly, weights, horizon - N, budget);
}

/** The last arm starts after k failures. It is kept from its run of N − 1, or the horizon ends its run, or it fails. */
export function nLearningVariance(
  prior: Prior,
  horizon: number,
  learning: number,
  mean: number,
  budget: Budget,
): number | null {
  const N = Math.min(learning, horizon);
  const transform = new SeriesTransform(N, budget);
  const posterior = prior.posterior();
  budget.spend(2 * N * posterior.cost);
  const { atLeast, exactly } = firstRun(posterior, N);

  // Σ (k + 1)·R^k = 1/(1 − R)², and Σ (k + 1)(k + 2)·R^k = 2/(1 − R)³.
  const lasting = transform.oneMinusEnding(atLeast);
  const power = transform.constant(1);
  const [starts, arms, pairs] = [1, 2, 3].map(() => transform.seriesOf(divide(power, lasting)));
  /** E[(k + 1 + offset)²; an arm starts after t trials]. */
  const squares = (t: number, offset: number): number =>
    2 * pairs[t] + (2 * offset - 1) * arms[t] + offset ** 2 * starts[t];
  const afterLongRun = posterior.failureMoments(N - 1, 0);
  let variance = 0;
  for (let t = 0; t < N; t++) {
    const long = atLeast[Math.min(N - 1, horizon - t)];
    const later = keptFailures(certainly(Math.max(0, horizon - t - N + 1)), afterLongRun);
    variance += long * (squares(t, later.mean - mean - 1) + starts[t] * later.variance);
    variance += (atLeast[N - 1 - t] - long) * squares(t, -mean);
  }

  // With L trials left, the kept arm adds 2(k + 1 − μ)·Lq + Lq + L(L − 1)·q² to the square.
  const kept = Array.from(shortRuns(atLeast), (_, run) => posterior.failureMoments(run, 1));
  const weights = {
    left: Float64Array.from(kept, (rate) => (1 - 2 * mean) * rate.mean),
    leftByArms: Float64Array.from(kept, (rate) => 2 * rate.mean),
    leftPairs: Float64Array.from(kept, meanSquare),
  };
  return unlessCancelled(variance + afterShortRuns(transform, exactly, weights, horizon - N, budget), horizon);
}

/** The chances of the runs below N − 1, as far as they matter. */
function shortRuns(atLeast: Float64Array): Float64Array {
  const N = atLeast.length - 1;
  return atLeast.subarray(0, Math.min(N - 1, atLeast.findLastIndex((chance) => chance * N > 1e-15) + 1));
}

/**
 * The expectation of the L trials left after learning, of L times the arms tried, and of L(L − 1), each weighted by the
 * longest run. When no run passes B, the first is the coefficient of z^(N−1) in W_B / (1 − R_B), where
 * R_B = Σ r_j z^(j+1) and W_B = Σ r_j Σ_(i≤j) (n − N − j + i)⁺ z^i, over j ≤ B. The second has (1 − R_B)², and the third
 * has V_B, which is W_B with L(L − 1) for each L. Differences over B then give each B its weight.
 */
function afterShortRuns(
  transform: SeriesTransform,
  exactly: Float64Array,
  weights: Record<"left" | "leftByArms" | "leftPairs", Float64Array>,
  spare: number,
  budget: Budget,
): number {
  const [ofLeft, ofArms, ofPairs] = [weights.left, weights.leftByArms, weights.leftPairs].map((byRun) =>
    byRun.map((weight, run) => weight - (byRun[run + 1] ?? 0)),
  );
  const firstOnly = !ofArms.some(Boolean) && !ofPairs.some(Boolean);
  budget.spend(5 * ofLeft.length * transform.points);
  const values = transform.blank();
  for (let point = 0; point < transform.points; point++) {
    const [zr, zi] = transform.at(point);
    let termR = zr,
      termI = zi,
      restR = 1,
      restI = 0,
      totalR = 0,
      totalI = 0;
    let innerR = 0,
      innerI = 0,
      wr = 0,
      wi = 0,
      pairsR = 0,
      pairsI = 0,
      vr = 0,
      vi = 0;
    for (let run = 0; run < ofLeft.length; run++) {
      const chance = exactly[run];
      const left = Math.max(0, spare - run);
      restR -= chance * termR;
      restI -= chance * termI;
      const turnedTerm = termR * zr - termI * zi;
      termI = termR * zi + termI * zr;
      termR = turnedTerm;
      const turnedInner = innerR * zr - innerI * zi;
      innerI = innerR * zi + innerI * zr;
      innerR = turnedInner + left;
      wr += chance * innerR;
      wi += chance * innerI;
      const scale = 1 / (restR * restR + restI * restI);
      let sumR = ofLeft[run] * wr;
      let sumI = ofLeft[run] * wi;
      if (!firstOnly) {
        const turnedPairs = pairsR * zr - pairsI * zi;
        pairsI = pairsR * zi + pairsI * zr;
        pairsR = turnedPairs + left * (left - 1);
        vr += chance * pairsR;
        vi += chance * pairsI;
        sumR += ofArms[run] * scale * (wr * restR + wi * restI) + ofPairs[run] * vr;
        sumI += ofArms[run] * scale * (wi * restR - wr * restI) + ofPairs[run] * vi;
      }
      totalR += scale * (sumR * restR + sumI * restI);
      totalI += scale * (sumI * restR - sumR * restI);
    }
    values[2 * point] = totalR;
    values[2 * point + 1] = totalI;
  }
  return transform.seriesOf(values).at(-1)!;
}
