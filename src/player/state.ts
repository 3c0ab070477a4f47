// Between the saved format and a player's working parts.
import { noArm } from "../engine/game/ledger/in-flight";
import type { LedgerState } from "../engine/game/ledger/ledger-player";
import type { Random } from "../engine/random/generator";
import type { CountsByArm, OutcomeCounts } from "./api";
import { Roster } from "./roster";
import type { CheckedPlayer } from "./saved";
import type { PlayerSetup } from "./strategies";

export const byArm = (records: OutcomeCounts[]): CountsByArm => ({
  successes: records.map(({ successes }) => successes),
  failures: records.map(({ failures }) => failures),
});

export const countsAt = ({ successes, failures }: CountsByArm, arm: number): OutcomeCounts => ({
  successes: successes[arm],
  failures: failures[arm],
});

export function unpack(saved: CheckedPlayer): { roster: Roster; ledger: LedgerState } {
  const roster = new Roster(saved.retired);
  const capacities = new Map(Object.entries(saved.capacities));
  saved.tried.forEach((name, place) => {
    const arm = roster.add(name, capacities.get(name), true);
    arm.totals = countsAt(saved.totals, place);
    arm.undrained = countsAt(saved.undrained, place);
  });
  for (const name of saved.untried) roster.add(name, capacities.get(name));
  for (const name of saved.added) roster.added.add(roster.find(name));

  const awaited = saved.tried.map(() => 0);
  for (const [, arm, presumed] of saved.inFlight) {
    if (arm === null) continue;
    roster.tried[arm].inFlight++;
    awaited[arm] += 1 - Math.abs(presumed);
  }
  const inFlight = saved.inFlight.map(([id, arm, presumed]) => ({ id, arm: arm ?? noArm, presumed }));
  const { trials: time, sinceChange, memory, marks, watch, traffic } = saved;
  return { roster, ledger: { time, ...sinceChange, awaited, marks, memory, watch, traffic, inFlight } };
}

export function pack(setup: PlayerSetup, roster: Roster, ledger: LedgerState, random: Random): CheckedPlayer {
  const { strategy, prior, horizon, maxInFlight, capacity } = setup;
  const { tried, untried, added, retired } = roster;
  const saved: CheckedPlayer = {
    format: 2,
    strategy,
    prior,
    horizon,
    maxInFlight,
    capacity,
    capacities: Object.fromEntries(
      [...tried, ...untried].flatMap(({ name, capacity }) => (capacity ? [[name, capacity]] : [])),
    ),
    random: random.save(),
    trials: ledger.time,
    inFlight: ledger.inFlight.map(({ id, arm, presumed }) => [id, arm === noArm ? null : arm, presumed]),
    traffic: ledger.traffic!,
    tried: tried.map(({ name }) => name),
    untried: untried.map(({ name }) => name),
    added: Array.from(added, ({ name }) => name),
    retired,
    totals: byArm(tried.map(({ totals }) => totals)),
    sinceChange: { successes: ledger.successes, failures: ledger.failures },
    undrained: byArm(tried.map(({ undrained }) => undrained)),
    memory: ledger.memory,
    marks: ledger.marks,
    watch: ledger.watch,
  };
  // Through JSON, so that it shares nothing with the player.
  return JSON.parse(JSON.stringify(saved));
}
