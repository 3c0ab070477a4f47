import { greedyPlan } from "../plans/index-simulated";
import { withLedger } from "../plans/ledger";
import { indexChooser } from "../rules/ranking/choosers";
import { bayati } from "./citations";
import type { Strategy } from "./strategy";
import { armsOf, subsampled, type Subsample } from "./subsampled";

export const greedy: Strategy<Subsample> = {
  ...subsampled,
  type: "greedy",
  help: "Pull each of `subsample` arms once, then always the one with the best record so far.",
  citation: bayati,
  effort: (horizon, settings) => 1000 + 150 * armsOf(horizon, settings) + 3 * horizon,
  plan: ({ subsample }, beliefs) => withLedger(greedyPlan(subsample), indexChooser(), beliefs),
};
