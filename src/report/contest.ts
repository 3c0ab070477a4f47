import { group } from "d3-array";
import { differenceInterval } from "../figures/difference";
import { inMeasure, rateOf, sameRate } from "../figures/quantity";
import type { Row } from "../run/rows";
import type { Measure } from "../spec/experiment";
import { distinct } from "./lists";
import { bySetting, ranked } from "./rates";

/** How the strategies of one setting compare. */
export interface Contest {
  /** The rows that have a rate, best first. */
  order: Row[];
  /** The best, then those that cannot be told from it. */
  leaders: Row[];
  outcome: "won" | "tied" | "close" | "unopposed";
}

/** With more winners than this, the verdict names only the first and the last. */
export const maxWinnersNamed = 3;

/** A contest for each setting in which some row has a rate. */
export function contestsOf(rows: Row[]): Contest[] {
  return bySetting(rows)
    .map(ranked)
    .filter((order) => order.length > 0)
    .map((order) => {
      const leaders = order.filter((row) => !beats(order[0], row));
      return { order, leaders, outcome: order.length === 1 ? "unopposed" : outcomeAmong(leaders) };
    });
}

export function leaderOf({ order }: Contest): Row {
  return order[0];
}

/** The rows that win or share the lead in their setting. */
export function leadingRows(contests: Contest[]): Set<Row> {
  return new Set(contests.flatMap(({ leaders, outcome }) => (outcome === "unopposed" ? [] : leaders)));
}

/** The rows with which each series wins outright. The series with most comes first. */
export function winsBySeries(contests: Contest[]): Row[][] {
  const winners = contests.filter(({ outcome }) => outcome === "won").map(leaderOf);
  return [...group(winners, (row) => row.series).values()].sort((one, other) => other.length - one.length);
}

/** A winning row for each series that the verdict names. */
export function namedWinners(contests: Contest[]): Row[] {
  const wins = winsBySeries(contests);
  if (wins.length === 0) return contests.slice(-1).map(leaderOf);
  if (wins.length <= maxWinnersNamed) return wins.map((rows) => rows.at(-1)!);
  const won = contests.filter(({ outcome }) => outcome === "won");
  return distinct([won[0], won.at(-1)!].map(leaderOf));
}

/** The winner's fewer failures, or more successes, as a share of the runner-up's. It is infinite if that has none. */
export function marginOf({ order }: Contest, measure: Measure): number {
  const [winner, runnerUp] = order.slice(0, 2).map((row) => inMeasure(rateOf(row)!, measure));
  return Math.abs(winner / runnerUp - 1);
}

export function beats(best: Row, other: Row): boolean {
  const [rate, [leastLead]] = [rateOf(best)!, differenceInterval(other, best)];
  return leastLead > 0 && !sameRate(rate, rate + leastLead);
}

function outcomeAmong(leaders: Row[]): Contest["outcome"] {
  if (leaders.length === 1) return "won";
  return leaders.every((row) => row.exact !== null) ? "tied" : "close";
}
