import type { Budget } from "../budget";
import { firstRun } from "../priors/first-run";
import type { Prior } from "../priors/prior";
import { SeriesTransform, divide, sum } from "./series-transform";

/**
 * With R_B(z) = Σ r_j z^(j+1) over j ≤ B, the m arms all fail with longest run B at the times R_B^m − R_(B−1)^m.
 * With R = R_(m−1), arms start at the times 1 + R + … + R^(m−1).
 */
export function mRunFailures(prior: Prior, horizon: number, runLength: number, budget: Budget): number {
  const m = Math.min(runLength, horizon);
  const transform = new SeriesTransform(horizon + 1, budget);
  const posterior = prior.posterior();
  budget.spend(2 * m * posterior.cost);
  const { atLeast, exactly, hazard } = firstRun(posterior, m);
  const keptRate = Float64Array.from({ length: m }, (_, run) => posterior.failureChance(run, 1));
  const negligibleBase = 1e-18 ** (1 / m);

  // By the time at which it is recalled, the failure rate of the best of m failed arms.
  const recalled = transform.blank();
  const oneMinusPower = transform.blank();
  for (let point = 0; point < transform.points; point++) {
    const [zr, zi] = transform.at(point);
    let [termR, termI, baseR, baseI, powerR, powerI] = [zr, zi, 0, 0, 0, 0];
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
      recalled[2 * point] += keptRate[run] * (nextR - powerR);
      recalled[2 * point + 1] += keptRate[run] * (nextI - powerI);
      powerR = nextR;
      powerI = nextI;
      work += 4;
      if (size + atLeast[run + 1] < negligibleBase) break;
    }
    oneMinusPower[2 * point] = 1 - powerR;
    oneMinusPower[2 * point + 1] = -powerI;
    budget.spend(work);
  }

  const oneMinusBase = Float64Array.from({ length: m + 1 }, (_, t) => (t === 0 ? 1 : -exactly[t - 1]));
  const starts = transform.seriesOf(divide(oneMinusPower, transform.valuesOf(oneMinusBase)));
  const failsWithin = (trials: number): number => 1 - atLeast[Math.min(trials, m)];
  const afterFullRun = (trials: number): number => atLeast[m] * hazard[m] * Math.max(0, trials - m);
  return (
    sum(starts.map((chance, t) => chance * (failsWithin(horizon - t) + afterFullRun(horizon - t)))) +
    sum(transform.seriesOf(recalled).map((rate, t) => rate * (horizon - t)))
  );
}
