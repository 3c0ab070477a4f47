import type { Player } from "../plans/player";
import type { Random } from "../random/generator";

/** Gives the failure chance of a replicate's next fresh arm. Arms are asked for in order, from 0. */
export type ArmSource = (random: Random, arm: number) => number;

/** The same arms in each replicate, in a new order, shuffled only as far as they are used. */
export function shuffledArms(successRates: number[]): ArmSource {
  const chances = Float64Array.from(successRates, (rate) => 1 - rate);
  return (random, arm) => {
    const other = arm + random.below(chances.length - arm);
    const chance = chances[other];
    chances[other] = chances[arm];
    return (chances[arm] = chance);
  };
}

/** One replicate, trial by trial. The player sees outcomes and never a chance. */
export class Game {
  /** The failure chance of each arm used so far. */
  readonly chances: number[] = [];
  /** The arm last pulled. */
  arm = 0;

  constructor(
    private readonly player: Player,
    private readonly source: ArmSource,
    private readonly random: Random,
  ) {}

  /** Plays on for this many trials, and returns their failures. */
  play(trials: number): number {
    const { player, chances, random } = this;
    let failures = 0;
    for (let trial = 0; trial < trials; trial++) {
      const arm = (this.arm = player.choose());
      if (arm === chances.length) chances.push(this.source(random, arm));
      const success = !random.happens(chances[arm]);
      if (!success) failures++;
      player.observe(success);
    }
    return failures;
  }
}
