// Gives names to the arms of the engine's player.
import { noArm, type AwaitedTrial } from "../engine/game/ledger/in-flight";
import { LedgerPlayer } from "../engine/game/ledger/ledger-player";
import { maxHorizon, maxSteppedHorizon } from "../engine/limits";
import { Random } from "../engine/random/generator";
import { allocation } from "./allocation";
import { AllowedArms } from "./allowed";
import type { ArmChange, NamedPlayer, OutcomeCounts, PlayerListeners, Trial } from "./api";
import { counts, flag, noMore, object, shown, whole } from "./checks";
import { noCounts, type NamedArm } from "./roster";
import type { CheckedPlayer } from "./saved";
import { standingsOf } from "./standings";
import { pack, unpack } from "./state";
import { chooserFor, ruleOf } from "./strategies";

/** Added arms take at most one trial in this many, so that adding thousands does not stop all else. */
const addedSpacing = 4;

/** It takes over the state that it is given. */
export function playFrom(from: CheckedPlayer, { onChange }: PlayerListeners): NamedPlayer<null> {
  const { strategy, maxInFlight, capacity } = from;
  const random = Random.restored(from.random);
  const { roster, ledger } = unpack(from);
  const { tried, added } = roster;
  const player = new LedgerPlayer(chooserFor(from), 0, random, ledger, true);
  const [inFlight, traffic] = [player.inFlight!, ledger.traffic!];

  // A listener may call the player, so it hears of changes only when the player is at rest.
  const changes: ArmChange[] = [];
  if (onChange) player.onChange = (change) => changes.push({ ...change, arm: tried[change.arm].name });
  function announce(): void {
    while (changes.length > 0) onChange!(changes.shift()!);
  }

  function find(id: number): AwaitedTrial {
    const trial = inFlight.find(id);
    if (trial) return trial;
    const why =
      Number.isInteger(id) && id >= 1 && id <= traffic.lastStarted
        ? `It has been finished or cancelled, or was among the oldest of ${maxInFlight} (\`maxInFlight\`).`
        : "Pass the `id` that start() gave.";
    throw new RangeError(`No trial in flight has the id ${shown(id)}. ${why}`);
  }

  function finish({ id, arm: place }: AwaitedTrial, success: boolean): void {
    player.observe(place, success, id);
    if (place === noArm) return;
    const arm = tried[place];
    arm.inFlight--;
    addTo(arm.totals, Number(success), Number(!success));
    addTo(arm.undrained, Number(success), Number(!success));
  }

  function cancel({ id, arm }: AwaitedTrial): void {
    player.cancel(arm, id);
    if (arm !== noArm) tried[arm].inFlight--;
  }

  /** Many go at once, as a Map is slow to find its oldest key after each of many deletions. */
  function pushOutOldest(): void {
    for (const trial of [...inFlight.all()].slice(0, Math.ceil(maxInFlight / 10))) {
      // Cancelling them all would leave their arms with only the quick outcomes.
      if (random.happens(trial.presumed)) finish(trial, false);
      else cancel(trial);
    }
  }

  function list(arm: NamedArm, onTrial = false): number {
    roster.markTried(arm);
    return player.addArm(onTrial);
  }

  function pick(allowed: AllowedArms): number {
    if (added.size > 0 && traffic.lastStarted % addedSpacing === 0)
      for (const arm of added) if (allowed.has(arm)) return list(arm, true);
    const unused = Math.min(allowed.untried, Math.max(0, (strategy.subsample ?? Infinity) - tried.length));
    const place = player.pick(unused, (place) => allowed.has(tried[place]));
    // With no other arm allowed, a subsample grows.
    const isFresh = place === tried.length || (place < 0 && allowed.untried > 0);
    return isFresh ? list(allowed.drawUntried(random)) : place;
  }

  return {
    start(options?: unknown, ...more: unknown[]): Trial | null {
      noMore("start", more);
      let allowed = new AllowedArms(roster, capacity, options);
      if (roster.size === 0 && !options) throw new RangeError("There is no arm to choose. Add one first.");
      player.endBlock();
      if (changes.length > 0) {
        announce();
        allowed = new AllowedArms(roster, capacity, options);
      }
      if (inFlight.size >= maxInFlight) pushOutOldest();
      const place = pick(allowed);
      if (place < 0) return null;
      player.start(place);
      tried[place].inFlight++;
      return { id: traffic.lastStarted, arm: tried[place].name };
    },
    finish(id, success, ...more) {
      noMore("finish", more);
      finish(find(id), flag("success", success));
    },
    cancel(id, ...more) {
      noMore("cancel", more);
      cancel(find(id));
    },
    allocate(count, ...more) {
      noMore("allocate", more);
      if (roster.size === 0) throw new RangeError("There is no arm to choose. Add one first.");
      const most = ruleOf(from).splitsBatches ? maxHorizon : maxSteppedHorizon;
      return allocation(pack(from, roster, player.state, random), whole("count", count, 0, most));
    },
    record(name, written, ...more) {
      noMore("record", more);
      const [arm, { successes, failures }] = [roster.find(name), counts("counts", written)];
      if (successes + failures === 0) return;
      addTo(arm.totals, successes, failures);
      player.record(arm.isTried ? arm.place : list(arm), { successes, failures });
      announce();
    },
    drain(...more) {
      noMore("drain", more);
      const heard = tried.filter(({ undrained }) => undrained.successes + undrained.failures > 0);
      const drained = Object.fromEntries(heard.map(({ name, undrained }) => [name, undrained]));
      for (const arm of heard) arm.undrained = noCounts();
      return drained;
    },
    add(name, options = {}, ...more) {
      noMore("add", more);
      const { capacity } = object("options", options, ["capacity"]);
      const arm = roster.add(name, capacity === undefined ? undefined : whole("capacity", capacity, 1));
      // Until some arm has a record, it is as if it had been listed from the start.
      if (tried.length > 0) added.add(arm);
    },
    retire(name, ...more) {
      noMore("retire", more);
      const arm = roster.find(name);
      if (arm.isTried) player.remove(arm.place);
      roster.retire(arm);
    },
    standings(...more) {
      noMore("standings", more);
      return standingsOf(from, roster, player.state);
    },
    save(...more) {
      noMore("save", more);
      return pack(from, roster, player.state, random);
    },
  };
}

function addTo(sum: OutcomeCounts, successes: number, failures: number): void {
  sum.successes += successes;
  sum.failures += failures;
}
