import { maxSteppedHorizon } from "../../limits";
import { openEnded, type GittinsRule, type Review } from "./chooser";
import { levelOf, trialsBelow, type IndexTable } from "./table";

interface LevelReview extends Review {
  level: number;
}

/** Indices under the assumed prior. They change only with the level of the trials left. */
export function knownPriorRule(table: () => IndexTable, horizon: number, mostAhead?: number): GittinsRule<LevelReview> {
  const ruleUpTo = (end: number): GittinsRule<LevelReview> => ({
    review(time) {
      const level = levelOf(end - time);
      return { fresh: table().index(level, 0, 0), until: end - trialsBelow(level), level };
    },
    index: ({ level }, successes, failures) => table().index(level, successes, failures),
    lastIndex:
      horizon <= maxSteppedHorizon ? (_, successes, failures) => table().index(0, successes, failures) : undefined,
    failureChance: (_, successes, failures) => table().chanceOf(successes, failures),
  });
  return openEnded(horizon, ruleUpTo, mostAhead);
}
