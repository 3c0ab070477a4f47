import { newDrawCut, PosteriorDraws, type DrawCut } from "./posterior-draws";
import { adaptKey, subsampled, type RankingRule, type Subsample } from "./rule";

/** It draws from the outcomes that are known or presumed. */
export const thompson: RankingRule<Subsample> = {
  ...subsampled,
  type: "thompson",
  help: "Draw a success chance for each of `subsample` arms from its posterior, and pull the highest. It starts from the assumed prior if that is a beta on [0, 1], from the best single beta if it is fitted to data, and else from beta(1, 1).",
  citation:
    "Thompson (1933), *On the likelihood that one unknown probability exceeds another in view of the evidence of two samples*",
  keys: { ...subsampled.keys, adapt: adaptKey },
  readsPrior: "beta",
  memory: { cut: { max: 1 }, choices: { whole: true }, highestWinner: { max: 1 } },
  work: (horizon, arms) => 1000 * arms + horizon * Math.min(500, 60 * arms),
  chooser:
    (_, { prior }) =>
    (ledger, random) => {
      const cut: DrawCut = Object.assign(ledger.memory, { ...newDrawCut(), ...ledger.memory });
      const draws = new PosteriorDraws(prior.beta, random, ledger, cut);
      return {
        choose(unused, allows) {
          const listed = ledger.awaited.length;
          draws.resize(listed + unused);
          // Unused arms are all alike, so the next of them stands in for any.
          return Math.min(listed, draws.lowestArm(allows && ((arm) => arm >= listed || allows(arm))));
        },
        update: (arm) => draws.update(arm),
      };
    },
};
