import type { ChooserMaker, Ledger } from "../../game/ledger/ledger";
import { Tournament } from "./tournament";

/** Scores that depend on an arm's own entry, and on an outlook that is held fixed until the time `until`. */
export interface Scoring<Outlook extends { until: number }> {
  review(ledger: Ledger, last?: Outlook): Outlook;
  fresh(outlook: Outlook): number;
  /** Of an arm with an outcome, known or awaited. */
  score(outlook: Outlook, successes: number, failures: number, awaited: number): number;
}

/** Always an arm with the highest score, at random on a tie. */
export function scoredChooser<Outlook extends { until: number }>(scoring: Scoring<Outlook>): ChooserMaker {
  return (ledger, random) => {
    const { successes, failures, awaited, memory } = ledger;
    const outlook = memory as Outlook;
    const scoreOf = (arm: number): number => {
      if (arm >= awaited.length) return -Infinity;
      if (successes[arm] + failures[arm] + awaited[arm] === 0) return scoring.fresh(outlook);
      return scoring.score(outlook, successes[arm], failures[arm], awaited[arm]);
    };
    // With a power of 2, tied arms are drawn in the same order whatever the room to spare.
    const rank = (): Tournament => new Tournament(2 ** (32 - Math.clz32(awaited.length))).setAll(scoreOf);
    if (!("until" in memory)) Object.assign(outlook, scoring.review(ledger));
    let scores = rank();
    return {
      choose(unused, allows) {
        if (ledger.time >= outlook.until) {
          Object.assign(outlook, scoring.review(ledger, outlook));
          scores.setAll(scoreOf);
        }
        const fresh = unused > 0 ? scoring.fresh(outlook) : -Infinity;
        if (fresh > scores.top) return awaited.length;
        const arm = allows ? scores.highestAllowed(random, allows, fresh) : scores.drawHighest(random);
        return arm < 0 && unused > 0 ? awaited.length : arm;
      },
      update(arm) {
        if (arm < scores.arms) scores.set(arm, scoreOf(arm));
        else scores = rank();
      },
    };
  };
}
