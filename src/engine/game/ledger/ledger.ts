import type { Random } from "../../random/generator";

/** What is known of the arms that have a past or have been chosen. */
export interface Ledger {
  /** The trials that have been started. */
  time: number;
  /** By arm. The share of a trial in flight whose outcome is presumed counts as that outcome, and the rest as awaited. */
  successes: number[];
  failures: number[];
  awaited: number[];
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
}

export type ChooserMaker = (ledger: Ledger, random: Random) => Chooser;

/** The last item takes its place. */
export function removeAt<T>(list: T[], place: number): void {
  list[place] = list[list.length - 1];
  list.pop();
}
