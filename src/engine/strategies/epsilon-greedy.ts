import { epsilonPlan } from "../plans/epsilon";
import { withLedger } from "../plans/ledger";
import { epsilonChooser } from "../rules/ranking/choosers";
import type { Strategy } from "./strategy";
import { subsampled, type Subsample } from "./subsampled";

export const epsilonGreedy: Strategy<Subsample & { epsilon: number }> = {
  ...subsampled,
  type: "epsilon-greedy",
  help: "Pull each of `subsample` arms once. From then on pull any of them with the chance `epsilon`, and else the one with the best record so far.",
  citation: "Sutton and Barto (1998), *Reinforcement Learning: An Introduction*",
  keys: {
    ...subsampled.keys,
    epsilon: {
      kind: "number",
      min: 0,
      max: 1,
      default: 0.1,
      help: "The chance that a trial goes to an arm picked at random, which may be the best one.",
    },
  },
  effort: (horizon) => 500 + 70 * horizon,
  plan: ({ subsample, epsilon }, beliefs) =>
    withLedger(epsilonPlan(subsample, epsilon), epsilonChooser(epsilon), beliefs),
};
