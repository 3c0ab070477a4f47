import type { Budget } from "../../budget";
import { firstWhere } from "../../numerics/search";
import { BandTable } from "../../priors/chance-table";
import type { Prior } from "../../priors/prior";

/**
 * The mean of prices λ_t, one for each trial, at which no fresh arm is worth pulling, even if it may pause and resume.
 * Every arm that any strategy touches then has E[failures − prices] ≥ 0, so no failure rate is below that mean.
 *
 * Let μ_t(x) be the price above which an arm with the record x is worth pulling at trial t. Then μ_n = q, and
 *
 *     μ_(t−1)(x) = (μ_t(x) − λ_t)⁺ + E[min(λ_t, μ_t(x after a pull))]
 *
 * Each λ_t is the wanted price, or μ_t(fresh) if that is less. The right side rises with μ, so a better record has a
 * lower μ, and to lower any μ keeps the bound true.
 *
 * A row's values are q − μ. Below its band an arm would pause even after a success, so nothing changes. Above it they
 * are rounded down to 0, by at most `step` a trial. Lowering every price by all the steps after it makes up for that,
 * and takes `slack` from the result.
 */
export function trialPricesBound(prior: Prior, wanted: Float64Array, slack: number, budget: Budget): number {
  const horizon = wanted.length;
  const posterior = prior.posterior();
  const step = (2 * slack) / horizon;
  const freshChance = posterior.failureChance(0, 0);
  const dearest = wanted.reduce((x, y) => Math.max(x, y));
  // An arm with this many failures is never worth pulling.
  const hopeless = firstWhere(1, horizon - 1, (f) => posterior.failureChance(horizon - 1 - f, f) >= dearest);
  const table = new BandTable(posterior, horizon, hopeless, budget);
  table.reach(0, 0);

  let total = 0;
  for (let t = horizon; t >= 1; t--) {
    const price = Math.min(wanted[t - 1], freshChance - table.rows[0].values[0]);
    total += price - (horizon - t) * step;
    let work = 0;
    for (let f = 0; f < hopeless && f <= t - 2; f++) {
      const width = stepBack(table, f, t - 2 - f, price, step);
      if (width === 0) break;
      work += 2 * width + 20;
    }
    budget.spend(work);
  }
  return total / horizon;
}

/** Takes row f back by a trial, up to `top` successes. Returns the width of its band: 0 if every later row's is too. */
function stepBack(table: BandTable, f: number, top: number, price: number, step: number): number {
  const row = table.rows[f];
  const next = table.rows[f + 1];
  let high = Math.min(top, Math.max(row.high, next.high));
  for (table.reach(high + 1, f); high < top && next.chances[high + 1] > price;) table.reach(++high + 1, f);

  const { chances, values } = row;
  const { chances: nextChances, values: nextValues } = next;
  let low = Math.max(0, Math.min(row.low, high));
  while (low > 0 && chances[low] - values[low] < price) low--;
  while (low <= high && chances[low + 1] - values[low + 1] >= price) low++;

  // For d = q − μ, the recurrence is d ← E[max(d, q − λ) after a pull] − (q − λ − d)⁺.
  let s = low;
  for (; s <= high && nextChances[s] > price; s++) {
    const success = Math.max(values[s + 1], chances[s + 1] - price);
    const failure = Math.max(nextValues[s], nextChances[s] - price);
    values[s] = success + chances[s] * (failure - success) - Math.max(0, chances[s] - price - values[s]);
  }
  for (; s <= high; s++) values[s] = values[s + 1] + chances[s] * (nextValues[s] - values[s + 1]);
  row.low = low;
  for (row.high = high; row.high >= low && values[row.high] < step && nextChances[row.high] <= price;)
    values[row.high--] = 0;
  return low > top ? 0 : Math.max(1, high - low + 1);
}
