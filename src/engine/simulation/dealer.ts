import type { PastRecord } from "../plans/player";
import type { Random } from "../random/generator";
import type { World } from "../world";

/** The arms of one replicate. */
export interface Deal {
  /** The failure chance that an arm starts with. Without a past, each is asked for once, in order from 0. */
  chanceOf(arm: number): number;
  /** In a warm start, each arm's record. */
  past?: PastRecord[];
}

/** What it deals depends on `random` alone, so strategies that are dealt from like streams meet the same arms. */
export function deal({ prior, arms, measured, records }: World, random: Random): Deal {
  if (!measured) {
    const posterior = prior.posterior();
    return { chanceOf: () => posterior.draw(random, 0, 0) };
  }
  const lineAt = shuffled(arms, random);
  const chanceOfLine = measured.chances(random);
  if (!records) return { chanceOf: (arm) => chanceOfLine(lineAt(arm)) };
  const lines = records.map((_, arm) => lineAt(arm));
  const chances = lines.map(chanceOfLine);
  return { chanceOf: (arm) => chances[arm], past: lines.map((line) => records[line]) };
}

/** Fisher and Yates's shuffle of 0 to count − 1, done only as far as it is read, which must be in order. */
function shuffled(count: number, random: Random): (place: number) => number {
  const moved = new Map<number, number>();
  return (place) => {
    const other = place + random.below(count - place);
    const value = moved.get(other) ?? other;
    moved.set(other, moved.get(place) ?? place);
    return value;
  };
}

export function firstChances({ chanceOf }: Deal, arms: number): number[] {
  const chances: number[] = [];
  for (let arm = 0; arm < arms; arm++) chances.push(chanceOf(arm));
  return chances;
}
