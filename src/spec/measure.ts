import { meanSuccessOf } from "../engine/priors/catalogue";
import type { Case, Measure } from "./experiment";

const rare = 0.15;

/** Where successes are rare, failure rates all read much the same. */
export function fittingMeasure(cases: Case[]): Measure {
  const priors = [...new Set(cases.map(({ job }) => job.prior))];
  return priors.length > 0 && priors.every((prior) => meanSuccessOf(prior) < rare) ? "successes" : "failures";
}
