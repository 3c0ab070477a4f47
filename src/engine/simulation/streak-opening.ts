import { perPrior, type Prior } from "../priors/prior";
import { AliasTable } from "../random/alias-table";
import type { Random } from "../random/generator";
import { StreakPaths } from "./streak-paths";
import { momentsOf, mostTabledPulls, placeOf } from "./streak-records";

/** Horizons this short have tables of that length, as a table's cost grows with the square of its length. */
const short = { tabledPulls: 128, arms: 16 };
/** Its arms are all that 1,000 trials can reach. Each needs its own table of orders, which is kept for good. */
const long = { tabledPulls: mostTabledPulls, arms: 45 };
/** A table costs more than it saves unless about this share of replicates get to it. */
const leastReach = 0.12;

/** A fate with fewer free pulls than this is short, and says its failures too. That makes at most 1,024 fates in all. */
const shortPulls = 38;
export const shortFates = 1 + placeOf(shortPulls, 0);

const mostFates = shortFates + mostTabledPulls - shortPulls;

/** By fate, if it is short: the pulls before the fatal streak, and the failures among them. The first has none. */
export const pullsBefore = new Uint8Array(mostFates);
export const failuresBefore = new Uint8Array(mostFates);
for (let free = 0, fate = 1; free < shortPulls; free++) {
  for (let failures = 0; failures <= free; failures++, fate++) {
    pullsBefore[fate] = free + 1;
    failuresBefore[fate] = failures;
  }
}

/** Any other fate says only its free pulls, and so its length. It ends at the fatal streak, or with the tables. */
export const freePullsOf = (fate: number): number => fate - shortFates + shortPulls;

/** Shared, as fresh memory is much of what a table costs. */
const scratch = new Float64Array(mostFates);

/** What becomes of a fresh arm in its first pulls, under one fatal streak. */
export class StreakOpening {
  readonly fates: AliasTable;
  readonly paths: StreakPaths;
  /** The chance that it is still in play when the tables end. */
  readonly outlasting: number;
  /** By the streak that it is then on. Its failures vary widely, and so would take long to search for. */
  private readonly outlasters = new Array<AliasTable | undefined>(long.arms).fill(undefined);

  constructor(
    moments: Float64Array,
    private readonly tabledPulls: number,
    private readonly fatal: number,
  ) {
    const paths = (this.paths = new StreakPaths(moments, tabledPulls, fatal));
    const chances = scratch.subarray(0, shortFates + tabledPulls - shortPulls);
    chances[0] = moments[placeOf(fatal, fatal)];
    for (let fate = 1; fate < shortFates; fate++) {
      chances[fate] = paths.chanceWith(pullsBefore[fate] - 1, pullsBefore[fate] + fatal, failuresBefore[fate]);
    }
    for (let fate = shortFates; fate < chances.length; fate++) {
      const free = freePullsOf(fate);
      chances[fate] = paths.chance(free, this.pullsOf(free));
    }
    this.fates = new AliasTable(chances);
    this.outlasting = chances.subarray(-fatal).reduce((sum, chance) => sum + chance);
    this.sumLasting(chances);
  }

  /** An arm has no fatal streak within so many pulls just if its fate is longer. The fates are in order of length. */
  private sumLasting(chances: Float64Array): void {
    const { tabledPulls, fatal } = this;
    let lasting = this.outlasting;
    let fate = chances.length - fatal - 1;
    for (let pulls = tabledPulls; pulls > 0; pulls--) {
      while (fate >= 0 && (fate < shortFates ? pullsBefore[fate] : freePullsOf(fate) + 1) + fatal > pulls)
        lasting += chances[fate--];
      this.paths.setLasting(pulls, lasting);
    }
  }

  pullsOf(free: number): number {
    return Math.min(this.tabledPulls, free + 1 + this.fatal);
  }

  /** All the failures of an arm that is on this streak when the tables end. */
  outlastingFailures(random: Random, streak: number): number {
    return streak + (this.outlasters[streak] ?? this.tabulateOutlasters(streak)).draw(random);
  }

  private tabulateOutlasters(streak: number): AliasTable {
    const free = this.tabledPulls - streak - 1;
    const chances = scratch.subarray(0, free + 1);
    for (let failures = 0; failures <= free; failures++) {
      chances[failures] = this.paths.chanceWith(free, this.tabledPulls, failures);
    }
    return (this.outlasters[streak] = new AliasTable(chances));
  }
}

function tabulate(prior: Prior, { tabledPulls, arms }: typeof long): StreakOpening[] {
  const moments = momentsOf(prior.posterior(), tabledPulls);
  const openings: StreakOpening[] = [];
  for (let fatal = 1, reach = 1; fatal <= arms && reach >= leastReach; fatal++) {
    openings.push(new StreakOpening(moments, tabledPulls, fatal));
    reach *= 1 - openings[fatal - 1].outlasting;
  }
  return openings;
}

const [shortOpenings, longOpenings] = [short, long].map((size) => perPrior((prior) => tabulate(prior, size)));

/** Of the first few arms, in order. */
export const streakOpeningsOf = (prior: Prior, horizon: number): StreakOpening[] =>
  horizon <= short.tabledPulls ? shortOpenings(prior) : longOpenings(prior);
