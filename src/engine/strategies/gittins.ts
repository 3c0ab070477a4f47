import { maxSteppedHorizon } from "../limits";
import { once } from "../numerics/memoise";
import { gittinsPlan } from "../plans/gittins";
import { perPrior } from "../priors/prior";
import { knownPriorRule } from "../rules/gittins/known-prior";
import { IndexTable } from "../rules/gittins/table";
import { adaptKey, type Adapting } from "./adapt";
import { bradt } from "./citations";
import { effort } from "./plan";
import { everyCondition, type Strategy } from "./strategy";

const indexTableOf = perPrior((prior) => {
  const posterior = prior.posterior();
  return new IndexTable((successes, failures) => posterior.failureChance(successes, failures));
});

export const gittins: Strategy<Adapting> = {
  type: "gittins",
  help: "After each failure, play the arm with the least Gittins index, old or fresh. The index is the least failure rate that an arm can be expected to give in the trials left, if it may be dropped at any time.",
  citation: bradt,
  keys: { adapt: adaptKey },
  longestHorizon: maxSteppedHorizon,
  effort: (horizon, { adapt }) => (adapt ? effort.ledger(horizon) : 1000 + 700 * horizon ** 0.7),
  readsPrior: true,
  takes: everyCondition,
  plan: ({ adapt }, beliefs) =>
    gittinsPlan(
      knownPriorRule(
        once(() => indexTableOf(beliefs.prior)),
        beliefs.horizon,
      ),
      beliefs,
      adapt,
    ),
};
