// For an index whose bonus is so large that the highest index falls steadily, whole levels are played without ranking.
import { bernoulliBits, countOnes } from "../random/bits";
import type { Random } from "../random/generator";
import type { ArmIndex } from "../rules/ranking/by-index";

/** Where a replicate has got to, once every arm has been pulled. */
export interface Records {
  time: number;
  /** By arm. */
  successes: number[];
  pulls: number[];
}

export interface LevelledRule extends Required<ArmIndex> {
  /** An arm with at least these successes is above a positive level just while it has fewer pulls than this. */
  pullsAbove?(level: number, successes: number, bonus: number): number;
}

/** That for UCB1, which is the larger root of (level·x − successes)² = bonus·x. */
export const pullsAboveForUcb1 = (level: number, successes: number, bonus: number): number =>
  (2 * level * successes + bonus + Math.sqrt(bonus * (bonus + 4 * level * successes))) / (2 * level * level);

/**
 * The records when an index rule first has no index above `level`, or undefined if that is after `limit` trials.
 * Indices only rise while arms wait, so every pull of an arm that is above the level comes before then, and no other
 * does. The order of those pulls does not matter, so nothing is ranked.
 */
function playToLevel(
  rule: LevelledRule,
  outcomes: Outcomes,
  from: Records,
  level: number,
  limit: number,
): Records | undefined {
  const [successes, pulls] = [from.successes.slice(), from.pulls.slice()];
  for (let { time } = from; ;) {
    const started = time;
    const bonus = rule.bonus(time);
    for (let arm = 0; arm < pulls.length; arm++) {
      let won = successes[arm];
      let pulled = pulls[arm];
      for (;;) {
        const sure = rule.pullsAbove
          ? Math.ceil(rule.pullsAbove(level, won, bonus)) - pulled
          : Number(rule.index(won / pulled, pulled, bonus) > level);
        if (sure <= 0) break;
        if (sure > limit - time) return undefined;
        won += outcomes.successes(arm, pulled, sure);
        pulled += sure;
        time += sure;
      }
      successes[arm] = won;
      pulls[arm] = pulled;
    }
    if (time === started) return { time, successes, pulls };
  }
}

/** The share of the trials left that a level is meant to use. */
const reach = 0.6;
/** Nor is it meant to use more than this many times the trials so far. */
const growth = 4;
/** Levels stop after this many overshoots in a row, as the highest index may have risen for good. */
const mostOvershoots = 4;

/** The records at some time near the horizon, by ever lower levels. Their choice affects only the speed. */
export function playByLevels(rule: LevelledRule, outcomes: Outcomes, arms: number, horizon: number): Records {
  const pulls = new Array<number>(arms).fill(1);
  let records: Records = { time: arms, successes: pulls.map((_, arm) => outcomes.successes(arm, 0, 1)), pulls };
  let level = rule.index(1, 1, rule.bonus(arms));
  // The highest index falls about as slope/√time.
  let slope = (level * Math.sqrt(arms)) / 2;
  for (let overshoots = 0; overshoots < mostOvershoots && horizon - records.time > arms / 4;) {
    const { time } = records;
    const fallBy = (later: number): number => 1 / Math.sqrt(time) - 1 / Math.sqrt(later);
    const meant = Math.min(growth * time, reach * (horizon - time));
    const drop = slope * fallBy(time + meant);
    const limit = Math.min(horizon, Math.ceil(time + 4 * meant));
    const reached = drop < level && playToLevel(rule, outcomes, records, level - drop, limit);
    if (reached) {
      slope = Math.min(2 * slope, drop / fallBy(reached.time));
      level -= drop;
      if (reached.time > time) overshoots = 0;
      records = reached;
    } else {
      slope /= 2;
      overshoots++;
    }
  }
  return records;
}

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

  /** The successes in an arm's next `pulls`, after the `pulled` that have been read. */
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
