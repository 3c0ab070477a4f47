import type { Random } from "../random/generator";
import { geometric } from "../random/geometric";
import type { PastRecord } from "./player";
import type { World } from "./world";

/** The arms of one replicate, as they are at each trial. */
export class Environment {
  /** The failure chance of each arm that has been pulled, as of its last pull. */
  readonly chances: number[] = [];
  armsUsed = 0;
  /** In a warm start, each arm's record. */
  readonly past: PastRecord[] | undefined;
  /** Only if an arm is to be picked at the end: by arm, all its outcomes, those of its past and those still untold too. */
  readonly records: { successes: number[]; failures: number[] } | undefined;
  private readonly firstChanceOf: Deal["chanceOf"];
  /** By arm: the first trial at which its chance no longer holds. */
  private readonly breaksAt: number[] = [];

  /** The arms that it starts with depend on `armStream` alone, so strategies that are given like streams meet the same arms. */
  constructor(
    private readonly world: World,
    private readonly random: Random,
    armStream = random,
  ) {
    ({ chanceOf: this.firstChanceOf, past: this.past } = deal(world, armStream));
    const { past = [] } = this;
    if (world.pick)
      this.records = { successes: past.map((each) => each.successes), failures: past.map((each) => each.failures) };
  }

  /** Breaks have no memory, and only an arm's latest counts, so they are drawn only when it is pulled. */
  chanceOf(arm: number, time = 0): number {
    const { chances, breaksAt, world } = this;
    if (arm >= chances.length || chances[arm] === undefined) {
      this.armsUsed++;
      chances[arm] = this.firstChanceOf(arm);
      // It is drawn under any condition, as seeded figures rely on that.
      const breakAt = world.isPlain ? Infinity : this.nextBreak(0);
      if (world.breakRate > 0) breaksAt[arm] = breakAt;
    }
    if (world.breakRate > 0 && breaksAt[arm] <= time) {
      chances[arm] = world.prior.posterior().draw(this.random, 0, 0);
      breaksAt[arm] = this.nextBreak(time);
    }
    return chances[arm];
  }

  note(arm: number, pulls: number, failed: number): void {
    const { records } = this;
    if (!records || pulls === 0) return;
    records.successes[arm] = (records.successes[arm] ?? 0) + pulls - failed;
    records.failures[arm] = (records.failures[arm] ?? 0) + failed;
  }

  /** The failure chances of the first so many arms. */
  firstChances(arms: number): number[] {
    for (let arm = 0; arm < arms; arm++) this.chanceOf(arm);
    return this.chances;
  }

  private nextBreak(after: number): number {
    return after + 1 + geometric(this.random, this.world.breakRate);
  }
}

interface Deal {
  /** The failure chance that an arm starts with. Each is asked for once. */
  chanceOf(arm: number): number;
  past?: PastRecord[];
}

function deal({ prior, arms, measured, records }: World, random: Random): Deal {
  const posterior = prior.posterior();
  const freshChance = (): number => posterior.draw(random, 0, 0);
  if (!measured) return { chanceOf: freshChance };
  const chanceOfLine = measured.chances(random);
  const nextLine = shuffled(records?.length ?? arms, random);
  // New arms are numbered after the file's.
  const chanceOfAny = (line: number): number => (line < measured.rates.length ? chanceOfLine(line) : freshChance());
  if (!records) return { chanceOf: () => chanceOfAny(nextLine()) };
  const lines = records.map(() => nextLine());
  const chances = lines.map((line) => chanceOfLine(line));
  return { chanceOf: (arm) => chances[arm] ?? freshChance(), past: lines.map((line) => records[line]) };
}

/** Fisher and Yates's shuffle of 0 to count − 1, done only as far as it is read. */
function shuffled(count: number, random: Random): () => number {
  const moved = new Map<number, number>();
  let taken = 0;
  return () => {
    const place = taken++;
    const other = place + random.below(count - place);
    const value = moved.get(other) ?? other;
    moved.set(other, moved.get(place) ?? place);
    return value;
  };
}
