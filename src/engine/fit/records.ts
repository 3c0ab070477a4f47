import { beta } from "../random/beta";
import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";

/** What was measured of some arms that had the same counts. Counts need not be whole. */
export interface ArmRecord {
  successes: number;
  failures: number;
  arms: number;
}

export const trialsOf = ({ successes, failures }: ArmRecord): number => successes + failures;
export const rateOf = (record: ArmRecord): number => record.successes / trialsOf(record);
export const armsIn = (records: ArmRecord[]): number => records.reduce((sum, { arms }) => sum + arms, 0);

/** The counts that a rate came from, without the noise of dividing and multiplying again. */
export function recordOf(rate: number, trials: number): { successes: number; failures: number } {
  const count = rate * trials;
  const successes = Math.abs(count - Math.round(count)) <= 1e-15 * count ? Math.round(count) : count;
  return { successes, failures: trials - successes };
}

/** One for each different record, from the least rate to the greatest, whatever the order of the lines. */
export function recordsOf(rates: number[], trials: number[]): ArmRecord[] {
  const order = Array.from(rates.keys()).sort((i, j) => rates[i] - rates[j] || trials[i] - trials[j]);
  const records: ArmRecord[] = [];
  order.forEach((i, place) => {
    const before = order[place - 1];
    if (rates[before] === rates[i] && trials[before] === trials[i]) return void records[records.length - 1].arms++;
    const { successes, failures } = recordOf(rates[i], trials[i]);
    records.push({ successes, failures, arms: 1 });
  });
  return records;
}

const mostRecords = 1000;

/**
 * At most `mostRecords`, so that a fit's cost does not grow with the file. Records of about as many trials, whose rates
 * differ by a fraction of their own standard error, are replaced by their mean. In arcsin √rate that error is 1/(2√trials).
 */
export function merged(records: ArmRecord[]): ArmRecord[] {
  if (records.length <= mostRecords) return records;
  const logTrials = records.map((record) => Math.log(trialsOf(record)));
  const angles = records.map((record) => Math.asin(Math.sqrt(rateOf(record))));
  for (let width = 0.05; ; width *= 1.3) {
    const step = Math.min(width, 0.4);
    const cells = new Map<string, { arms: number; rates: number; trials: number }>();
    for (let i = 0; i < records.length && cells.size <= mostRecords; i++) {
      const size = Math.round(logTrials[i] / step);
      const key = `${size} ${Math.round((2 * Math.exp((size * step) / 2) * angles[i]) / width)}`;
      const cell = cells.get(key) ?? cells.set(key, { arms: 0, rates: 0, trials: 0 }).get(key)!;
      cell.arms += records[i].arms;
      cell.rates += records[i].arms * rateOf(records[i]);
      cell.trials += records[i].arms * trialsOf(records[i]);
    }
    if (cells.size > mostRecords) continue;
    return Array.from(cells.values(), ({ arms, rates, trials }) => ({
      successes: (rates / arms) * (trials / arms),
      failures: (1 - rates / arms) * (trials / arms),
      arms,
    })).sort((one, other) => rateOf(one) - rateOf(other));
  }
}

/** As many arms again, drawn from these with replacement. */
export function resampled(records: ArmRecord[], random: Random): ArmRecord[] {
  let among = armsIn(records);
  let toDraw = among;
  return records.flatMap((record) => {
    const arms = binomial(random, toDraw, record.arms / among);
    among -= record.arms;
    toDraw -= arms;
    return arms > 0 ? { ...record, arms } : [];
  });
}

/** The Bayesian bootstrap: as many arms in all, shared out in fractions, so that none is left out. */
export function reweighted(records: ArmRecord[], random: Random): ArmRecord[] {
  let among = armsIn(records);
  let toShare = among;
  return records.map((record) => {
    among -= record.arms;
    const arms = among > 0 ? toShare * beta(random, record.arms, among) : toShare;
    toShare -= arms;
    return { ...record, arms };
  });
}
