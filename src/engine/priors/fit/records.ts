import { clamp } from "../../numerics/rounding";

/** What was measured of some arms that had the same counts. Counts need not be whole. */
export interface ArmRecord {
  successes: number;
  failures: number;
  arms: number;
}

export const trialsOf = ({ successes, failures }: ArmRecord): number => successes + failures;
export const rateOf = (record: ArmRecord): number => record.successes / trialsOf(record);
export const armsIn = (records: ArmRecord[]): number => records.reduce((sum, { arms }) => sum + arms, 0);

/** The mean of the arms' rates, kept just inside 0 and 1. */
export const meanRateOf = (records: ArmRecord[]): number =>
  clamp(records.reduce((sum, record) => sum + record.arms * rateOf(record), 0) / armsIn(records), 1e-12, 1 - 1e-12);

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
