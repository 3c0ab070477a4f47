// Rules that take turns among their arms for a round, and then keep only those with the highest success rates.
import { takeTurns, type ArmFilter, type Chooser, type Ledger } from "../../game/ledger/ledger";
import { tunedKey } from "../../keys";
import type { Random } from "../../random/generator";
import { subsampled, type RankingRule, type Subsample, type Told } from "./rule";

/** Of a round that begins with so many arms, out of those that there were at first. */
type Rounds = (arms: number, atFirst: number) => { trials: number; kept: number };

/** A round lasts until as many outcomes are known as it has trials. An arm's mark is the number of rounds that it has survived. */
class EliminationChooser implements Chooser {
  /** The arms that are left. It is made again whenever arms come or go. */
  private left: number[] | undefined;
  private readonly awaited: number[];
  private allAwaited = 0;

  constructor(
    private readonly rounds: Rounds,
    private readonly ledger: Ledger,
    private readonly random: Random,
  ) {
    ledger.memory = { round: 0, began: 0, turn: 0, ...ledger.memory };
    this.awaited = [];
    ledger.awaited.forEach((_, arm) => this.update(arm));
  }

  choose(unused: number, allows?: ArmFilter): number {
    const { memory, awaited } = this.ledger;
    const left = this.review(unused);
    if (memory.round === 0 && unused > 0) return awaited.length;
    for (let passed = 0; passed < left.length; passed++) {
      const arm = left[memory.turn++ % left.length];
      if (!allows || allows(arm)) return arm;
    }
    return this.ranked([...awaited.keys()]).find((arm) => !allows || allows(arm)) ?? (unused > 0 ? awaited.length : -1);
  }

  split(count: number, unused: number): number[] | undefined {
    const left = this.review(unused);
    const { memory, awaited } = this.ledger;
    return (memory.round === 0 && unused > 0) || left.length === 0
      ? undefined
      : takeTurns(left, awaited.length, count, memory);
  }

  update(arm: number): void {
    const { awaited } = this.ledger;
    if (arm >= awaited.length || arm >= this.awaited.length) this.left = undefined;
    this.allAwaited += (awaited[arm] ?? 0) - (this.awaited[arm] ?? 0);
    this.awaited[arm] = awaited[arm] ?? 0;
    if (arm >= awaited.length) this.awaited.length = awaited.length;
  }

  patience(): number {
    return this.ledger.memory.round > 0 && this.left?.length === 1 ? Infinity : 0;
  }

  /** Ends the round if it is due, and gives the arms that are left. */
  private review(unused: number): number[] {
    const { memory, marks, time } = this.ledger;
    const left = (this.left ??= [...marks.keys()].filter((arm) => marks[arm] === memory.round));
    const arms = left.length + (memory.round === 0 ? unused : 0);
    if (arms <= 1) return left;
    const { trials, kept } = this.rounds(arms, marks.length + unused);
    if (time - this.allAwaited - memory.began < trials) return left;
    Object.assign(memory, { round: memory.round + 1, began: time, turn: 0 });
    this.left = this.ranked(left)
      .slice(0, kept)
      .sort((one, other) => one - other);
    for (const arm of this.left) marks[arm] = memory.round;
    return this.left;
  }

  /** The highest success rate comes first, and ties are in random order. An arm with no outcome comes last. */
  private ranked(arms: number[]): number[] {
    const { successes, failures } = this.ledger;
    const rateOf = (arm: number): number =>
      successes[arm] + failures[arm] > 0 ? successes[arm] / (successes[arm] + failures[arm]) : -1;
    return arms
      .map((arm) => ({ arm, rate: rateOf(arm), luck: this.random.uniform() }))
      .sort((one, other) => other.rate - one.rate || one.luck - other.luck)
      .map(({ arm }) => arm);
  }
}

interface Budgeted extends Subsample {
  trials: number;
}

const eliminating = {
  memory: { round: { whole: true }, began: { whole: true }, turn: { whole: true } },
  work: (horizon: number) => 1000 + 40 * horizon,
  splitsBatches: true,
} as const;

const keysWith = (help: string): RankingRule["keys"] => ({
  ...subsampled.keys,
  trials: tunedKey(help, { named: ["auto"] }),
});
const wholePool = (told: Told): Subsample => (told.arms < Infinity ? { subsample: told.arms } : subsampled.auto(told));

export const abTest: RankingRule<Budgeted> = {
  ...eliminating,
  type: "ab-test",
  help: "Take turns among `subsample` arms for `trials` trials, then keep the one with the highest success rate. If outcomes are late, it takes turns until that many are known.",
  citation: "The fixed-size experiment, also called explore-then-commit",
  autoRule: "a tenth of n for `trials`. For `subsample`, the whole pool, or ⌈√n⌉ of endless arms",
  keys: keysWith("The trials of the test, over all its arms."),
  auto: (told) => ({ ...wholePool(told), trials: Math.max(1, Math.round(told.horizon / 10)) }),
  chooser:
    ({ trials }) =>
    (ledger, random) =>
      new EliminationChooser(() => ({ trials, kept: 1 }), ledger, random),
};

export const successiveHalving: RankingRule<Budgeted> = {
  ...eliminating,
  type: "successive-halving",
  help: "Split `trials` evenly over ⌈log₂ `subsample`⌉ rounds. Take turns in each, and then drop the half of the arms with the lower success rates so far. It aims to pick the best arm, not to fail seldom.",
  citation: "Karnin, Koren and Somekh (2013), *Almost optimal exploration in multi-armed bandits*",
  autoRule: "n for `trials`. For `subsample`, the whole pool, or ⌈√n⌉ of endless arms",
  keys: keysWith("The trials of all the rounds together. Each arm in a round gets at least one."),
  auto: (told) => ({ ...wholePool(told), trials: told.horizon }),
  chooser:
    ({ trials }) =>
    (ledger, random) => {
      const rounds: Rounds = (arms, atFirst) => ({
        trials: arms * Math.max(1, Math.floor(trials / (arms * Math.ceil(Math.log2(atFirst))))),
        kept: Math.ceil(arms / 2),
      });
      return new EliminationChooser(rounds, ledger, random);
    },
};
