import { samplingChooser } from "../ledger/choosers";
import { withLedger } from "../plans/ledger";
import { samplingPlan } from "../plans/sampling";
import type { Shapes } from "../priors/distribution";
import { adaptKey, type Adapting } from "./adapt";
import type { Strategy } from "./strategy";
import { armsOf, subsampled, type Subsample } from "./subsampled";

export const thompson: Strategy<Subsample & Adapting, Shapes> = {
  ...subsampled,
  type: "thompson",
  help: "Draw a success chance for each of `subsample` arms from its posterior, and pull the highest. It starts from the assumed prior if that is a beta on [0, 1], from the best single beta if it is fitted to data, and else from beta(1, 1).",
  citation:
    "Thompson (1933), *On the likelihood that one unknown probability exceeds another in view of the evidence of two samples*",
  keys: { ...subsampled.keys, adapt: adaptKey },
  effort: (horizon, settings) => {
    const arms = armsOf(horizon, settings);
    return 1000 * arms + horizon * Math.min(500, 60 * arms);
  },
  readsPrior: true,
  prepare: ({ prior }) => prior.distribution.shapes ?? prior.distribution.fittedBeta ?? { a: 1, b: 1 },
  plan: ({ subsample, adapt }, context) =>
    withLedger(samplingPlan(subsample, context.prepared), samplingChooser(context.prepared), context, adapt),
};
