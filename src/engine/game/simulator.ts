import type { Random } from "../random/generator";
import { deal, type Deal } from "./environment";
import type { Recorder } from "./player";
import type { World } from "./world";

/** The replicate in play: where its simulator gets arms, and leaves all that it has to tell besides its failures. */
export class Course {
  /** The arms that were pulled at least once. */
  arms = 0;
  /** For a plan that commits: those of the arm in play at the end, since it was last taken up. */
  keptFailures = 0;
  /** The replicates that are sure to be asked for from the same stream, counting this one. */
  coming = 1;

  constructor(
    readonly record: Recorder = () => {},
    /** The stream that a replicate's arms come from, given its own. */
    private readonly armStream: (random: Random) => Random = (random) => random,
  ) {}

  deal(world: World, random: Random): Deal {
    return deal(world, this.armStream(random));
  }
}
