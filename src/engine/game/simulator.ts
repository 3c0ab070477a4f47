import type { Random } from "../random/generator";
import { Environment } from "./environment";
import { Game } from "./game";
import type { PlayerMaker, Recorder } from "./player";
import type { World } from "./world";

/** Plays one replicate, and returns its failures. The rest of what happened is left in a `ReplicateInPlay`. */
export type Simulator = (random: Random) => number;

/** Where a simulator gets the arms of the replicate in play, and leaves all that it has to tell besides its failures. */
export class ReplicateInPlay {
  /** The arms that were pulled at least once. */
  arms = 0;
  /** If the strategy comes to keep one arm: the failures of the arm in play at the end, since it was last taken up. */
  keptFailures = 0;
  /** The last that was made. */
  lastEnvironment: Environment | undefined;

  constructor(
    readonly record: Recorder = () => {},
    /** The stream that a replicate's arms come from, given its own. */
    private readonly armStream: (random: Random) => Random = (random) => random,
  ) {}

  environment(world: World, random: Random): Environment {
    return (this.lastEnvironment = new Environment(world, random, this.armStream(random)));
  }
}

export function startGame(world: World, player: PlayerMaker, random: Random, inPlay = new ReplicateInPlay()): Game {
  const environment = inPlay.environment(world, random);
  return new Game(world, player({ random, record: inPlay.record, past: environment.past }), environment, random);
}

/** Serves any player in any world. The failure rate after the first `learning` trials is also recorded alone. */
export function gameSimulator(
  world: World,
  player: PlayerMaker,
  inPlay: ReplicateInPlay,
  learning = Infinity,
): Simulator {
  const rest = Math.max(0, world.horizon - learning);
  return (random) => {
    const game = startGame(world, player, random, inPlay);
    const early = game.play(world.horizon - rest);
    const late = game.play(rest);
    if (rest > 0) inPlay.record("afterLearning", late / rest);
    inPlay.arms = game.environment.armsUsed;
    inPlay.keptFailures = game.player.keptFailures?.() ?? 0;
    return early + late;
  };
}
