// Makes a strategy of each rule that ranks arms, and gives it what accelerator it has.
import { range, sum } from "d3-array";
import { batchSimulator, isPlayedInBatches, pullMany } from "../accelerators/batches";
import { GittinsPlayer } from "../accelerators/gittins";
import { greedySimulator, levelledSimulator } from "../accelerators/indices";
import { pullsAboveForUcb1, type LevelledRule } from "../accelerators/levels";
import { keeps, type Conditions } from "../game/conditions";
import { takeTurns } from "../game/ledger/ledger";
import { LedgerPlayer, newLedger } from "../game/ledger/ledger-player";
import type { PlayerTools } from "../game/player";
import { gameSimulator, type ReplicateInPlay, type Simulator } from "../game/simulator";
import { isAsIfEndless, type World } from "../game/world";
import type { KeyValue } from "../keys";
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
      accelerator: (world, inPlay) => gameSimulator(world, () => new GittinsPlayer(rule, told.horizon, arms), inPlay),
    };
  };

/** With fewer than four trials for each arm, levels save nothing. */
const byLevels =
  (rule: LevelledRule): Extras =>
  (arms) => ({
    accelerator: (world, inPlay) => world.horizon >= 4 * arms && levelledSimulator(world, arms, rule, inPlay),
  });

function cycleSimulator(world: World, arms: number, inPlay: ReplicateInPlay): Simulator {
  const { prior, horizon } = world;
  const used = (inPlay.arms = Math.min(arms, horizon));
  const meanRate = prior.posterior().failureChance(0, 0);
  if (isAsIfEndless(world)) return (random) => binomial(random, horizon, meanRate);
  const trials = takeTurns(range(used), used, horizon, { turn: 0 });
  return (random) => sum(pullMany(inPlay.environment(world, random), trials, random));
}

const extras: Record<string, Extras> = {
  [gittins.type]: byGittins(gittins),
  [empiricalGittins.type]: byGittins(empiricalGittins),
  [ucb1.type]: byLevels({ ...ucb1, pullsAbove: pullsAboveForUcb1 }),
  [ucbF.type]: byLevels(ucbF),
  [greedy.type]: (arms) => ({
    accelerator: (world, inPlay) => world.horizon >= arms && greedySimulator(world, arms, inPlay),
  }),
  [roundRobin.type]: (arms) => ({
    accelerator: (world, inPlay) => cycleSimulator(world, arms, inPlay),
    // It reads no outcome, so it cannot matter when they come.
    underConditions: (world, inPlay) =>
      keeps(world, "chances") && !(world.pick && isAsIfEndless(world)) && cycleSimulator(world, arms, inPlay),
    exact: ({ prior, horizon }) => horizon * prior.posterior().failureChance(0, 0),
    exactVariance: ({ horizon }, mean) => mean * (1 - mean / horizon),
  }),
};

/** Whether a rule with these settings is simulated a batch at a time. */
export const splitsBatches = (
  rule: RankingRule | undefined,
  { adapt }: Record<string, KeyValue>,
  conditions: Conditions,
): boolean => rule?.splitsBatches === true && !adapt && isPlayedInBatches(conditions);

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
    auto: ({ prior, horizon, arms, warm }) => ({
      ...rule.auto?.({ prior: toldPriorOf(prior), horizon, arms }),
      // Every arm with a record is in play anyway, and new ones must join them.
      ...(warm && { subsample: arms }),
    }),
    mostArms: ({ subsample = Infinity }) => subsample as number,
    ceilings: ({ horizon, arms, warm }) => ({ subsample: warm ? arms : Math.min(horizon, arms) }),
    plan(values, { prior, horizon, arms: pool, late, outOfOrder }) {
      const told = { prior: toldPriorOf(prior), horizon, arms: pool };
      const [arms, adapt] = [(values.subsample as number | undefined) ?? pool, values.adapt === true];
      const chooser = rule.chooser(values, told);
      const player = ({ random, past = [] }: PlayerTools): LedgerPlayer =>
        new LedgerPlayer(chooser, arms, random, newLedger(past, adapt, outOfOrder), late);
      return {
        player,
        underConditions: (world, inPlay) => splitsBatches(rule, values, world) && batchSimulator(world, player, inPlay),
        keepsToPool: true,
        takesLate: true,
        ...(adapt ? {} : extras[type]?.(arms, told)),
      };
    },
  };
}
