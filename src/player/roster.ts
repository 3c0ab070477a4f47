import { removeAt } from "../engine/ledger/ledger";
import type { OutcomeCounts } from "./api";
import { shown, text } from "./checks";

/** With its whole record. */
export interface NamedArm extends OutcomeCounts {
  name: string;
  /** The list that it is in, or null once it is retired. */
  among: NamedArm[] | null;
  place: number;
}

/** The arms by name. A tried arm's place is its number in the ledger. */
export class Roster {
  readonly tried: NamedArm[] = [];
  readonly untried: NamedArm[] = [];
  private readonly byName = new Map<string, NamedArm>();

  get size(): number {
    return this.byName.size;
  }

  add(name: string, among = this.untried, successes = 0, failures = 0): void {
    if (this.byName.has(text("arm", name))) throw new RangeError(`There is already an arm ${shown(name)}.`);
    const arm = { name, successes, failures, among, place: among.length };
    among.push(arm);
    this.byName.set(name, arm);
  }

  find(name: string): NamedArm {
    const arm = this.byName.get(name);
    if (!arm) throw new RangeError(`There is no arm ${shown(name)}.`);
    return arm;
  }

  markTried(arm: NamedArm): void {
    takeOut(arm);
    arm.among = this.tried;
    arm.place = this.tried.push(arm) - 1;
  }

  retire(arm: NamedArm): void {
    takeOut(arm);
    arm.among = null;
    this.byName.delete(arm.name);
  }
}

function takeOut({ among, place }: NamedArm): void {
  among!.at(-1)!.place = place;
  removeAt(among!, place);
}
