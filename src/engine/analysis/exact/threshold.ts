import type { Budget } from "../../budget";
import type { Prior } from "../../priors/prior";
import type { Need } from "../../rules/one-arm/threshold";
import { divide, SeriesTransform, sum } from "./series-transform";
import { endsInTime } from "./settled";
import { ByFate, Staircase } from "./staircase";

/** A threshold rule starts afresh with each arm, so it is a renewal process. */
export function thresholdFailures(prior: Prior, horizon: number, need: Need, budget: Budget): number {
  const posterior = prior.posterior();
  const staircase = new Staircase(need, horizon);
  if (staircase.width === 0) return horizon * posterior.failureChance(0, 0);
  const [arms, failing] = [new ByFate(staircase), new ByFate(staircase)];
  // An arm's expected failures, less those that a kept arm would have in as many later pulls.
  let failures = 0;
  staircase.walk(
    posterior,
    budget,
    (chance, s, f) => {
      arms.dropped[s + f] += chance;
      failing.dropped[s + f] += chance * posterior.failureChance(s, f);
      failures += chance * f;
    },
    (chance, s, f) => {
      const rate = posterior.failureChance(s, f);
      arms.kept += chance;
      failing.kept += chance * rate;
      failures += chance * f * (1 - rate);
    },
  );
  const search = searchTrials(arms, staircase, horizon);
  if (search !== undefined) return (failures + failing.kept * (horizon - staircase.width - search)) / arms.kept;
  const transform = new SeriesTransform(horizon, budget);
  const lasting = transform.oneMinusEnding(arms.inPlay(horizon));
  return transform.totalOf(divide(transform.valuesOf(failing.inPlay(horizon)), lasting));
}

/** The expected trials of all the arms before the one that is kept, if one all but surely is before the horizon. */
export function searchTrials({ dropped, kept }: ByFate, { longest }: Staircase, horizon: number): number | undefined {
  const trials = sum(dropped.map((chance, pull) => chance * pull));
  return kept > 0 && endsInTime(horizon, longest, kept, trials) ? trials / kept : undefined;
}
