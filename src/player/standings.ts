import { noArm } from "../engine/game/ledger/in-flight";
import type { LedgerState } from "../engine/game/ledger/ledger-player";
import { memoise } from "../engine/numerics/memoise";
import type { ArmStanding, OutcomeCounts } from "./api";
import { weighedPartsOf, type CheckedPrior } from "./prior";
import { noCounts, type NamedArm, type Roster } from "./roster";
import { countsAt } from "./state";
import { ruleOf, type PlayerSetup } from "./strategies";

export function standingsOf(setup: PlayerSetup, { tried, untried }: Roster, ledger: LedgerState): ArmStanding[] {
  const records = tried.map((_, arm) => countsAt(ledger, arm));
  const posteriorOf = posteriorsUnder(priorInUse(setup, records));
  const presumed = tried.map(noCounts);
  for (const trial of ledger.inFlight)
    if (trial.arm !== noArm)
      presumed[trial.arm][trial.presumed > 0 ? "failures" : "successes"] += Math.abs(trial.presumed);

  const standingOf = (
    { name, totals, inFlight }: NamedArm,
    record: OutcomeCounts,
    presumed: OutcomeCounts,
  ): ArmStanding => {
    // A change can cut through presumed shares, which would otherwise show as fractions of an outcome.
    const known = (key: keyof OutcomeCounts): number =>
      Math.max(0, totals[key] - Math.max(0, Math.round(totals[key] - record[key] + presumed[key])));
    const [estimate, low, high] = posteriorOf(`${record.successes} ${record.failures}`);
    const sinceChange = { successes: known("successes"), failures: known("failures") };
    return { arm: name, ...totals, inFlight, sinceChange, estimate, interval: [low, high] };
  };
  return [
    ...tried.map((arm, place) => standingOf(arm, records[place], presumed[place])),
    ...untried.map((arm) => standingOf(arm, noCounts(), noCounts())),
  ].sort((one, other) => other.estimate - one.estimate || (one.arm < other.arm ? -1 : 1));
}

function priorInUse(setup: PlayerSetup, records: OutcomeCounts[]): CheckedPrior {
  const learnt = ruleOf(setup).learntPrior?.(records);
  return learnt ? { type: "beta", ...learnt } : setup.prior;
}

/** The mean and the ends of the interval, by a record's two counts as text. Many arms may share a record. */
function posteriorsUnder(prior: CheckedPrior): (record: string) => number[] {
  const parts = weighedPartsOf(prior);
  return memoise((record: string) => {
    const [successes, failures] = record.split(" ").map(Number);
    const end = (share: number): number => parts.quantile(share, successes, failures);
    return [1 - parts.failureChance(successes, failures), end(0.025), end(0.975)];
  });
}
