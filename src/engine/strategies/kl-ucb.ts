import { indexPlan } from "../plans/index-rule";
import { withLedger } from "../plans/ledger";
import { indexChooser } from "../rules/ranking/choosers";
import { klUcbRule } from "../rules/ranking/upper-bounds";
import type { Strategy } from "./strategy";
import { subsampled, type Subsample } from "./subsampled";

export const klUcb: Strategy<Subsample> = {
  ...subsampled,
  type: "kl-ucb",
  help: "Pull each of `subsample` arms once, then the one with the highest p such that s · KL(mean, p) ≤ ln t, after s pulls of it and t trials.",
  citation: "Garivier and Cappé (2011), *The KL-UCB algorithm for bounded stochastic bandits and beyond*",
  effort: (horizon) => 500 + 450 * horizon,
  plan: ({ subsample }, beliefs) => withLedger(indexPlan(subsample, klUcbRule), indexChooser(klUcbRule), beliefs),
};
