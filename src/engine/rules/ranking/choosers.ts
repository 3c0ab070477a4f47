// Each strategy's rule for a ledger. Where a rule would explore, an awaited outcome counts as if it came out at the mean.
import type { GittinsRule } from "../../accelerators/gittins";
import type { ChooserMaker, Ledger } from "../../game/ledger/ledger";
import type { IndexRule } from "../../plans/index-rule";
import type { Shapes } from "../../priors/distribution";
import { newDrawCut, PosteriorDraws, type DrawCut } from "./posterior-draws";
import { scoredChooser } from "./scored";

/** The tables of indices end somewhere, and by here an index is all but the mean. */
const longestRecord = 1e9;

export function gittinsChooser(rule: GittinsRule): ChooserMaker {
  return scoredChooser<ReturnType<GittinsRule["review"]>>({
    review({ time, successes, failures }, last) {
      const groups = successes.map((count, arm) => ({
        successes: Math.round(count),
        failures: Math.round(failures[arm]),
        arms: 1,
      }));
      // A fit moves only so far from where it starts, and a warm start can be far from that.
      const outlook = rule.review(time, groups, last ?? rule.review(time, groups, rule.review(time, groups)));
      // A review visits every arm, so many arms must make it rare.
      return { ...outlook, until: Math.max(outlook.until, time + 1 + (groups.length >> 4)) };
    },
    fresh: ({ fresh }) => -fresh,
    score(outlook, successes, failures, awaited) {
      const lost = awaited && awaited * rule.failureChance(outlook, successes, failures);
      const scale = Math.min(1, longestRecord / (successes + failures));
      const index = rule.index(outlook, scale * (successes + awaited - lost), scale * (failures + lost));
      // A rule's hope for fresh arms lasts until their first failure, or it would leave arms that have only succeeded.
      const hope = failures >= 1 ? 0 : (1 - failures) * Math.max(0, rule.index(outlook, 0, 0) - outlook.fresh);
      return hope - index;
    },
  });
}

const pullsIn = ({ successes, failures, awaited }: Ledger): number =>
  awaited.reduce((sum, count, arm) => sum + count + successes[arm] + failures[arm], 0);

/** Each arm once, then the highest index or, with no rule, the highest mean. Before any outcome, that is a half. */
export function indexChooser(rule?: IndexRule): ChooserMaker {
  return scoredChooser<{ until: number; bonus: number }>({
    review(ledger) {
      const pulls = Math.max(1, pullsIn(ledger));
      const span = Math.min(ledger.awaited.length, Math.floor(pulls / 16));
      return { until: rule ? ledger.time + span + 1 : Number.MAX_SAFE_INTEGER, bonus: rule?.bonus(pulls) ?? 0 };
    },
    fresh: () => Infinity,
    score({ bonus }, successes, failures, awaited) {
      const known = successes + failures;
      const mean = known > 0 ? successes / known : 0.5;
      return rule ? rule.index(mean, known + awaited, bonus) : mean;
    },
  });
}

export function epsilonChooser(epsilon: number): ChooserMaker {
  return (ledger, random) => {
    const greedy = indexChooser()(ledger, random);
    return {
      choose(unused, allows) {
        if (unused > 0 || !random.happens(epsilon)) return greedy.choose(unused, allows);
        if (!allows) return random.below(ledger.awaited.length);
        const allowed = [...ledger.awaited.keys()].filter(allows);
        return allowed[random.below(allowed.length)] ?? -1;
      },
      update: greedy.update,
    };
  };
}

/** It draws from the outcomes that are known or presumed. */
export function samplingChooser(shapes: Shapes): ChooserMaker {
  return (ledger, random) => {
    const cut: DrawCut = Object.assign(ledger.memory, { ...newDrawCut(), ...ledger.memory });
    const draws = new PosteriorDraws(0, shapes, random, ledger, cut);
    return {
      choose(unused, allows) {
        const listed = ledger.awaited.length;
        draws.resize(listed + unused);
        return Math.min(listed, draws.lowestArm(allows && ((arm) => arm >= listed || allows(arm))));
      },
      update: (arm) => draws.update(arm),
    };
  };
}

/** Fresh arms first, then each arm in turn. */
export const cycleChooser: ChooserMaker = ({ awaited, memory }) => {
  memory.turn ??= 0;
  return {
    choose(unused, allows) {
      if (unused > 0) return awaited.length;
      for (let passed = 0; passed < awaited.length; passed++) {
        const arm = memory.turn++ % awaited.length;
        if (!allows || allows(arm)) return arm;
      }
      return -1;
    },
    update() {},
  };
};
