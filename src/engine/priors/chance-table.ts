import type { Posterior } from "./posterior";

/** Posterior failure chances by failures and then successes, for records of up to `pulls` pulls. */
export function chanceTable(posterior: Posterior, pulls: number, mostFailures: number): Float64Array[] {
  const rows = new Array<Float64Array>(mostFailures + 1);
  for (let f = mostFailures; f >= 0; f--) {
    const row = (rows[f] = new Float64Array(pulls - f + 1));
    const above = rows[f + 1];
    for (let s = pulls - f; s >= 0; s--) {
      row[s] =
        above && s + f < pulls ? posterior.failureChance(s, f, row[s + 1], above[s]) : posterior.failureChance(s, f);
    }
  }
  return rows;
}
