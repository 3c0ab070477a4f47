import { AliasTable } from "../../random/alias-table";
import { binomial } from "../../random/binomial";
import type { Random } from "../../random/generator";
import { geometric } from "../../random/geometric";
import type { Opening } from "./opening";

/** A binomial is worth about this many arms drawn singly, and a whole batch about twice as many. */
const armsPerBinomial = 8;

/** A kind of drop. `share` is its chance among itself and all that are rarer. */
interface Kind {
  pulls: number;
  failures: number;
  chance: number;
  share: number;
}

/** Arms in a row that are all dropped within their opening. Only how many there are of each kind is drawn. */
export class EarlyDrops {
  /** With fewer trials left, arms are quicker to draw singly. It is infinite if many arms outlast their opening. */
  readonly leastTrials: number;
  /** The totals of the last batch. */
  arms = 0;
  pulls = 0;
  failures = 0;

  /** The commonest first. */
  private readonly kinds: Kind[];
  /** The batch, as so many entries of a kind and a count. */
  private entries = 0;
  private readonly entryKinds: Int32Array;
  private readonly counts: Float64Array;
  /** By kind, for drawing among it and all that are rarer. */
  private readonly rarer: (AliasTable | undefined)[];
  private readonly outlasting: number;
  /** The mean and variance of a dropped arm's pulls. */
  private readonly mean: number;
  private readonly variance: number;

  constructor({ chances, pulls, failures }: Opening) {
    this.outlasting = Math.min(1, chances.at(-1)!);
    const kinds = (this.kinds = chances
      .slice(0, -1)
      .map((chance, fate) => ({ pulls: pulls[fate], failures: failures[fate], chance, share: 1 }))
      .filter(({ chance }) => chance > 0)
      .sort((one, other) => other.chance - one.chance));
    let total = 0,
      sum = 0,
      squares = 0;
    for (const kind of kinds.toReversed()) {
      kind.share = kind.chance / (total += kind.chance);
      sum += kind.chance * kind.pulls;
      squares += kind.chance * kind.pulls ** 2;
    }
    this.mean = sum / total;
    this.variance = Math.max(0, squares / total - this.mean ** 2);
    // The commonest of k kinds has a share of at least 1/k, which bounds the arms that are drawn singly.
    this.counts = new Float64Array((armsPerBinomial + 1) * kinds.length);
    this.entryKinds = new Int32Array(this.counts.length);
    this.rarer = kinds.map(() => undefined);
    const leastArms = (2 * armsPerBinomial) / (kinds[0]?.share ?? 0);
    this.leastTrials = leastArms * this.outlasting < 1 ? this.trialsFor(leastArms) : Infinity;
  }

  /** Takes no more than `left` trials. Returns whether the next arm is known to outlast its opening or those trials. */
  draw(random: Random, left: number): boolean {
    const inRow = geometric(random, this.outlasting);
    const likelyToFit = this.armsFor(left);
    this.fill(random, Math.min(inRow, likelyToFit));
    if (this.pulls <= left) return inRow < likelyToFit;
    // The last to be taken back is the one that the horizon cuts short.
    while (this.pulls > left) this.takeBackLast(random);
    return true;
  }

  /** The trials that so many arms mostly fit in: their mean, and one standard deviation more. */
  private trialsFor(arms: number): number {
    return arms * this.mean + Math.sqrt(arms * this.variance);
  }

  /** The inverse of `trialsFor`. */
  private armsFor(trials: number): number {
    const { mean, variance } = this;
    const root = (Math.sqrt(variance + 4 * mean * trials) - Math.sqrt(variance)) / (2 * mean);
    return Math.round(root * root);
  }

  /** One binomial for each common kind, and one draw for each of the few arms that are of none of those. */
  private fill(random: Random, arms: number): void {
    const { kinds } = this;
    this.arms = this.pulls = this.failures = this.entries = 0;
    let kind = 0;
    for (; arms > 0 && arms * kinds[kind].share >= armsPerBinomial; kind++) {
      const count = binomial(random, arms, kinds[kind].share);
      this.add(kind, count);
      arms -= count;
    }
    if (arms === 0) return;
    const rarer = (this.rarer[kind] ??= new AliasTable(kinds.slice(kind).map(({ chance }) => chance)));
    for (; arms > 0; arms--) this.add(kind + rarer.draw(random), 1);
  }

  /** Their order is random, so any one of them is as likely to be last. */
  private takeBackLast(random: Random): void {
    const { counts } = this;
    let entry = 0;
    for (let rest = random.below(this.arms); rest >= counts[entry]; entry++) rest -= counts[entry];
    counts[entry]--;
    this.addToTotals(this.entryKinds[entry], -1);
  }

  private add(kind: number, count: number): void {
    this.entryKinds[this.entries] = kind;
    this.counts[this.entries++] = count;
    this.addToTotals(kind, count);
  }

  private addToTotals(kind: number, count: number): void {
    this.arms += count;
    this.pulls += count * this.kinds[kind].pulls;
    this.failures += count * this.kinds[kind].failures;
  }
}
