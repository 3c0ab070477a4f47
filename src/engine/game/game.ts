import { binomial } from "../random/binomial";
import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import type { Plan, Simulator } from "../strategies/plan";
import { ConditionedGame } from "./conditioned-game";
import type { Deal } from "./environment";
import type { Player } from "./player";
import { Course } from "./simulator";
import { isPlain, type World } from "./world";

export type AnyGame = Game | ConditionedGame;

/** Starts replicates that are played trial by trial. */
export function gameStarter(world: World, plan: Plan, course = new Course()): (random: Random) => AnyGame {
  const plain = isPlain(world);
  return (random) => {
    const dealt = course.deal(world, random);
    const player = plan.player({ random, record: course.record, past: dealt.past });
    return plain ? new Game(player, dealt, random) : new ConditionedGame(world, player, dealt, random);
  };
}

/** Serves any plan in any world. */
export function gameSimulator(world: World, plan: Plan, course: Course): Simulator {
  const start = gameStarter(world, plan, course);
  const stage = plan.learning && plan.learning.arms <= world.arms ? plan.learning.trials : Infinity;
  const learning = Math.min(stage, world.horizon);
  const rest = world.horizon - learning;
  return (random) => {
    const game = start(random);
    const early = game.play(learning);
    const late = game.play(rest);
    if (rest > 0) course.record("afterLearning", late / rest);
    course.arms = game.armsUsed;
    course.keptFailures = game.player.keptFailures?.() ?? 0;
    return early + late;
  };
}

/** One replicate, trial by trial. The player sees outcomes and never a chance. */
export class Game {
  /** The arm last pulled. */
  arm = 0;

  constructor(
    readonly player: Player,
    private readonly dealt: Deal,
    private readonly random: Random,
    /** The failure chance of each arm used so far. */
    readonly chances: number[] = [],
  ) {}

  get armsUsed(): number {
    return this.chances.length;
  }

  /** Plays on for this many trials, and returns their failures. */
  play(trials: number): number {
    const { player, chances, random } = this;
    const { stay } = player;
    let failures = 0;
    for (let left = trials; left > 0;) {
      const arm = (this.arm = player.choose());
      if (arm === chances.length) chances.push(this.dealt.chanceOf(arm));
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
