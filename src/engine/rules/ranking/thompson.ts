import type { Ledger } from "../../game/ledger/ledger";
import type { BetaShapes } from "../../priors/distribution";
import { binomial } from "../../random/binomial";
import type { Random } from "../../random/generator";
import { chancesOfBest } from "./chances-of-best";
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
  splitsBatches: true,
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
        // Quadrature costs about as much for each arm as four draws do.
        split: (count, unused) =>
          count > 4 * (ledger.awaited.length + 16) + unused
            ? splitBatch(ledger, prior.beta, count, unused, random)
            : undefined,
        update: (arm) => draws.update(arm),
      };
    },
};

/** The counts are multinomial, with each arm's chance of being best as its share. */
function splitBatch(
  { successes, failures }: Ledger,
  { a, b }: BetaShapes,
  count: number,
  unused: number,
  random: Random,
): number[] {
  const listed = successes.map((won, arm) => ({ arms: 1, parts: [{ weight: 1, a: a + won, b: b + failures[arm] }] }));
  const shares = chancesOfBest(
    unused > 0 ? [...listed, { arms: unused, parts: [{ weight: 1, a, b }] }] : listed,
  ).chances;
  const trials: number[] = [];
  // Each arm's share is taken of those from it on, which are summed from the end so that the last takes all that is left.
  const rests = [...shares];
  for (let place = rests.length - 2; place >= 0; place--) rests[place] += rests[place + 1];
  for (let arm = 0, left = count; left > 0; arm++) {
    const isListed = arm < listed.length;
    const taken = binomial(random, left, isListed ? shares[arm] / rests[arm] : 1 / (listed.length + unused - arm));
    if (isListed || taken > 0) trials.push(taken);
    left -= taken;
  }
  return trials;
}
