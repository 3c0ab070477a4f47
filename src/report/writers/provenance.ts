import type { ExperimentResult } from "../../run/rows";

/** The version and the seed. With the experiment's definition, they are enough to compute its rows again. */
export function provenance({ seed }: Pick<ExperimentResult, "seed">, version: string): string {
  return `Many Arms ${version}, seed ${seed}`;
}

/** A spec that holds just this experiment. */
export function specOf({ definition }: Pick<ExperimentResult, "definition">): string {
  return `{"experiments":[${definition}]}`;
}
