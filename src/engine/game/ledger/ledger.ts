import type { Random } from "../../random/generator";

/** What is known of the arms that have a past or have been chosen. */
export interface Ledger {
  /** The trials that have been started. */
  time: number;
  /** By arm. The share of a trial in flight whose outcome is presumed counts as that outcome, and the rest as awaited. */
  successes: number[];
  failures: number[];
  awaited: number[];
  /** By arm: a number that the chooser may keep, which starts at 0. */
  marks: number[];
  /** The few numbers that the chooser keeps for itself. It fills them in when it is first made. */
  memory: Record<string, number>;
}

/** Whether one of the ledger's arms may be chosen now. */
export type ArmFilter = (arm: number) => boolean;

/** A strategy's rule, as a function of a ledger. Whatever else it holds can be made again from that. */
export interface Chooser {
  /**
   * One of the ledger's arms or, if `unused` fresh arms may still be taken, perhaps the next number. It is −1 if there is
   * no fresh arm and none is allowed.
   */
  choose(unused: number, allows?: ArmFilter): number;
  /** That arm's entry has changed, or come, or gone. */
  update(arm: number): void;
  /** As a `Shortcut`'s, for a rule under which an arm that leads keeps its lead while it succeeds. */
  patience?(arm: number, awaited: number, unused: number): number;
  /** The time from which that no longer holds. */
  nextReview?(): number;
  /** Whether an arm's score falls as its awaited trials grow, so that a batch fills the arms up to a common level. */
  readonly fillsToLevel?: boolean;
  /**
   * By arm, fresh ones included, how the next `count` choices would fall if no outcome came between them. Undefined if they
   * are to be made one by one for now.
   */
  split?(count: number, unused: number): number[] | undefined;
}

export type ChooserMaker = (ledger: Ledger, random: Random) => Chooser;

/** By arm, how so many trials fall if these arms take turns. It moves the turn on. */
export function takeTurns(arms: number[], listed: number, count: number, memory: Ledger["memory"]): number[] {
  const trials = new Array<number>(listed).fill(0);
  for (let i = 0; i < arms.length; i++)
    trials[arms[(memory.turn + i) % arms.length]] = Math.ceil((count - i) / arms.length) || 0;
  memory.turn += count;
  return trials;
}

/** The last item takes its place. */
export function removeAt<T>(list: T[], place: number): void {
  list[place] = list[list.length - 1];
  list.pop();
}
