import { roundUp } from "../numerics/rounding";
import { levelledPlan } from "../plans/index-simulated";
import { withLedger } from "../plans/ledger";
import { indexChooser } from "../rules/ranking/choosers";
import { ucbFRule } from "../rules/ranking/upper-bounds";
import type { Strategy } from "./strategy";
import { subsampled, type Subsample } from "./subsampled";

export const ucbF: Strategy<Subsample> = {
  ...subsampled,
  type: "ucb-f",
  help: "Pull each of `subsample` arms once, then the one with the highest mean + √(2VE/s) + 3E/s, where V is its variance over s pulls and E = 2 ln(10 ln t).",
  citation: "Wang, Audibert and Munos (2008), on bandits with infinitely many arms",
  autoRule: "⌈n^(b/(b+1))⌉ for a beta(a, b) prior, else ⌈√n⌉",
  auto({ prior, horizon }) {
    const b = (prior.distribution.shapes ?? prior.distribution.fittedBeta)?.b ?? 1;
    return { subsample: roundUp(horizon ** (b / (b + 1))) };
  },
  plan: ({ subsample }, beliefs) => withLedger(levelledPlan(subsample, ucbFRule), indexChooser(ucbFRule), beliefs),
};
