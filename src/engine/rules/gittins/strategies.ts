import { maxSteppedHorizon } from "../../limits";
import { perObject } from "../../numerics/memoise";
import { adaptKey, type RankingRule, type Told, type ToldPrior } from "../ranking/rule";
import { gittinsChooser, openEnded, type GittinsRule, type Review } from "./chooser";
import { learntPriorRule } from "./learnt-prior";
import { fittedShapes, learntBeta } from "./likeliest-beta";
import { IndexTable, levelOf, trialsBelow } from "./table";

export interface GittinsStrategy extends RankingRule<object> {
  indices(told: Told): GittinsRule;
}

const tableOf = perObject((prior: ToldPrior) => new IndexTable(prior.failureChance));
const reviewMemory = { until: { whole: true }, fresh: { min: -1000, max: 1000 } } as const;
const [min, max] = fittedShapes;

export const gittins: GittinsStrategy = {
  type: "gittins",
  help: "After each failure, play the arm with the least Gittins index, old or fresh. The index is the least failure rate that an arm can be expected to give in the trials left, if it may be dropped at any time. An arm whose record the assumed prior rules out comes last.",
  citation: "Bradt, Johnson and Karlin (1956), *On sequential designs for maximizing the sum of n observations*",
  keys: { adapt: adaptKey },
  splitsBatches: true,
  readsPrior: "whole",
  memory: { ...reviewMemory, level: { whole: true, max: 63 } },
  work: (horizon) => 1000 + 700 * horizon ** 0.7,
  indices: ({ prior, horizon, mostAhead }) => knownPriorRule(() => tableOf(prior), horizon, mostAhead),
  chooser: (_, told) => gittinsChooser(gittins.indices(told)),
};

export const empiricalGittins: GittinsStrategy = {
  type: "empirical-gittins",
  help: "`gittins` for an unknown prior. It fits a beta prior to the arms that it has pulled, as it goes. It is hopeful of fresh arms while that fit is unsure, and turns from them when its search finds less than the fit promised.",
  citation: "Described in this project's page on the mathematics",
  keys: { adapt: adaptKey },
  splitsBatches: true,
  learntPrior: learntBeta,
  memory: { ...reviewMemory, a: { min, max }, b: { min, max }, trials: { whole: true, min: 1, max: 1e9 } },
  work: (horizon) => 2000 + 1400 * horizon ** 0.7,
  indices: ({ horizon }) => learntPriorRule(horizon),
  chooser: (_, told) => gittinsChooser(empiricalGittins.indices(told)),
};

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
