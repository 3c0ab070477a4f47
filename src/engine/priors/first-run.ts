import type { Posterior } from "./posterior";

/** The law of a fresh arm's successes before its first failure. */
export interface FirstRun {
  /** M_j, the chance of a run of at least j. */
  atLeast: Float64Array;
  /** r_j, the chance of a run of exactly j. */
  exactly: Float64Array;
  /** r_j / M_j. */
  hazard: Float64Array;
}

/** The law of a fresh arm's first run, for each length from 0 to `longest`. */
export function firstRun(posterior: Posterior, longest: number): FirstRun {
  const [atLeast, exactly, hazard] = Array.from({ length: 3 }, () => new Float64Array(longest + 1));
  for (let run = 0, chance = 1; run <= longest && chance > 1e-200; run++) {
    atLeast[run] = chance;
    hazard[run] = posterior.failureChance(run, 0);
    exactly[run] = chance * hazard[run];
    chance *= 1 - hazard[run];
  }
  return { atLeast, exactly, hazard };
}
