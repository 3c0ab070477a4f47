// Playing by Gittins indices, whichever rule gives them.
import type { ChooserMaker } from "../../game/ledger/ledger";
import { maxSteppedHorizon } from "../../limits";
import { once } from "../../numerics/memoise";
import type { ArmRecord } from "../../priors/fit/records";
import { scoredChooser } from "../ranking/scored";

/** What a rule holds fixed from one review to the next, as plain data. */
export interface Review {
  /** The index of a fresh arm. */
  fresh: number;
  /** The next review is at the first failure once this many trials have been made. */
  until: number;
}

export interface GittinsRule<Own extends Review = Review> {
  /** `groups` lists every arm that has been pulled, which only a rule that learns its prior needs. */
  review(time: number, groups: () => ArmRecord[], last?: Own): Own;
  index(review: Own, successes: number, failures: number): number;
  /** The chance that an arm with this record fails next. */
  failureChance(review: Own, successes: number, failures: number): number;
  /** The index at the last trial, if indices only rise until then. It is quick to find. */
  lastIndex?(review: Own, successes: number, failures: number): number;
}

/**
 * A rule that also serves when the horizon is too long for a table, or has been passed. It then plans for three times the trials so
 * far and a few more, up to `mostAhead`.
 */
export function openEnded<Own extends Review>(
  horizon: number,
  ruleFor: (horizon: number) => GittinsRule<Own>,
  mostAhead = maxSteppedHorizon,
): GittinsRule<Own> {
  const rule = ruleFor(horizon);
  return {
    ...rule,
    review(time, groups, last) {
      if (time < horizon && horizon <= maxSteppedHorizon) return rule.review(time, groups, last);
      const ahead = Math.min(3 * (time + 20), mostAhead);
      return { ...ruleFor(time + ahead).review(time, groups, last), until: time + Math.ceil(time / 8) };
    },
  };
}

/** The tables of indices end somewhere, and by here an index is all but the mean. */
const longestRecord = 1e9;

/** An awaited outcome counts as if it came out at the arm's posterior mean. */
export function gittinsChooser(rule: GittinsRule): ChooserMaker {
  return scoredChooser<ReturnType<GittinsRule["review"]>>({
    review({ time, successes, failures }, last) {
      const groups = once(() => groupsOf(successes, failures));
      // A fit moves only so far from where it starts, and a warm start can be far from that.
      const review = rule.review(time, groups, last ?? rule.review(time, groups, rule.review(time, groups)));
      // A review visits every arm, so many arms must make it rare.
      return { ...review, until: Math.max(review.until, time + 1 + (successes.length >> 4)) };
    },
    fillsToLevel: true,
    fresh: ({ fresh }) => -fresh,
    score(review, successes, failures, awaited) {
      const lost = awaited && awaited * rule.failureChance(review, successes, failures);
      const scale = Math.min(1, longestRecord / (successes + failures));
      const index = rule.index(review, scale * (successes + awaited - lost), scale * (failures + lost));
      // A rule's hope for fresh arms lasts until their first failure, or it would leave arms that have only succeeded.
      const hope = failures >= 1 ? 0 : (1 - failures) * Math.max(0, rule.index(review, 0, 0) - review.fresh);
      return hope - index;
    },
  });
}

/** Small records, which are most of them, get keys that are small whole numbers. */
export const recordKey = (successes: number, failures: number): number =>
  ((successes + failures) * (successes + failures + 1)) / 2 + failures;

/** The arms by their records, rounded. Millions of arms may share a few. */
export function groupsOf(successes: number[], failures: number[]): ArmRecord[] {
  const groups = new Map<number, ArmRecord>();
  for (let arm = 0; arm < successes.length; arm++) {
    const [won, lost] = [Math.round(successes[arm]), Math.round(failures[arm])];
    // Long records could share a key, and seldom share their counts.
    const key = won + lost < 1e6 ? recordKey(won, lost) : -1 - arm;
    const group = groups.get(key);
    if (group) group.arms++;
    else groups.set(key, { successes: won, failures: lost, arms: 1 });
  }
  return [...groups.values()];
}
