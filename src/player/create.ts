import { removeAt } from "../engine/ledger/ledger";
import { newLedger } from "../engine/ledger/player";
import { Random } from "../engine/random/generator";
import type { OutcomeCounts, NamedPlayer, NamedPlayerOptions, SavedPlayer } from "./api";
import { distinct, list, number, object, shown, text, whole } from "./checks";
import { playFrom } from "./play";
import { readSaved } from "./saved";
import { readSetup } from "./strategies";

const optionKeys = ["arms", "strategy", "prior", "horizon", "records", "seed", "maxInFlight"];

export function createPlayer(options: NamedPlayerOptions): NamedPlayer {
  const {
    arms,
    prior,
    strategy = { type: prior === undefined ? "empirical-gittins" : "gittins", adapt: true },
    horizon = null,
    records = {},
    seed = Math.floor(Math.random() * 2 ** 52),
    maxInFlight = 10_000,
  } = object("options", options, optionKeys);
  const setup = readSetup({ strategy, prior: prior ?? "uniform", horizon, maxInFlight });
  const random = new Random(whole("seed", seed));
  // Sorted, so that the order in which they were written cannot matter.
  const names = distinct(list("arms", arms, text)).sort();
  const past = readRecords(records, new Set(names));
  const tried = shuffled(
    names.filter((name) => past.has(name)),
    random,
  );
  const { successes, failures, memory, watch } = newLedger(
    tried.map((name) => past.get(name)!),
    setup.strategy.adapt ?? false,
  );
  return playFrom({
    format: 1,
    ...setup,
    random: random.save(),
    trials: 0,
    nextId: 1,
    inFlight: [],
    untried: names.filter((name) => !past.has(name)),
    tried,
    totals: { successes: [...successes], failures: [...failures] },
    sinceChange: { successes, failures },
    memory,
    watch,
  });
}

/** A player that goes on just as the saved one would have. */
export function restorePlayer(saved: SavedPlayer): NamedPlayer {
  return playFrom(readSaved(saved));
}

/** Those that are not empty. */
function readRecords(records: unknown, names: Set<string>): Map<string, OutcomeCounts> {
  const past = new Map<string, OutcomeCounts>();
  for (const [arm, written] of Object.entries(object("records", records))) {
    if (!names.has(arm)) throw new RangeError(`\`records\` has ${shown(arm)}, which is not one of \`arms\`.`);
    const name = `records[${shown(arm)}]`;
    const record = object(name, written);
    const successes = number(`${name}.successes`, record.successes, 0, 1e15);
    const failures = number(`${name}.failures`, record.failures, 0, 1e15);
    if (successes + failures > 0) past.set(arm, { successes, failures });
  }
  return past;
}

function shuffled(names: string[], random: Random): string[] {
  return Array.from({ length: names.length }, () => {
    const place = random.below(names.length);
    const name = names[place];
    removeAt(names, place);
    return name;
  });
}
