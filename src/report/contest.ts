import type { Row } from "../run/rows";
import { bySetting, ranked, rateOf, sameRate } from "./rates";

/** How the strategies of one setting compare. */
export interface Contest {
  /** The row with the least rate, then those that cannot be told from it. */
  leaders: Row[];
  runnerUp: Row | undefined;
  outcome: "won" | "tied" | "close" | "unopposed";
}

/** One for each setting that has a rate. */
export function contestsOf(rows: Row[]): Contest[] {
  return bySetting(rows)
    .map(ranked)
    .filter((order) => order.length > 0)
    .map(([best, ...others]) => {
      const leaders = [best, ...others.filter((other) => !beats(best, other))];
      return { leaders, runnerUp: others.at(0), outcome: others.length === 0 ? "unopposed" : outcomeAmong(leaders) };
    });
}

/** The rows that win or share the lead in their setting. */
export function leadingRows(rows: Row[]): Set<Row> {
  return new Set(contestsOf(rows).flatMap(({ leaders, outcome }) => (outcome === "unopposed" ? [] : leaders)));
}

/** The share of the runner-up's failures that the winner avoids. */
export function marginOf({ leaders, runnerUp }: Contest): number {
  return 1 - rateOf(leaders[0])! / rateOf(runnerUp!)!;
}

function outcomeAmong(leaders: Row[]): Contest["outcome"] {
  if (leaders.length === 1) return "won";
  return leaders.every((row) => row.exact !== null) ? "tied" : "close";
}

function beats(best: Row, other: Row): boolean {
  const worstCase = best.exact ?? best.simulated!.interval[1];
  const othersBestCase = other.exact ?? other.simulated!.interval[0];
  return worstCase < othersBestCase && !sameRate(worstCase, othersBestCase);
}
