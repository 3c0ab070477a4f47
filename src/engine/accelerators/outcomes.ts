import { bernoulliBits, countOnes } from "../random/bits";
import type { Random } from "../random/generator";

/** Each arm's outcomes in the order of its own pulls, drawn when first read, and the same whenever read again. */
export class Outcomes {
  /** By arm, 32 pulls to a word, with a failure as 1. */
  private readonly words: number[][];

  constructor(
    private readonly chances: number[],
    private readonly random: Random,
  ) {
    this.words = chances.map((chance) => [bernoulliBits(random, chance)]);
  }

  /** In an arm's next pulls, after `pulled` that have been read. */
  successes(arm: number, pulled: number, pulls: number): number {
    const words = this.words[arm];
    let successes = pulls;
    while (pulls > 0) {
      if (pulled >> 5 === words.length) words.push(bernoulliBits(this.random, this.chances[arm]));
      const count = Math.min(pulls, 32 - (pulled & 31));
      successes -= countOnes((words[pulled >> 5] >>> (pulled & 31)) << (32 - count));
      pulled += count;
      pulls -= count;
    }
    return successes;
  }
}
