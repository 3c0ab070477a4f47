// Makes a strategy of each rule that ranks arms, and gives it what accelerator it has.
import { GittinsPlayer } from "../accelerators/gittins";
import { greedySimulator, levelledSimulator } from "../accelerators/indices";
import { pullsAboveForUcb1, type LevelledRule } from "../accelerators/levels";
import { keeps } from "../game/conditions";
import { LedgerPlayer, newLedger } from "../game/ledger/ledger-player";
import { gameSimulator } from "../game/simulator";
import { isAsIfEndless } from "../game/world";
import { maxSteppedHorizon } from "../limits";
import { perPrior } from "../priors/prior";
import { binomial } from "../random/binomial";
import { empiricalGittins, gittins, type GittinsStrategy } from "../rules/gittins/strategies";
import { greedy } from "../rules/ranking/greedy";
import { roundRobin } from "../rules/ranking/round-robin";
import type { RankingRule, Told, ToldPrior } from "../rules/ranking/rule";
import { ucb1, ucbF } from "../rules/ranking/upper-bounds";
import type { Plan } from "./plan";
import { work, type Strategy } from "./strategy";

export const toldPriorOf = perPrior((prior): ToldPrior => ({
  failureChance: (successes, failures) => prior.posterior().failureChance(successes, failures),
  beta: prior.distribution.shapes ?? prior.distribution.fittedBeta ?? { a: 1, b: 1 },
}));

/** What a rule's plan has besides its player, when it plays so many arms without `adapt`. */
type Extras = (arms: number, told: Told) => Omit<Plan, "player">;

const byGittins =
  ({ indices }: GittinsStrategy): Extras =>
  (arms, told) => {
    const rule = indices(told);
    return {
      accelerator: (world, inPlay) =>
        world.isPlain && gameSimulator(world, () => new GittinsPlayer(rule, told.horizon, arms), inPlay),
    };
  };

/** With fewer than four trials for each arm, levels save nothing. */
const byLevels =
  (rule: LevelledRule): Extras =>
  (arms) => ({
    accelerator: (world, inPlay) =>
      world.isPlain && world.horizon >= 4 * arms && levelledSimulator(world, arms, rule, inPlay),
  });

const extras: Record<string, Extras> = {
  [gittins.type]: byGittins(gittins),
  [empiricalGittins.type]: byGittins(empiricalGittins),
  [ucb1.type]: byLevels({ ...ucb1, pullsAbove: pullsAboveForUcb1 }),
  [ucbF.type]: byLevels(ucbF),
  [greedy.type]: (arms) => ({
    accelerator: (world, inPlay) => world.isPlain && world.horizon >= arms && greedySimulator(world, arms, inPlay),
  }),
  [roundRobin.type]: (arms) => ({
    // It reads no outcome, so it cannot matter when they come.
    accelerator(world, inPlay) {
      const { prior, horizon } = world;
      if (!keeps(world, "chances")) return false;
      const used = (inPlay.arms = Math.min(arms, horizon));
      const meanRate = prior.posterior().failureChance(0, 0);
      if (isAsIfEndless(world)) return (random) => binomial(random, horizon, meanRate);
      return (random) =>
        inPlay
          .environment(world, random)
          .firstChances(used)
          .reduce((failures, chance, arm) => failures + binomial(random, Math.ceil((horizon - arm) / arms), chance), 0);
    },
    exact: ({ prior, horizon }) => horizon * prior.posterior().failureChance(0, 0),
    exactVariance: ({ horizon }, mean) => mean * (1 - mean / horizon),
  }),
};

export function rankingStrategy(rule: RankingRule): Strategy {
  const { type, help, citation, autoRule, keys, readsPrior, work: workOn = work.ranked } = rule;
  return {
    type,
    help,
    citation,
    autoRule,
    keys,
    readsPrior: readsPrior && true,
    takes: () => ["late", "warmStart", "unknownHorizon"],
    longestHorizon: type === roundRobin.type ? undefined : maxSteppedHorizon,
    work: (horizon, { subsample, adapt }) =>
      adapt
        ? work.ledger(horizon)
        : workOn(horizon, Math.min(horizon, typeof subsample === "number" ? subsample : Math.sqrt(horizon))),
    auto: ({ prior, horizon }) => rule.auto?.({ prior: toldPriorOf(prior), horizon }) ?? {},
    mostArms: ({ subsample = Infinity }) => subsample as number,
    ceilings: ({ horizon, arms }) => ({ subsample: Math.min(horizon, arms) }),
    plan(values, { prior, horizon, arms: pool, late, outOfOrder }) {
      const told = { prior: toldPriorOf(prior), horizon };
      const [arms, adapt] = [(values.subsample as number | undefined) ?? pool, values.adapt === true];
      const chooser = rule.chooser(values, told);
      return {
        player: ({ random, past = [] }) =>
          new LedgerPlayer(chooser, arms, random, newLedger(past, adapt, outOfOrder), late),
        keepsToPool: true,
        takesLate: true,
        ...(adapt ? {} : extras[type]?.(arms, told)),
      };
    },
  };
}
