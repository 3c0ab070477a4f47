import type { Plan } from "../plans/plan";
import type { Player, Recorder } from "../plans/player";
import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import { isPlain, type World } from "../world";
import { ConditionedGame, dealRecords } from "./conditioned-game";

/** Gives the failure chance of a replicate's next fresh arm. Arms are asked for in order, from 0. */
type ArmSource = (random: Random, arm: number) => number;

export type AnyGame = Game | ConditionedGame;

/** Starts replicates that are played trial by trial. Each block needs its own, as a data pool keeps its last order. */
export function gameStarter(world: World, plan: Plan, record: Recorder = () => {}): (random: Random) => AnyGame {
  const source = armSourceOf(world);
  if (isPlain(world)) return (random) => new Game(plan.player({ random, record }), source, random);
  return (random) => {
    const [past, firstChance] = world.records ? dealRecords(world, random) : [undefined, source];
    return new ConditionedGame(world, plan.player({ random, record, past }), firstChance, random);
  };
}

export function armSourceOf({ prior, arms, measured }: World): ArmSource {
  if (!measured) return (random) => prior.posterior().draw(random, 0, 0);
  // The same arms in each replicate, in a new order, shuffled only as far as they are used.
  const order = new Int32Array(arms).map((_, line) => line);
  return (random, arm) => {
    const other = arm + random.below(arms - arm);
    [order[arm], order[other]] = [order[other], order[arm]];
    return measured.draw(random, order[arm]);
  };
}

/** The failure chances of a replicate's first arms. */
export function drawArms(source: ArmSource, random: Random, arms: number): number[] {
  const chances: number[] = [];
  for (let arm = 0; arm < arms; arm++) chances.push(source(random, arm));
  return chances;
}

/** One replicate, trial by trial. The player sees outcomes and never a chance. */
export class Game {
  /** The arm last pulled. */
  arm = 0;

  constructor(
    private readonly player: Player,
    private readonly source: ArmSource,
    private readonly random: Random,
    /** The failure chance of each arm used so far. */
    readonly chances: number[] = [],
  ) {}

  /** Plays on for this many trials, and returns their failures. */
  play(trials: number): number {
    const { player, chances, random } = this;
    const { stay } = player;
    let failures = 0;
    for (let left = trials; left > 0;) {
      const arm = (this.arm = player.choose());
      if (arm === chances.length) chances.push(this.source(random, arm));
      const patience = stay ? Math.min(stay.patience(arm), left) : 0;
      if (stay && patience > 0) {
        const [pulls, failed] = drawStay(random, chances[arm], patience, left);
        stay.observeMany(arm, pulls, pulls - failed);
        failures += failed;
        left -= pulls;
      } else {
        const success = !random.happens(chances[arm]);
        player.observe(arm, success);
        failures += Number(!success);
        left--;
      }
    }
    return failures;
  }
}

/** Pulls that cannot outlast a player's patience: that many or, if it is likely to be more, up to the next failure. */
function drawStay(random: Random, chance: number, patience: number, left: number): [pulls: number, failures: number] {
  if (patience * chance >= 1) return [patience, binomial(random, patience, chance)];
  const run = geometric(random, chance);
  return run < left ? [run + 1, 1] : [left, 0];
}
