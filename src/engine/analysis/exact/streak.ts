import type { Budget } from "../../budget";
import type { Atom } from "../../priors/distribution";
import type { Prior } from "../../priors/prior";
import { add, multiply, SeriesTransform } from "./series-transform";

/** Each arm has its own law, so its failures are convolved with the time at which it starts, arm by arm. */
export function streakFailures(prior: Prior, horizon: number, budget: Budget): number {
  const transform = new SeriesTransform(horizon, budget);
  const atoms = prior.atoms();
  const workPerArm = atoms.length * horizon + 2 * transform.transformWork;
  budget.expect(Math.min(15, Math.sqrt(2 * horizon)) * workPerArm);

  const starts = transform.constant(1);
  const failures = transform.blank();
  // At the circle's real point, `starts` is at least 1e-4 times the chance that the arm starts within the horizon.
  for (let fatal = 1; (fatal * (fatal - 1)) / 2 < horizon && starts[0] > 1e-15; fatal++) {
    const { survival, failing } = armLaw(atoms, fatal, horizon - (fatal * (fatal - 1)) / 2, budget);
    add(failures, multiply(transform.valuesOf(failing), starts));
    const dropped = transform.oneMinusEnding(survival).map((value, i) => (i % 2 === 0 ? 1 - value : -value));
    multiply(starts, dropped);
  }
  return transform.totalOf(failures);
}

/** By pulls so far, the chance that no fatal streak has come, alone and together with a failure at the next pull. */
function armLaw(
  atoms: Atom[],
  fatal: number,
  pulls: number,
  budget: Budget,
): Record<"survival" | "failing", Float64Array> {
  const [survival, failing, own] = Array.from({ length: 3 }, () => new Float64Array(pulls));
  let lastingWeight = 0,
    lastingFailure = 0;
  for (const { success, failure, weight } of atoms) {
    const allFail = failure ** fatal;
    if (weight * allFail * pulls < 1e-16) {
      lastingWeight += weight;
      lastingFailure += weight * failure;
      continue;
    }
    // The streak ends at pull l if the arm lasted l − fatal − 1 pulls, had a success, and then only failures.
    const ending = success * allFail;
    let pull = 0;
    for (let alive = 1; pull < pulls && alive > 1e-16; pull++) {
      if (pull >= fatal) alive -= pull === fatal ? allFail : ending * own[pull - fatal - 1];
      own[pull] = alive;
      survival[pull] += weight * alive;
      failing[pull] += weight * failure * alive;
    }
    budget.spend(pull);
  }
  return { survival: survival.map((x) => x + lastingWeight), failing: failing.map((x) => x + lastingFailure) };
}
