import type { Plan } from "../plans/plan";
import type { Player, Recorder } from "../plans/player";
import type { Random } from "../random/generator";
import type { World } from "../world";

/** Gives the failure chance of a replicate's next fresh arm. Arms are asked for in order, from 0. */
type ArmSource = (random: Random, arm: number) => number;

/** Starts replicates that are played trial by trial. Each block needs its own, as a data pool keeps its last order. */
export function gameStarter(world: World, plan: Plan, record: Recorder = () => {}): (random: Random) => Game {
  const source = armSourceOf(world);
  return (random) => new Game(plan.player({ random, record }), source, random);
}

function armSourceOf({ prior, arms, measured }: World): ArmSource {
  if (!measured) return (random) => prior.posterior().draw(random, 0, 0);
  // The same arms in each replicate, in a new order, shuffled only as far as they are used.
  const order = new Int32Array(arms).map((_, line) => line);
  return (random, arm) => {
    const other = arm + random.below(arms - arm);
    [order[arm], order[other]] = [order[other], order[arm]];
    return measured.draw(random, order[arm]);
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
      player.observe(arm, success);
    }
    return failures;
  }
}
