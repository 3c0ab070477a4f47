import { sum } from "d3-array";
import { LedgerPlayer, longestTime, newLedger } from "../game/ledger/ledger-player";
import type { PastRecord } from "../game/player";
import { BetaMixturePosterior } from "../priors/beta-mixture-posterior";
import type { WeightedBeta } from "../priors/distribution";
import { Random } from "../random/generator";
import { gittins } from "../rules/gittins/strategies";

/** By arm, the trials that `gittins` would give it in the next batch, not knowing how many more will follow. */
export function nextBatch(records: PastRecord[], components: WeightedBeta[], batch: number): number[] {
  const posterior = new BetaMixturePosterior(components);
  const prior = {
    failureChance: (successes: number, failures: number) => posterior.failureChance(successes, failures),
    beta: components[0],
  };
  const chooser = gittins.chooser({}, { prior, horizon: Infinity, arms: records.length });
  // The records count as trials made, as they do for the live player, so a long campaign is expected to go on for long.
  const time = Math.min(longestTime, Math.round(sum(records, ({ successes, failures }) => successes + failures)));
  const ledger = { ...newLedger(records, false, false), time };
  return new LedgerPlayer(chooser, records.length, new Random(), ledger, true).startMany(batch);
}
