import { removeAt } from "../engine/game/ledger/ledger";
import { newLedger } from "../engine/game/ledger/ledger-player";
import { Random } from "../engine/random/generator";
import type { CapacityOption, NamedPlayer, NamedPlayerOptions, PlayerListeners, SavedPlayer } from "./api";
import { byName, counts, distinct, list, noMore, object, positive, refuse, text, whole } from "./checks";
import { playFrom } from "./play";
import { Roster } from "./roster";
import { readSaved } from "./saved";
import { pack } from "./state";
import { readSetup } from "./strategies";

const optionKeys = ["arms", "strategy", "prior", "horizon", "records", "seed", "maxInFlight", "capacity", "onChange"];

export function createPlayer(options: NamedPlayerOptions & { capacity?: undefined }): NamedPlayer;
/** With a `capacity`, `start` gives null while every arm is full. */
export function createPlayer(options: NamedPlayerOptions & CapacityOption): NamedPlayer<null>;
export function createPlayer(options: unknown, ...more: unknown[]): NamedPlayer<null> {
  noMore("createPlayer", more);
  const {
    arms,
    prior,
    strategy = { type: prior === undefined ? "empirical-gittins" : "gittins", adapt: true },
    horizon = null,
    records = {},
    seed = Math.floor(Math.random() * 2 ** 52),
    maxInFlight = 250_000,
    capacity = {},
    onChange,
  } = object("options", options, optionKeys);
  const isByName = typeof capacity === "object";
  const setup = readSetup({
    strategy,
    prior: prior ?? "uniform",
    horizon,
    maxInFlight,
    capacity: isByName ? null : capacity,
  });
  const random = new Random(whole("seed", seed));
  // Sorted, so that the order in which they were written cannot matter.
  const names = new Set(distinct(list("arms", arms, text)).sort());
  const capacities = new Map(isByName ? byName("capacity", capacity, names, positive) : []);
  const past = new Map(
    byName("records", records, names, counts).filter(([, each]) => each.successes + each.failures > 0),
  );

  const roster = new Roster([]);
  const tried = [...names].filter((name) => past.has(name));
  for (const name of shuffled(tried, random)) roster.add(name, capacities.get(name), true).totals = past.get(name)!;
  for (const name of names) if (!past.has(name)) roster.add(name, capacities.get(name));
  const ledger = newLedger(
    roster.tried.map(({ totals }) => totals),
    setup.strategy.adapt ?? false,
    true,
  );
  return playFrom(pack(setup, roster, ledger, random), readListeners({ onChange }));
}

/** A player that goes on just as the saved one would have. Call it as `restorePlayer<null>` if that had a `capacity`. */
export function restorePlayer<WhenFull extends null = never>(
  saved: SavedPlayer,
  listeners?: PlayerListeners,
): NamedPlayer<WhenFull>;
export function restorePlayer(saved: unknown, listeners: unknown = {}, ...more: unknown[]): NamedPlayer<null> {
  noMore("restorePlayer", more);
  return playFrom(readSaved(saved), readListeners(listeners));
}

function readListeners(listeners: unknown): PlayerListeners {
  const { onChange } = object("options", listeners, ["onChange"]);
  if (onChange !== undefined && typeof onChange !== "function") refuse("onChange", "a function", onChange);
  return { onChange } as PlayerListeners;
}

function shuffled(names: string[], random: Random): string[] {
  return Array.from({ length: names.length }, () => {
    const place = random.below(names.length);
    const name = names[place];
    removeAt(names, place);
    return name;
  });
}
