// Reads a player's setup. Its strategies are the engine's rules that rank arms.
import type { ChooserMaker } from "../engine/game/ledger/ledger";
import type { Key, KeyValue } from "../engine/keys";
import { maxSteppedHorizon } from "../engine/limits";
import { memoise } from "../engine/numerics/memoise";
import { rankingRuleOf, rankingRules } from "../engine/rules/catalogue";
import type { RankingRule, ToldPrior } from "../engine/rules/ranking/rule";
import type { SavedPlayer } from "./api";
import { flag, number, object, shown, whole } from "./checks";
import { failureChanceUnder, readPrior, type CheckedPrior } from "./prior";

/** What a player is told once, and keeps. */
export interface PlayerSetup extends Pick<SavedPlayer, "strategy" | "horizon" | "maxInFlight" | "capacity"> {
  prior: CheckedPrior;
}

export const ruleOf = ({ strategy }: PlayerSetup): RankingRule => rankingRuleOf(strategy.type)!;

function readValue(name: string, key: Key, value: unknown): number | boolean {
  return key.kind === "number" ? (key.whole ? whole : number)(name, value, key.min, key.max) : flag(name, value);
}

function readStrategy(written: unknown): PlayerSetup["strategy"] {
  const { type, ...settings } = typeof written === "string" ? { type: written } : object("strategy", written);
  const rule = rankingRuleOf(type);
  if (!rule) {
    throw new RangeError(
      `This player has no strategy ${shown(type)}. It plays ${rankingRules.map(({ type }) => type).join(", ")}. ` +
        `For the others, which make one trial at a time, use createPlayer from "manyarms".`,
    );
  }
  const given: Record<string, unknown> = object("strategy", settings, ["type", ...Object.keys(rule.keys)]);
  const values = Object.entries(rule.keys).flatMap(([name, key]) => {
    const value =
      given[name] !== undefined || key.kind !== "number" || key.default === "auto" ? given[name] : key.default;
    return value === undefined ? [] : [[name, readValue(`strategy.${name}`, key, value)]];
  });
  return { type: rule.type, ...Object.fromEntries(values) };
}

export function readSetup({ strategy, prior, horizon, maxInFlight, capacity }: Record<string, unknown>): PlayerSetup {
  const trials = horizon === null || horizon === Infinity ? Infinity : whole("horizon", horizon, 1);
  return {
    strategy: readStrategy(strategy),
    prior: readPrior("prior", prior),
    horizon: trials > maxSteppedHorizon ? null : trials,
    maxInFlight: whole("maxInFlight", maxInFlight, 1),
    capacity: capacity === null ? null : whole("capacity", capacity, 1),
  };
}

// Players that are restored again and again share the indices that have been worked out for their prior.
const toldPriorOf = memoise((text: string): ToldPrior => {
  const prior: CheckedPrior = JSON.parse(text);
  return { failureChance: failureChanceUnder(prior), beta: prior.type === "beta" ? prior : { a: 1, b: 1 } };
}, 4);

/** A table grows with the trials planned for, and a program that runs for months must not. */
const mostAhead = 300_000;

export function chooserFor(setup: PlayerSetup): ChooserMaker {
  const { prior, horizon, strategy } = setup;
  const told = { prior: toldPriorOf(JSON.stringify(prior)), horizon: horizon ?? Infinity, arms: Infinity, mostAhead };
  const rule = ruleOf(setup);
  const values = { ...rule.auto?.(told), ...strategy } as Record<string, KeyValue>;
  // Without a `subsample`, it chooses among all its arms.
  const lacking = Object.keys(values).find((key) => key !== "subsample" && values[key] === Infinity);
  if (lacking)
    throw new TypeError(
      `${rule.type} needs \`strategy.${lacking}\`, or a \`horizon\` of at most ${maxSteppedHorizon} to work it out from.`,
    );
  return rule.chooser(values, told);
}
