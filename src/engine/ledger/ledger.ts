import type { Random } from "../random/generator";

/** What is known of the arms that have a past or have been chosen. */
export interface Ledger {
  /** The trials that have been started. */
  time: number;
  /** By arm. */
  successes: number[];
  failures: number[];
  awaited: number[];
  /** The few numbers that the chooser keeps for itself. It fills them in when it is first made. */
  memory: Record<string, number>;
}

/** A strategy's rule, as a function of a ledger. Whatever else it holds can be made again from that. */
export interface Chooser {
  /** One of the ledger's arms or, if `unused` fresh arms may still be taken, perhaps the next number. */
  choose(unused: number): number;
  /** That arm's entry has changed, or come, or gone. */
  update(arm: number): void;
}

export type ChooserMaker = (ledger: Ledger, random: Random) => Chooser;

/** The last item takes its place. */
export function removeAt<T>(list: T[], place: number): void {
  list[place] = list[list.length - 1];
  list.pop();
}
