// Gives names to the arms of the engine's player, and ids to its trials.
import { LedgerPlayer } from "../engine/ledger/player";
import { Random } from "../engine/random/generator";
import type { NamedPlayer } from "./api";
import { flag, shown } from "./checks";
import { Roster, type NamedArm } from "./roster";
import type { CheckedPlayer } from "./saved";
import { standingsOf } from "./standings";
import { chooserFor } from "./strategies";

/** It takes over the state that it is given. */
export function playFrom(from: CheckedPlayer): NamedPlayer {
  const { strategy, prior, horizon, maxInFlight, totals } = from;
  const random = Random.restored(from.random);
  const roster = new Roster();
  const { tried, untried } = roster;
  from.tried.forEach((name, place) => roster.add(name, tried, totals.successes[place], totals.failures[place]));
  for (const name of from.untried) roster.add(name);

  let { nextId } = from;
  const inFlight = new Map(from.inFlight.map(([id, place]) => [id, place === null ? null : tried[place]]));
  const awaited = tried.map(() => 0);
  for (const arm of inFlight.values()) if (arm) awaited[arm.place]++;
  const ledger = { time: from.trials, ...from.sinceChange, awaited, memory: from.memory, watch: from.watch };
  const player = new LedgerPlayer(chooserFor(from), 0, random, ledger);

  /** Ends a trial, and gives its arm unless that has been retired. */
  function end(id: number): NamedArm | null {
    const arm = inFlight.get(id);
    if (arm === undefined) {
      const why =
        Number.isInteger(id) && id >= 1 && id < nextId
          ? `It has been finished or cancelled, or was among the oldest of ${maxInFlight} (\`maxInFlight\`).`
          : "Pass the `id` that start() gave.";
      throw new RangeError(`No trial in flight has the id ${shown(id)}. ${why}`);
    }
    inFlight.delete(id);
    return arm?.among ? arm : null;
  }

  function cancel(id: number): void {
    const arm = end(id);
    if (arm) player.cancel(arm.place);
  }

  return {
    start() {
      if (roster.size === 0) throw new RangeError("There is no arm to choose. Add one first.");
      // Many at once, as a Map is slow to find its oldest key after each of many deletions.
      if (inFlight.size >= maxInFlight) [...inFlight.keys()].slice(0, Math.ceil(maxInFlight / 10)).forEach(cancel);
      player.arms = Math.min(roster.size, strategy.subsample ?? Infinity);
      const place = player.choose();
      if (place === tried.length) roster.markTried(untried[random.below(untried.length)]);
      inFlight.set(nextId, tried[place]);
      return { id: nextId++, arm: tried[place].name };
    },
    finish(id, success) {
      flag("success", success);
      const arm = end(id);
      if (!arm) return;
      if (success) arm.successes++;
      else arm.failures++;
      player.observe(arm.place, success);
    },
    cancel,
    add: (name) => roster.add(name),
    retire(name) {
      const arm = roster.find(name);
      if (arm.among === tried) player.remove(arm.place);
      roster.retire(arm);
    },
    standings: () => standingsOf(roster, ledger),
    save: () =>
      // Through JSON, so that it shares nothing with the player.
      JSON.parse(
        JSON.stringify({
          format: 1,
          strategy,
          prior,
          horizon,
          maxInFlight,
          random: random.save(),
          trials: ledger.time,
          nextId,
          inFlight: Array.from(inFlight, ([id, arm]) => [id, arm?.among ? arm.place : null]),
          untried: untried.map(({ name }) => name),
          tried: tried.map(({ name }) => name),
          totals: { successes: tried.map((arm) => arm.successes), failures: tried.map((arm) => arm.failures) },
          sinceChange: { successes: ledger.successes, failures: ledger.failures },
          memory: ledger.memory,
          watch: ledger.watch,
        } satisfies CheckedPlayer),
      ),
  };
}
