import { newTraffic, type Traffic } from "../engine/game/ledger/in-flight";
import { newLedger } from "../engine/game/ledger/ledger-player";
import { priceOfRetry } from "../engine/game/ledger/retries";
import { watchOf } from "../engine/game/ledger/watcher";
import { Random } from "../engine/random/generator";
import type { CountsByArm, SavedPlayer } from "./api";
import { byName, counts, distinct, list, number, object, positive, refuse, text, whole } from "./checks";
import { chooserFor, readSetup, ruleOf, type PlayerSetup } from "./strategies";

export type CheckedPlayer = SavedPlayer & PlayerSetup;

/** A copy that shares nothing with what it was given. */
export function readSaved(value: unknown): CheckedPlayer {
  const { format } = Object(value);
  if (Number.isInteger(format) && format > 2)
    throw new RangeError(`This player was saved in format ${format}, by a later release. Update manyarms to open it.`);
  if (typeof value === "string")
    throw new TypeError("restorePlayer takes an object. Call JSON.parse on the text first.");
  try {
    const saved = object("state", value);
    return readFormat2(format === 1 ? fromFormat1(saved) : saved);
  } catch (error) {
    throw new TypeError(`The saved player is damaged. ${(error as Error).message}`, { cause: error });
  }
}

/** Format 1 knew nothing of delays, blocks, capacities or draining. Damage is passed on, for `readFormat2` to name. */
function fromFormat1(saved: Record<string, unknown>): Record<string, unknown> {
  const zeros = list("tried", saved.tried, () => 0);
  return {
    ...saved,
    format: 2,
    capacity: null,
    capacities: {},
    inFlight: list("inFlight", saved.inFlight, (name, trial) => [...list(name, trial, (_, value) => value, 2), 0]),
    traffic: newTraffic(zeros.length, whole("nextId", saved.nextId, 1) - 1),
    memory: { ...newMemory(readSetup({ ...saved, capacity: null })), ...object("memory", saved.memory) },
    marks: zeros,
    added: [],
    retired: [],
    undrained: { successes: zeros, failures: zeros },
    watch: saved.watch === null ? null : watchFromFormat1(saved, zeros),
  };
}

function watchFromFormat1(saved: Record<string, unknown>, zeros: number[]): Record<string, unknown> {
  const watch = object("watch", saved.watch);
  const [totals, sinceChange] = ["totals", "sinceChange"].map((name) => readCounts(name, saved[name], zeros.length));
  const worsened = list("watch.worsened", watch.worsened, (name, value) => {
    const arm = whole(name, value, 0, zeros.length - 1);
    const lost = (key: keyof CountsByArm): number => totals[key][arm] - sinceChange[key][arm];
    return { arm, successes: lost("successes"), failures: lost("failures"), since: saved.trials, due: saved.trials };
  });
  const credit = Math.round(priceOfRetry * number("watch.credit", watch.credit, 0, 1000));
  return { ...watchOf(() => zeros), ...watch, worsened, retryFailures: 0, credit };
}

function readCounts(name: string, value: unknown, arms: number): CountsByArm {
  const { successes, failures } = object(name, value);
  return {
    successes: list(`${name}.successes`, successes, number, arms),
    failures: list(`${name}.failures`, failures, number, arms),
  };
}

/** A number that is below 0 where a presumption has been taken back. */
const signed = (name: string, value: unknown): number => number(name, value, -Number.MAX_SAFE_INTEGER);

function readFormat2(saved: Record<string, unknown>): CheckedPlayer {
  if (saved.format !== 2) refuse("format", "1 or 2", saved.format);
  const setup = readSetup(saved);
  const [tried, untried] = [list("tried", saved.tried, text), list("untried", saved.untried, text)];
  const names = new Set(distinct([...tried, ...untried]));
  const untriedNames = new Set<unknown>(untried);
  const arm = (name: string, value: unknown): number => whole(name, value, 0, tried.length - 1);
  const records = (name: string): CountsByArm => readCounts(name, saved[name], tried.length);

  const traffic = readTraffic(object("traffic", saved.traffic), tried.length);
  let lastId = 0;
  const inFlight = list("inFlight", saved.inFlight, (name, trial): SavedPlayer["inFlight"][number] => {
    const [id, place, presumed] = list(name, trial, (_, value) => value, 3);
    lastId = whole(`${name}[0]`, id, lastId + 1, traffic.lastStarted);
    return [lastId, place === null ? null : arm(`${name}[1]`, place), number(`${name}[2]`, presumed, -1, 1)];
  });

  const readWatch = (watch: Record<string, unknown>): SavedPlayer["watch"] => ({
    ...watchOf((name) => list(`watch.${name}`, watch[name], signed, tried.length)),
    worsened: list("watch.worsened", watch.worsened, (name, value) => {
      const { arm: place, since, due, ...former } = object(name, value);
      return {
        arm: arm(`${name}.arm`, place),
        ...counts(name, former),
        since: whole(`${name}.since`, since),
        due: whole(`${name}.due`, due),
      };
    }),
    // The next number is a fresh arm.
    retrying: watch.retrying === null ? null : whole("watch.retrying", watch.retrying, 0, tried.length),
    retryFailures: signed("watch.retryFailures", watch.retryFailures),
    credit: signed("watch.credit", watch.credit),
  });
  if (!setup.strategy.adapt && saved.watch !== null) refuse("watch", "null without `adapt`", saved.watch);

  return {
    format: 2,
    ...setup,
    capacities: Object.fromEntries(byName("capacities", saved.capacities, names, positive)),
    random: readRandom(saved.random),
    trials: whole("trials", saved.trials, inFlight.length, 2e15),
    inFlight,
    traffic,
    tried,
    untried,
    added: list("added", saved.added, (name, value) =>
      untriedNames.has(value) ? (value as string) : refuse(name, "one of `untried`", value),
    ),
    retired: list("retired", saved.retired, text),
    totals: records("totals"),
    sinceChange: records("sinceChange"),
    undrained: records("undrained"),
    marks: list("marks", saved.marks, whole, tried.length),
    memory: readMemory(saved.memory, setup),
    watch: setup.strategy.adapt ? readWatch(object("watch", saved.watch)) : null,
  };
}

function readTraffic(traffic: Record<string, unknown>, arms: number): Traffic {
  const lastStarted = whole("traffic.lastStarted", traffic.lastStarted);
  const lastFinished = whole("traffic.lastFinished", traffic.lastFinished, 0, lastStarted);
  const succeeded = list("traffic.succeeded", traffic.succeeded, number);
  return {
    lastStarted,
    lastFinished,
    clock: whole("traffic.clock", traffic.clock, 0, lastFinished),
    usualLag: number("traffic.usualLag", traffic.usualLag),
    probeLag: number("traffic.probeLag", traffic.probeLag, 0, Number.MAX_VALUE),
    timed: list("traffic.timed", traffic.timed, whole, arms),
    bandSums: list("traffic.bandSums", traffic.bandSums, whole, arms),
    succeeded,
    failed: list("traffic.failed", traffic.failed, number, succeeded.length),
    outlasted: list("traffic.outlasted", traffic.outlasted, number, succeeded.length),
  };
}

function readRandom(value: unknown): number[] {
  const words = list("random", value, (name, word) => whole(name, word, -(2 ** 31), 2 ** 31 - 1), 5);
  whole("random[4]", words[4], 0, 511);
  // From there the generator gives only zeros.
  if (words.slice(0, 4).every((word) => word === 0)) throw new RangeError("`random` cannot start with four zeros.");
  return words;
}

function readMemory(value: unknown, setup: PlayerSetup): Record<string, number> {
  const bounds = ruleOf(setup).memory;
  const memory = object("memory", value, Object.keys(bounds));
  return Object.fromEntries(
    Object.entries(bounds).map(([key, each]) => [
      key,
      (each.whole ? whole : number)(`memory.${key}`, memory[key], each.min, each.max),
    ]),
  );
}

/** A rule may have gained numbers since a state was saved. Those start as a new player's do. */
function newMemory(setup: PlayerSetup): Record<string, number> {
  const ledger = newLedger([], false, false);
  chooserFor(setup)(ledger, new Random());
  return ledger.memory;
}
