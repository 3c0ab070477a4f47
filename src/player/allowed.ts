// Which arms one call of `start` may choose.
import type { Random } from "../engine/random/generator";
import { list, object, text } from "./checks";
import type { NamedArm, Roster } from "./roster";

export class AllowedArms {
  /** How many of them are untried. */
  readonly untried: number;
  private readonly among: Set<NamedArm> | undefined;
  private readonly excluded: Set<NamedArm> | undefined;

  constructor(
    private readonly roster: Roster,
    private readonly capacity: number | null,
    options: unknown,
  ) {
    this.untried = roster.untried.length;
    if (options === undefined) return;
    const { among, exclude } = object("options", options, ["among", "exclude"]);
    if (among !== undefined) this.among = roster.findAll(list("among", among, text));
    if (exclude !== undefined) this.excluded = roster.findAll(list("exclude", exclude, text));
    if (this.among) this.untried = this.untriedAmong(this.among).length;
    else for (const arm of this.excluded ?? []) if (!arm.isTried) this.untried--;
  }

  has(arm: NamedArm): boolean {
    return (
      arm.inFlight < (arm.capacity ?? this.capacity ?? Infinity) &&
      !this.excluded?.has(arm) &&
      this.among?.has(arm) !== false
    );
  }

  drawUntried(random: Random): NamedArm {
    const arms = this.among ? this.untriedAmong(this.among) : this.roster.untried;
    for (;;) {
      const arm = arms[random.below(arms.length)];
      if (this.has(arm)) return arm;
    }
  }

  private untriedAmong(arms: Set<NamedArm>): NamedArm[] {
    return [...arms].filter((arm) => !arm.isTried && this.has(arm));
  }
}
