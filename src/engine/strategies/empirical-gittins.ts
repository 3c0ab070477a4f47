import { learntPriorRule } from "../gittins/learnt-prior";
import { maxSteppedHorizon } from "../limits";
import { gittinsPlan } from "../plans/gittins";
import type { Strategy } from "./strategy";

export const empiricalGittins: Strategy = {
  type: "empirical-gittins",
  help: "`gittins` for an unknown prior. It fits a beta prior to the arms that it has pulled, as it goes, and is hopeful of fresh arms while that fit is unsure.",
  citation: "Described in this project's page on the mathematics",
  keys: {},
  longestHorizon: maxSteppedHorizon,
  effort: (horizon) => 2000 + 1400 * horizon ** 0.7,
  plan: (_, beliefs) => gittinsPlan(learntPriorRule(beliefs.horizon), beliefs),
};
