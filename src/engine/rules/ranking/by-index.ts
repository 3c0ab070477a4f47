// Rules that pull each arm once, and then always one with the highest index.
import type { ChooserMaker } from "../../game/ledger/ledger";
import { subsampled, type RankingRule, type Subsample } from "./rule";
import { scoredChooser } from "./scored";

export interface ArmIndex {
  /** An arm's worth. It must not fall as the bonus grows, and arms that tie at one bonus must tie at all. */
  index(mean: number, pulls: number, bonus: number): number;
  /** A function of the trials so far that never falls. Without one, a success must never lower an index. */
  bonus?(time: number): number;
}

interface IndexReview {
  until: number;
  /** What the bonus will be by then. */
  bonus: number;
  /** The trials in the arms' records that this player did not start. They count as time. */
  past: number;
}

/** An awaited outcome counts as if it came out at the arm's mean, which is a half before any outcome. */
export function indexChooser({ index, bonus }: ArmIndex): ChooserMaker {
  return scoredChooser<IndexReview>({
    review({ time, successes, failures, awaited }) {
      const pulls = awaited.reduce((sum, count, arm) => sum + count + successes[arm] + failures[arm], 0);
      // Ceilings that last longer are set less often, but rule out fewer arms.
      const span = Math.min(8 * awaited.length, Math.floor(pulls / 16));
      const until = bonus ? time + span + 1 : Number.MAX_SAFE_INTEGER;
      return { until, bonus: bonus?.(Math.max(1, pulls + span)) ?? 0, past: pulls - time };
    },
    now: bonus && (({ until, past }, time) => ({ until, past, bonus: bonus(Math.max(1, past + time)) })),
    fresh: () => Infinity,
    score({ bonus }, successes, failures, awaited) {
      const known = successes + failures;
      return index(known > 0 ? successes / known : 0.5, known + awaited, bonus);
    },
  });
}

type Described = Pick<RankingRule<Subsample>, "type" | "help" | "citation" | "autoRule" | "auto" | "work">;

export function byIndex<Rule extends Described & ArmIndex>(rule: Rule): RankingRule<Subsample> & Rule {
  return {
    ...subsampled,
    memory: { until: { whole: true }, bonus: { max: 1000 }, past: { min: -Number.MAX_VALUE, max: Number.MAX_VALUE } },
    chooser: () => indexChooser(rule),
    ...rule,
  };
}
