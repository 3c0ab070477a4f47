import { knownPriorRule } from "../gittins/known-prior";
import { maxSteppedHorizon } from "../limits";
import { gittinsPlan } from "../plans/gittins";
import { bradt } from "./citations";
import type { Strategy } from "./strategy";

export const gittins: Strategy = {
  type: "gittins",
  help: "After each failure, play the arm with the least Gittins index, old or fresh. The index is the least failure rate that an arm can be expected to give in the trials left, if it may be dropped at any time.",
  citation: bradt,
  keys: {},
  longestHorizon: maxSteppedHorizon,
  effort: (horizon) => 1000 + 700 * horizon ** 0.7,
  plan: (_, beliefs) => gittinsPlan(knownPriorRule(beliefs), beliefs),
};
