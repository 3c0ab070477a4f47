import type { Budget } from "../../budget";
import { firstWhere } from "../../numerics/search";
import { BandTable, type BandRow } from "../../priors/chance-table";
import type { Prior } from "../../priors/prior";
import { needOf, PolicyWriter, type Policy } from "../../rules/one-arm/policy";
import { optionAt, PolicyVariance } from "./policy-variance";

export interface OptimalPolicy extends Policy {
  /** Expected, under the prior that it was made for. */
  failures: number;
}

/** The best of the strategies that never go back to an arm. The cap is raised until the answer settles. */
export function optimalPolicy(prior: Prior, horizon: number, budget: Budget): OptimalPolicy {
  const solve = (cap: number): OptimalPolicy => {
    const writer = new PolicyWriter(horizon, cap);
    const failures = induct(tableFor(prior, writer, budget), writer, budget);
    return { ...writer.policy(), failures };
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
  induct(tableFor(prior, policy, budget), policy, budget);

export function policyVariance(prior: Prior, policy: Policy, budget: Budget): number {
  const table = tableFor(prior, policy, budget);
  const variance = new PolicyVariance(table);
  induct(table, policy, budget, variance);
  return variance.fresh;
}

function tableFor(prior: Prior, { horizon, cap }: Policy | PolicyWriter, budget: Budget): BandTable {
  budget.spend(10 * horizon * cap);
  return new BandTable(prior.posterior(), horizon, cap, budget);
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
 * Below the band the arm is dropped, and above it it never will be. `fresh` is W(t, 0, 0) and `before` is
 * W(t − 1, 0, 0). Given a writer, this finds the best needs. Given a policy, it obeys it.
 */
function induct(table: BandTable, policy: Policy | PolicyWriter, budget: Budget, variance?: PolicyVariance): number {
  const { horizon, cap } = policy;
  const { rows } = table;
  table.reach(1, 0);

  let before = 0;
  for (let t = 1; t <= horizon; t++) {
    const first = rows[0].chances[0];
    const fresh =
      t * first + first * optionAt(rows[1], 0, t - 1, before) + (1 - first) * optionAt(rows[0], 1, t - 1, before);
    let work = 0;
    for (let f = 0; f <= Math.min(cap, horizon - t); f++) work += stepRow(table, policy, t, f, before, fresh, variance);
    budget.spend(work);
    variance?.finish(t);
    before = fresh;
  }
  return before;
}

/** Takes the options after f failures from t − 1 to t trials, and returns its work. */
function stepRow(
  table: BandTable,
  policy: Policy | PolicyWriter,
  t: number,
  f: number,
  before: number,
  fresh: number,
  variance?: PolicyVariance,
): number {
  const row = table.rows[f];
  const next: BandRow | undefined = table.rows[f + 1];
  const top = policy.horizon - t - f;
  const decides = policy instanceof PolicyWriter && f > 0;
  const need = policy instanceof PolicyWriter || f === 0 ? 0 : needOf(policy, f, t);

  let start = Math.min(top, Math.max(row.high, row.low - 1, need - 1, next ? Math.max(next.high, next.low - 1) : -1));
  table.reach(start + 1, f);
  while (decides && start < top && fresh - t * row.chances[start + 1] <= negligible) table.reach(++start + 1, f);
  variance?.step(t, f, need, start, top, before);
  const { chances, values: option } = row;
  let s = start;
  for (let afterSuccess = optionAt(row, s + 1, t - 1, before); s >= need; s--) {
    const chance = chances[s];
    const kept = next ? afterSuccess + chance * (optionAt(next, s, t - 1, before) - afterSuccess) : 0;
    // After the break, this call would at first seem too rare to inline, which doubles the time.
    afterSuccess = optionAt(row, s, t - 1, before);
    if (decides && fresh - t * chance <= kept + negligible) break;
    option[s] = kept;
  }
  row.low = Math.max(s + 1, need);
  if (decides) policy.write(f, t, row.low);
  for (row.high = start; row.high >= row.low && Math.abs(option[row.high]) < negligible;) option[row.high--] = 0;
  return (variance ? 9 : 3) * (start - s) + 10;
}
