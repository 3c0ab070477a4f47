import type { Random } from "./generator";
import { AliasTable } from "./alias-table";

/** Draws k in proportion to θᵏ·Γ(α + k)/k!, from a table and, for one draw in hundreds, by walking the tail. */
export class NegativeBinomial {
  readonly logRatio: number;
  private readonly ratio: number;
  private readonly table: AliasTable;
  /** The first k that is not tabled, and its share of the tail. */
  private readonly tailStart: number;
  private readonly firstShare: number;

  /** `odds` is θ/(1 − θ). */
  constructor(
    private readonly alpha: number,
    odds: number,
  ) {
    this.ratio = odds / (1 + odds);
    this.logRatio = Math.log(this.ratio);
    const chances: number[] = [];
    let tail = 1;
    let chance = (1 + odds) ** -alpha;
    while (tail > 0.003) {
      tail -= chance;
      chance *= this.growthTo(chances.push(chance));
    }
    this.tailStart = chances.length;
    this.firstShare = chance / tail;
    chances.push(Math.max(0, tail));
    this.table = new AliasTable(chances);
  }

  draw(random: Random): number {
    const k = this.table.draw(random);
    return k < this.tailStart ? k : this.drawTail(random);
  }

  private drawTail(random: Random): number {
    let k = this.tailStart;
    for (let share = this.firstShare, rest = random.uniform() - share; rest > 0 && share > 1e-18; rest -= share) {
      share *= this.growthTo(++k);
    }
    return k;
  }

  /** P(k)/P(k − 1). */
  private growthTo(k: number): number {
    return (this.ratio * (this.alpha + (k - 1))) / k;
  }
}
