import { TooCostly, type Budget } from "../budget";
import { firstWhere } from "../numerics/search";
import { chanceTable } from "../priors/chance-table";
import type { Prior } from "../priors/prior";

/** When to drop an arm, as plain data. An arm that is kept at its `cap`-th failure is kept to the end. */
export interface Policy {
  horizon: number;
  cap: number;
  /** By trials left, then failures from 1 to `cap`. */
  needs: Int32Array;
}

export interface OptimalPolicy extends Policy {
  /** Expected, under the prior that it was made for. */
  failures: number;
}

export function needOf({ cap, needs }: Policy, failures: number, trialsLeft: number): number {
  return failures > cap ? 0 : needs[trialsLeft * cap + failures - 1];
}

/** About 1 GB in all. */
const mostStates = 5e7;

/** The best of the strategies that never go back to an arm. The cap is raised until the answer settles. */
export function optimalPolicy(prior: Prior, horizon: number, budget: Budget): OptimalPolicy {
  const solve = (cap: number): OptimalPolicy => {
    if (cap * horizon > mostStates) throw new TooCostly();
    const policy = { horizon, cap, needs: new Int32Array(cap * (horizon + 1)) };
    return { ...policy, failures: induct(prior, policy, true, budget) };
  };
  const target = prior.order().target(horizon);
  const tooMany = firstWhere(1, horizon, (f) => prior.posterior().failureChance(horizon - f, f) >= target);
  for (let policy = solve(Math.min(horizon, Math.ceil(1.1 * tooMany) + 4)); ;) {
    if (policy.cap === horizon) return policy;
    const wider = solve(Math.min(horizon, Math.ceil(1.25 * policy.cap) + 2));
    if (policy.failures - wider.failures < 1e-10 * horizon) return wider;
    policy = wider;
  }
}

/** Under any prior, not only the one that the policy was made for. */
export const policyFailures = (prior: Prior, policy: Policy, budget: Budget): number =>
  induct(prior, policy, false, budget);

/** For one count of failures: below `low` successes the arm is dropped, and above `high` it never will be. */
interface Row {
  chances: Float64Array;
  option: Float64Array;
  low: number;
  high: number;
}

const negligible = 1e-11;

/**
 * The expected failures in t more trials, holding an arm with s successes, f failures and the failure chance q, are
 *
 *     W(t, s, f) = min(W(t, 0, 0), q + (1 − q)·W(t − 1, s + 1, f) + q·W(t − 1, s, f + 1))
 *
 * Only the worth of the option to drop the arm, O = W − t·q, is stored, and only in each row's band:
 *
 *     O(t, s, f) = min(W(t, 0, 0) − t·q, (1 − q)·O(t − 1, s + 1, f) + q·O(t − 1, s, f + 1))
 *
 * `fresh` is W(t, 0, 0) and `before` is W(t − 1, 0, 0). With `optimise`, this writes the policy's needs; else it obeys them.
 */
function induct(prior: Prior, { horizon, cap, needs }: Policy, optimise: boolean, budget: Budget): number {
  const posterior = prior.posterior();
  budget.spend((horizon + cap) * posterior.cost + 20 * horizon * cap);
  const rows = chanceTable(posterior, horizon, cap).map((chances): Row => ({
    chances,
    option: new Float64Array(chances.length),
    low: 0,
    high: -1,
  }));

  let before = 0;
  for (let t = 1; t <= horizon; t++) {
    const earlier = (row: Row, s: number): number => (s < row.low ? before - (t - 1) * row.chances[s] : row.option[s]);
    const first = rows[0].chances[0];
    const fresh = t * first + first * earlier(rows[1], 0) + (1 - first) * earlier(rows[0], 1);
    let work = 0;
    for (let f = 0; f <= Math.min(cap, horizon - t); f++) {
      const row = rows[f];
      const { chances, option } = row;
      const next: Row | undefined = rows[f + 1];
      const top = horizon - t - f;
      const decides = optimise && f > 0;
      const need = optimise || f === 0 ? 0 : needs[t * cap + f - 1];

      let start = Math.min(
        top,
        Math.max(row.high, row.low - 1, need - 1, next ? Math.max(next.high, next.low - 1) : -1),
      );
      while (decides && start < top && fresh - t * chances[start + 1] <= negligible) start++;
      let s = start;
      for (let afterSuccess = earlier(row, s + 1); s >= need; s--) {
        const chance = chances[s];
        const kept = next ? afterSuccess + chance * (earlier(next, s) - afterSuccess) : 0;
        if (decides && fresh - t * chance <= kept + negligible) break;
        afterSuccess = earlier(row, s);
        option[s] = kept;
      }
      work += 3 * (start - s) + 10;
      row.low = Math.max(s + 1, need);
      if (decides) needs[t * cap + f - 1] = row.low;
      for (row.high = start; row.high >= row.low && Math.abs(option[row.high]) < negligible;) option[row.high--] = 0;
    }
    budget.spend(work);
    before = fresh;
  }
  return before;
}
