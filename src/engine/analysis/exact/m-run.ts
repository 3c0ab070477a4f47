import type { Budget } from "../../budget";
import { certainly, keptFailures, meanSquare, unlessCancelled } from "../../numerics/moments";
import { firstRun, type FirstRun } from "../../priors/first-run";
import type { Prior } from "../../priors/prior";
import { add, divide, SeriesTransform, sum, type Values } from "./series-transform";

export function mRunFailures(prior: Prior, horizon: number, runLength: number, budget: Budget): number {
  const m = Math.min(runLength, horizon);
  const transform = new SeriesTransform(horizon + 1, budget);
  const posterior = prior.posterior();
  budget.spend(2 * m * posterior.cost);
  const runs = firstRun(posterior, m);
  const { atLeast, hazard } = runs;
  const keptRate = Float64Array.from({ length: m }, (_, run) => posterior.failureChance(run, 1));
  const { starts, recalled } = scanSeries(transform, runs, [keptRate], budget);
  const failsWithin = (trials: number): number => 1 - atLeast[Math.min(trials, m)];
  const afterFullRun = (trials: number): number => atLeast[m] * hazard[m] * Math.max(0, trials - m);
  return (
    sum(
      transform.seriesOf(starts).map((chance, t) => chance * (failsWithin(horizon - t) + afterFullRun(horizon - t))),
    ) + sum(transform.seriesOf(recalled[0]).map((rate, t) => rate * (horizon - t)))
  );
}

/** The scan ends with a recall after m failures, or after k < m with an arm that has a full run or lasts to the end. */
export function mRunVariance(
  prior: Prior,
  horizon: number,
  runLength: number,
  mean: number,
  budget: Budget,
): number | null {
  const m = Math.min(runLength, horizon);
  const transform = new SeriesTransform(horizon + 1, budget);
  const posterior = prior.posterior();
  budget.spend(2 * m * posterior.cost);
  const runs = firstRun(posterior, m);
  const kept = Array.from({ length: m }, (_, run) => posterior.failureMoments(run, 1));
  const weights = [Float64Array.from(kept, ({ mean }) => mean), Float64Array.from(kept, meanSquare)];
  const { starts, recalled, allFailed, oneMinusBase } = scanSeries(transform, runs, weights, budget);

  // Σ (k − μ)·R^k and Σ (k − μ)²·R^k over k < m, each from what is left of it after multiplying by 1 − R.
  const one = transform.constant(1);
  const excess = divide(add(add(starts.slice(), one, -1 - mean), allFailed, mean + 1 - m), oneMinusBase);
  const differences = add(add(transform.constant((mean + 1) ** 2), excess, 2), starts, -1);
  const squares = divide(add(differences, allFailed, -((mean + 1 - m) ** 2)), oneMinusBase);
  const [chances, excesses, squared, rates, squaredRates, recalls] = [
    starts,
    excess,
    squares,
    ...recalled,
    allFailed,
  ].map((values) => transform.seriesOf(values));

  const afterFullRun = posterior.failureMoments(m, 0);
  let variance = 0;
  for (let t = 0, left = horizon; left >= 0; t++, left--) {
    const later = keptFailures(certainly(Math.max(0, left - m)), afterFullRun);
    const lasting = squared[t] + 2 * excesses[t] * later.mean + chances[t] * meanSquare(later);
    const recall = (2 * (m - mean) + 1) * rates[t] + (left - 1) * squaredRates[t];
    variance += runs.atLeast[Math.min(left, m)] * lasting + (m - mean) ** 2 * recalls[t] + left * recall;
  }
  return unlessCancelled(variance, horizon);
}

interface ScanSeries {
  /** 1 − R, and R^m. */
  oneMinusBase: Values;
  allFailed: Values;
  starts: Values;
  /** For each list of weights by run: that of the longest run, by the time at which its arm is recalled. */
  recalled: Values[];
}

/**
 * With R_B(z) = Σ r_j z^(j+1) over j ≤ B, the m arms all fail with longest run B at the times R_B^m − R_(B−1)^m.
 * With R = R_(m−1), arms start at the times 1 + R + … + R^(m−1).
 */
function scanSeries(
  transform: SeriesTransform,
  { atLeast, exactly }: FirstRun,
  weights: Float64Array[],
  budget: Budget,
): ScanSeries {
  const m = atLeast.length - 1;
  const negligibleBase = 1e-18 ** (1 / m);
  const recalled = weights.map(() => transform.blank());
  const allFailed = transform.blank();
  for (let point = 0; point < transform.points; point++) {
    const [zr, zi] = transform.at(point);
    let termR = zr,
      termI = zi,
      baseR = 0,
      baseI = 0,
      powerR = 0,
      powerI = 0;
    let work = 20;
    for (let run = 0; run < m && atLeast[run] > 1e-20; run++) {
      baseR += exactly[run] * termR;
      baseI += exactly[run] * termI;
      const turned = termR * zr - termI * zi;
      termI = termR * zi + termI * zr;
      termR = turned;
      const size = Math.sqrt(baseR * baseR + baseI * baseI);
      let nextR = 0;
      let nextI = 0;
      if (size > negligibleBase) {
        nextR = baseR;
        nextI = baseI;
        for (let bit = 30 - Math.clz32(m); bit >= 0; bit--, work += 3) {
          const squareR = nextR * nextR - nextI * nextI;
          const squareI = 2 * nextR * nextI;
          const odd = (m >> bit) & 1;
          nextR = odd ? squareR * baseR - squareI * baseI : squareR;
          nextI = odd ? squareR * baseI + squareI * baseR : squareI;
        }
      }
      for (let i = 0; i < weights.length; i++) {
        recalled[i][2 * point] += weights[i][run] * (nextR - powerR);
        recalled[i][2 * point + 1] += weights[i][run] * (nextI - powerI);
      }
      powerR = nextR;
      powerI = nextI;
      work += 4;
      if (size + atLeast[run + 1] < negligibleBase) break;
    }
    allFailed[2 * point] = powerR;
    allFailed[2 * point + 1] = powerI;
    budget.spend(work);
  }
  const oneMinusBase = transform.valuesOf(exactly.map((_, t) => (t === 0 ? 1 : -exactly[t - 1])));
  const starts = divide(add(transform.constant(1), allFailed, -1), oneMinusBase);
  return { oneMinusBase, allFailed, starts, recalled };
}
