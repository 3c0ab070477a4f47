// Which experiment of an edited spec is which. This only says whose stale result is whose: a fresh one is found by meaning.
import { group } from "d3-array";

/** What an experiment is recognised by in a later text. */
export interface Fingerprint {
  /** What the editor calls it. The links that 0.2.1 stored lack it. */
  name?: string;
  definition: string;
  /** It has no meaning while it has a problem. */
  meaning?: string;
}

type Keys = Map<string, string>;

function keysOf({ definition }: Fingerprint): Keys {
  return new Map(Object.entries(JSON.parse(definition)).map(([key, value]) => [key, JSON.stringify(value)]));
}

/** For each experiment that there is now, the place of the one that it was, if any. */
export function follow(before: Fingerprint[], now: Fingerprint[]): (number | undefined)[] {
  const places: (number | undefined)[] = now.map(() => undefined);
  const free = new Set(before.keys());
  const unplaced = (): number[] => [...now.keys()].filter((index) => places[index] === undefined);
  const pair = (index: number, place: number): void => {
    if (places[index] === undefined && free.delete(place)) places[index] = place;
  };
  const pairBy = (clue: (fingerprint: Fingerprint) => string | undefined): void => {
    const byClue = group(free, (place) => clue(before[place]));
    byClue.delete(undefined);
    for (const index of unplaced()) {
      const place = byClue.get(clue(now[index]))?.shift();
      if (place !== undefined) pair(index, place);
    }
  };
  pairBy(({ definition }) => definition);
  pairBy((fingerprint) => keysOf(fingerprint).get("name"));
  pairBy(({ meaning }) => meaning);

  const old = [...free].map((place) => ({ place, keys: keysOf(before[place]) }));
  const candidates = unplaced().flatMap((index) => {
    const keys = keysOf(now[index]);
    return old.map(({ place, keys: oldKeys }) => ({ index, place, likeness: likeness(keys, oldKeys) }));
  });
  const apart = ({ index, place }: { index: number; place: number }): number => Math.abs(index - place);
  candidates
    .filter(({ likeness }) => likeness > 0.5)
    .sort((one, other) => other.likeness - one.likeness || apart(one) - apart(other))
    .forEach(({ index, place }) => pair(index, place));
  return places;
}

/**
 * What to call each experiment. Those that are written with one name are numbered by their order, so a copy above
 * would take the name of its original. Among them, each keeps the name that it had.
 */
export function namesKept(before: Fingerprint[], now: Fingerprint[], places: (number | undefined)[]): string[] {
  const names = now.map(({ name }) => name!);
  for (const [written, namesakes] of group(now.keys(), (index) => keysOf(now[index]).get("name"))) {
    if (written === undefined) continue;
    const free = new Set(namesakes.map((index) => names[index]));
    const kept = namesakes.map((index) => {
      const name = before[places[index] ?? -1]?.name;
      return name !== undefined && free.delete(name) ? name : undefined;
    });
    const rest = [...free];
    namesakes.forEach((index, place) => (names[index] = kept[place] ?? rest.shift()!));
  }
  return names;
}

/** The share of keys that are the same in both. Under another name, all the rest must be. */
function likeness(one: Keys, other: Keys): number {
  const keys = [...new Set([...one.keys(), ...other.keys()])];
  const differing = keys.filter((key) => one.get(key) !== other.get(key)).length;
  const renamed = one.has("name") && other.has("name") && one.get("name") !== other.get("name");
  return renamed && differing > 1 ? 0 : 1 - differing / keys.length;
}
