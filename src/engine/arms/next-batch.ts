import { max, sum } from "d3-array";
import { LedgerPlayer, longestTime, newLedger } from "../game/ledger/ledger-player";
import type { PastRecord } from "../game/player";
import { maxSteppedHorizon } from "../limits";
import { betaShareAtMost } from "../numerics/beta-share";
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
  const contenders = contendersAmong(records, posterior);
  const chooser = gittins.chooser({}, { prior, horizon: Infinity, arms: contenders.length });
  // The records count as trials made, as they do for the live player, so a long campaign is expected to go on for long.
  const time = Math.min(longestTime, Math.round(sum(records, ({ successes, failures }) => successes + failures)));
  const ledger = { ...newLedger(contenders, false, false), time };
  const trials = new LedgerPlayer(chooser, contenders.length, new Random(), ledger, true).startMany(batch);
  const given = new Map(contenders.map((record, place) => [record, trials[place]]));
  return records.map((record) => given.get(record) ?? 0);
}

/** Indices are dear. An arm needs none if a trial of it costs more than it could gain in as many as are ever planned for. */
function contendersAmong(records: PastRecord[], posterior: BetaMixturePosterior): PastRecord[] {
  const means = records.map(({ successes, failures }) => 1 - posterior.failureChance(successes, failures));
  const best = max(means)!;
  return records.filter(({ successes, failures }, arm) => {
    const chanceAbove = sum(
      posterior.given(successes, failures),
      ({ weight, a, b }) => weight * betaShareAtMost(1 - best, b, a),
    );
    return maxSteppedHorizon * chanceAbove * (1 - best) >= best - means[arm];
  });
}
