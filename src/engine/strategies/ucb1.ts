import { levelledPlan } from "../plans/index-simulated";
import { withLedger } from "../plans/ledger";
import { indexChooser } from "../rules/ranking/choosers";
import { ucb1Rule } from "../rules/ranking/upper-bounds";
import type { Strategy } from "./strategy";
import { armsOf, subsampled, type Subsample } from "./subsampled";

export const ucb1: Strategy<Subsample> = {
  ...subsampled,
  type: "ucb1",
  help: "Pull each of `subsample` arms once, then the one with the highest mean + √(2 ln t / s), after s pulls of it and t trials.",
  citation: "Auer, Cesa-Bianchi and Fischer (2002), *Finite-time analysis of the multiarmed bandit problem*",
  effort: (horizon, settings) => 1000 + 8 * horizon + Math.min(800 * armsOf(horizon, settings), 130 * horizon),
  plan: ({ subsample }, beliefs) => withLedger(levelledPlan(subsample, ucb1Rule), indexChooser(ucb1Rule), beliefs),
};
