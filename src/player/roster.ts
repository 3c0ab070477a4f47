import { removeAt } from "../engine/game/ledger/ledger";
import type { OutcomeCounts } from "./api";
import { shown, text } from "./checks";

export interface NamedArm {
  name: string;
  isTried: boolean;
  /** The arm's place in `tried` or `untried`. */
  place: number;
  totals: OutcomeCounts;
  /** The player's own outcomes since the last `drain`. */
  undrained: OutcomeCounts;
  inFlight: number;
  /** The arm's own capacity, if it has one. */
  capacity: number | undefined;
}

export const noCounts = (): OutcomeCounts => ({ successes: 0, failures: 0 });

/** A retry may still name an arm that was retired while its trial was in flight, so this many names are remembered. */
export const mostRetired = 100;

/** The arms by name. A tried arm's place is its number in the ledger. */
export class Roster {
  readonly tried: NamedArm[] = [];
  readonly untried: NamedArm[] = [];
  /** The untried arms that are owed a trial. */
  readonly added = new Set<NamedArm>();
  private readonly byName = new Map<string, NamedArm>();

  constructor(readonly retired: string[]) {}

  get size(): number {
    return this.byName.size;
  }

  add(name: string, capacity?: number, isTried = false): NamedArm {
    if (this.byName.has(text("arm", name))) throw new RangeError(`There is already an arm ${shown(name)}.`);
    const arm = { name, isTried, place: 0, totals: noCounts(), undrained: noCounts(), inFlight: 0, capacity };
    this.putIn(arm);
    this.byName.set(name, arm);
    return arm;
  }

  find(name: string): NamedArm {
    const arm = this.byName.get(name);
    if (!arm) throw new RangeError(`There is no arm ${shown(name)}.`);
    return arm;
  }

  /** Names that were lately retired are passed over. */
  findAll(names: string[]): Set<NamedArm> {
    const arms = new Set<NamedArm>();
    for (const name of names) if (this.byName.has(name) || !this.retired.includes(name)) arms.add(this.find(name));
    return arms;
  }

  markTried(arm: NamedArm): void {
    this.takeOut(arm);
    arm.isTried = true;
    this.putIn(arm);
  }

  retire(arm: NamedArm): void {
    this.takeOut(arm);
    this.byName.delete(arm.name);
    if (!this.retired.includes(arm.name) && this.retired.push(arm.name) > mostRetired) this.retired.shift();
  }

  private putIn(arm: NamedArm): void {
    arm.place = (arm.isTried ? this.tried : this.untried).push(arm) - 1;
  }

  private takeOut(arm: NamedArm): void {
    const list = arm.isTried ? this.tried : this.untried;
    list.at(-1)!.place = arm.place;
    removeAt(list, arm.place);
    this.added.delete(arm);
  }
}
