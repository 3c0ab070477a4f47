import { fittedShapes } from "../engine/gittins/likeliest-beta";
import { newLedger } from "../engine/ledger/player";
import { Random } from "../engine/random/generator";
import type { SavedPlayer } from "./api";
import { distinct, list, number, object, refuse, text, whole } from "./checks";
import { chooserFor, readSetup, type PlayerSetup } from "./strategies";

export type CheckedPlayer = SavedPlayer & PlayerSetup;

/** What each number of a strategy's memory can be. */
const memoryReaders: Record<string, (name: string, value: unknown) => number> = {
  until: whole,
  fresh: (name, value) => number(name, value, -1000, 1000),
  level: (name, value) => whole(name, value, 0, 63),
  a: (name, value) => number(name, value, ...fittedShapes),
  b: (name, value) => number(name, value, ...fittedShapes),
  trials: (name, value) => whole(name, value, 1, 1e9),
  bonus: (name, value) => number(name, value, 0, 1000),
  cut: (name, value) => number(name, value, 0, 1),
  highestWinner: (name, value) => number(name, value, 0, 1),
  choices: whole,
  turn: whole,
};

/** A copy that shares nothing with what it was given. */
export function readSaved(value: unknown): CheckedPlayer {
  const { format } = Object(value);
  if (Number.isInteger(format) && format > 1)
    throw new RangeError(`This player was saved in format ${format}, by a later release. Update manyarms to open it.`);
  if (typeof value === "string")
    throw new TypeError("restorePlayer takes an object. Call JSON.parse on the text first.");
  try {
    return readFormat1(object("state", value));
  } catch (error) {
    throw new TypeError(`The saved player is damaged. ${(error as Error).message}`, { cause: error });
  }
}

function readFormat1(saved: Record<string, unknown>): CheckedPlayer {
  if (saved.format !== 1) refuse("format", "1", saved.format);
  const setup = readSetup(saved);
  const [tried, untried] = [list("tried", saved.tried, text), list("untried", saved.untried, text)];
  distinct([...tried, ...untried]);
  const arm = (name: string, value: unknown): number => whole(name, value, 0, tried.length - 1);

  /** A count for each arm, which is a part of the count in `within`. */
  const counts = (name: string, value: unknown, within?: number[]): number[] => {
    let place = 0;
    return list(name, value, (name, count) => number(name, count, 0, within?.[place++]), tried.length);
  };
  const records = (name: string, within?: SavedPlayer["totals"]): SavedPlayer["totals"] => {
    const { successes, failures } = object(name, saved[name]);
    return {
      successes: counts(`${name}.successes`, successes, within?.successes),
      failures: counts(`${name}.failures`, failures, within?.failures),
    };
  };
  const totals = records("totals");
  const sinceChange = records("sinceChange", totals);

  const nextId = whole("nextId", saved.nextId, 1);
  let lastId = 0;
  const inFlight = list("inFlight", saved.inFlight, (name, trial): SavedPlayer["inFlight"][number] => {
    const [id, place] = list(name, trial, (_, value) => value, 2);
    lastId = whole(`${name}[0]`, id, lastId + 1, nextId - 1);
    return [lastId, place === null ? null : arm(`${name}[1]`, place)];
  });

  const readWatch = (watch: Record<string, unknown>): SavedPlayer["watch"] => ({
    recentSuccesses: counts("watch.recentSuccesses", watch.recentSuccesses, sinceChange.successes),
    recentFailures: counts("watch.recentFailures", watch.recentFailures, sinceChange.failures),
    worsened: list("watch.worsened", watch.worsened, arm),
    retrying: watch.retrying === null ? null : arm("watch.retrying", watch.retrying),
    credit: number("watch.credit", watch.credit, 0, 1000),
  });
  if (!setup.strategy.adapt && saved.watch !== null) refuse("watch", "null without `adapt`", saved.watch);

  return {
    format: 1,
    ...setup,
    random: readRandom(saved.random),
    trials: whole("trials", saved.trials, inFlight.length, nextId - 1),
    nextId,
    inFlight,
    untried,
    tried,
    totals,
    sinceChange,
    memory: readMemory(saved.memory, setup),
    watch: setup.strategy.adapt ? readWatch(object("watch", saved.watch)) : null,
  };
}

function readRandom(value: unknown): number[] {
  const words = list("random", value, (name, word) => whole(name, word, -(2 ** 31), 2 ** 31 - 1), 5);
  whole("random[4]", words[4], 0, 511);
  // From there the generator gives only zeros.
  if (words.slice(0, 4).every((word) => word === 0)) throw new RangeError("`random` cannot start with four zeros.");
  return words;
}

/** It has just the numbers that a new player's has. */
function readMemory(value: unknown, setup: PlayerSetup): Record<string, number> {
  const ledger = newLedger([], false);
  chooserFor(setup)(ledger, new Random());
  const keys = Object.keys(ledger.memory);
  const memory = object("memory", value, keys);
  return Object.fromEntries(keys.map((key) => [key, memoryReaders[key](`memory.${key}`, memory[key])]));
}
