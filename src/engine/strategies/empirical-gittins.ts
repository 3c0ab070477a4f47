import { maxSteppedHorizon } from "../limits";
import { gittinsPlan } from "../plans/gittins";
import { learntPriorRule } from "../rules/gittins/learnt-prior";
import { adaptKey, type Adapting } from "./adapt";
import { effort } from "./plan";
import { everyCondition, type Strategy } from "./strategy";

export const empiricalGittins: Strategy<Adapting> = {
  type: "empirical-gittins",
  help: "`gittins` for an unknown prior. It fits a beta prior to the arms that it has pulled, as it goes, and is hopeful of fresh arms while that fit is unsure.",
  citation: "Described in this project's page on the mathematics",
  keys: { adapt: adaptKey },
  longestHorizon: maxSteppedHorizon,
  effort: (horizon, { adapt }) => (adapt ? effort.ledger(horizon) : 2000 + 1400 * horizon ** 0.7),
  takes: everyCondition,
  plan: ({ adapt }, beliefs) => gittinsPlan(learntPriorRule(beliefs.horizon), beliefs, adapt),
};
