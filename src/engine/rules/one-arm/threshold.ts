import type { Player, Shortcut } from "../../game/player";
import { memoise } from "../../numerics/memoise";
import { firstWhere } from "../../numerics/search";

/**
 * A threshold rule. At its f-th failure, an arm with fewer successes than this is dropped for good. Whole or infinite,
 * and never falling as f grows: an arm that has met one need has met every lower one.
 */
export type Need = (failures: number) => number;

/** Thrown by the need of a formula, where that is not a number. */
export class UndefinedNeed extends Error {}

/** The need that asks for the fewest successes that pass a test. More successes must never fail it. */
export function needToPass(horizon: number, passes: (successes: number, failures: number) => boolean): Need {
  return memoise((failures) => firstWhere(0, horizon, (successes) => passes(successes, failures)));
}

/** Plays each arm until it falls short of its need, which here may also depend on how many trials have been made. */
export class ThresholdPlayer implements Player {
  readonly shortcut: Shortcut | undefined;
  private time = 0;
  /** The arm in play, and its record. */
  private arm = 0;
  private successes = 0;
  private failures = 0;

  constructor(
    private readonly need: (failures: number, time: number) => number,
    dependsOnTime = false,
  ) {
    this.shortcut = dependsOnTime ? undefined : this;
  }

  choose(): number {
    return this.arm;
  }

  keptFailures(): number {
    return this.failures;
  }

  observe(arm: number, success: boolean): void {
    this.observeMany(arm, 1, Number(success));
  }

  /** An arm is safe for as many failures as its successes already cover. That is found to within a half, by doubling. */
  patience(): number {
    const { successes, failures, time } = this;
    // A young arm is quicker to play pull by pull.
    if (successes + failures < 8) return 0;
    let more = 1;
    while (failures + more <= time && this.need(failures + more, time) <= successes) more *= 2;
    return (more >> 1) + 1;
  }

  observeMany(_: number, trials: number, successes: number): void {
    this.time += trials;
    this.successes += successes;
    this.failures += trials - successes;
    if (successes === trials || this.successes >= this.need(this.failures, this.time)) return;
    this.arm++;
    this.successes = this.failures = 0;
  }
}
