import type { Ledger } from "../engine/ledger/ledger";
import type { ArmStanding } from "./api";
import type { NamedArm, Roster } from "./roster";

const z = 1.959964;

export function standingsOf({ tried, untried }: Roster, { successes, failures, awaited }: Ledger): ArmStanding[] {
  return [
    ...tried.map((arm, place) => standingOf(arm, successes[place], failures[place], awaited[place])),
    ...untried.map((arm) => standingOf(arm, 0, 0, 0)),
  ].sort((one, other) => other.estimate - one.estimate || (one.arm < other.arm ? -1 : 1));
}

/** Laplace's estimate and Wilson's interval, which are the same whatever the strategy believes. */
function standingOf(arm: NamedArm, successes: number, failures: number, inFlight: number): ArmStanding {
  const pulls = successes + failures;
  const reach = z * Math.sqrt((pulls && (successes * failures) / pulls) + (z * z) / 4);
  const lowEnd = (count: number): number => count && Math.max(0, count + (z * z) / 2 - reach) / (pulls + z * z);
  return {
    arm: arm.name,
    successes: arm.successes,
    failures: arm.failures,
    inFlight,
    sinceChange: { successes, failures },
    estimate: (successes + 1) / (pulls + 2),
    interval: [lowEnd(successes), 1 - lowEnd(failures)],
  };
}
