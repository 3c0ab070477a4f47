import { perPrior, type Prior } from "../priors/prior";
import { AliasTable } from "../random/alias-table";
import { StreakPaths } from "./streak-paths";
import { momentsOf, placeOf, tabledPulls } from "./streak-records";

/** Longer streaks are seldom reached, or else soon over, and each would need its own table of orders. */
export const longestTabledStreak = 14;

/** A fate with fewer free pulls than this is short, and says its failures too. That makes just 1,024 fates in all. */
const shortPulls = 38;
export const shortFates = 1 + placeOf(shortPulls, 0);

/** By short fate: the pulls before the fatal streak, and the failures among them. The first has none. */
export const pullsBefore = new Uint8Array(shortFates);
export const failuresBefore = new Uint8Array(shortFates);
for (let free = 0, fate = 1; free < shortPulls; free++) {
  for (let failures = 0; failures <= free; failures++, fate++) {
    pullsBefore[fate] = free + 1;
    failuresBefore[fate] = failures;
  }
}

/** Any other fate says only its free pulls, and so its length. It ends at the fatal streak, or with the tables. */
export const freePullsOf = (fate: number): number => fate - shortFates + shortPulls;
export const pullsOf = (free: number, fatal: number): number => Math.min(tabledPulls, free + 1 + fatal);

/** Shared, as fresh memory is much of what a table costs. */
const fateChances = new Float64Array(shortFates + tabledPulls - shortPulls);

/** What becomes of a fresh arm in its first pulls, under one fatal streak. */
class StreakOpening {
  readonly fates: AliasTable;
  readonly paths: StreakPaths;

  constructor(moments: Float64Array, fatal: number) {
    const paths = (this.paths = new StreakPaths(moments, fatal));
    fateChances[0] = moments[placeOf(fatal, fatal)];
    for (let fate = 1; fate < shortFates; fate++) {
      fateChances[fate] = paths.chanceWith(pullsBefore[fate] - 1, pullsBefore[fate] + fatal, failuresBefore[fate]);
    }
    for (let fate = shortFates; fate < fateChances.length; fate++) {
      const free = freePullsOf(fate);
      fateChances[fate] = paths.chance(free, pullsOf(free, fatal));
    }
    this.fates = new AliasTable(fateChances);
  }
}

class StreakOpenings {
  private readonly moments: Float64Array;
  private readonly openings = new Array<StreakOpening | undefined>(longestTabledStreak + 1).fill(undefined);

  constructor(prior: Prior) {
    this.moments = momentsOf(prior.posterior());
  }

  under(fatal: number): StreakOpening {
    return (this.openings[fatal] ??= new StreakOpening(this.moments, fatal));
  }
}

export const streakOpeningsOf = perPrior((prior) => new StreakOpenings(prior));
