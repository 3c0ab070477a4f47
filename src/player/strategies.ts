// The catalogue's strategies that keep a ledger, without their simulators and exact rates.
import type { ChooserMaker } from "../engine/game/ledger/ledger";
import { maxSteppedHorizon } from "../engine/limits";
import { memoise } from "../engine/numerics/memoise";
import { knownPriorRule } from "../engine/rules/gittins/known-prior";
import { learntPriorRule } from "../engine/rules/gittins/learnt-prior";
import { IndexTable } from "../engine/rules/gittins/table";
import {
  cycleChooser,
  epsilonChooser,
  gittinsChooser,
  indexChooser,
  samplingChooser,
} from "../engine/rules/ranking/choosers";
import { klUcbRule, ucb1Rule, ucbFRule } from "../engine/rules/ranking/upper-bounds";
import type { SavedPlayer } from "./api";
import { flag, number, object, shown, whole } from "./checks";
import { failureChanceUnder, readPrior, type CheckedPrior } from "./prior";

/** What a player is told once, and keeps. */
export interface PlayerSetup extends Pick<SavedPlayer, "strategy" | "horizon" | "maxInFlight" | "capacity"> {
  prior: CheckedPrior;
}

const keyReaders = {
  adapt: flag,
  subsample: (name: string, value: unknown) => whole(name, value, 1),
  epsilon: (name: string, value: unknown) => number(name, value, 0, 1),
};

interface Playable {
  keys: (keyof typeof keyReaders)[];
  chooser(setup: PlayerSetup): ChooserMaker;
}

// Players that are restored again and again share the indices that have been worked out.
const tableOf = memoise((prior: string) => new IndexTable(failureChanceUnder(JSON.parse(prior))), 4);

/** A table grows with the trials planned for, and a program that runs for months must not. */
const mostAhead = 300_000;

export const playable: Record<string, Playable> = {
  gittins: {
    keys: ["adapt"],
    chooser({ prior, horizon }) {
      const table = tableOf(JSON.stringify(prior));
      return gittinsChooser(knownPriorRule(() => table, horizon ?? Infinity, mostAhead));
    },
  },
  "empirical-gittins": {
    keys: ["adapt"],
    chooser: ({ horizon }) => gittinsChooser(learntPriorRule(horizon ?? Infinity)),
  },
  thompson: {
    keys: ["subsample", "adapt"],
    chooser: ({ prior }) => samplingChooser(prior.type === "beta" ? prior : { a: 1, b: 1 }),
  },
  ucb1: { keys: ["subsample"], chooser: () => indexChooser(ucb1Rule) },
  "ucb-f": { keys: ["subsample"], chooser: () => indexChooser(ucbFRule) },
  "kl-ucb": { keys: ["subsample"], chooser: () => indexChooser(klUcbRule) },
  greedy: { keys: ["subsample"], chooser: () => indexChooser() },
  "epsilon-greedy": { keys: ["subsample", "epsilon"], chooser: ({ strategy }) => epsilonChooser(strategy.epsilon!) },
  "round-robin": { keys: [], chooser: () => cycleChooser },
};

function readStrategy(written: unknown): PlayerSetup["strategy"] {
  const { type, ...settings } = typeof written === "string" ? { type: written } : object("strategy", written);
  if (typeof type !== "string" || !Object.hasOwn(playable, type)) {
    throw new RangeError(
      `This player has no strategy ${shown(type)}. It plays ${Object.keys(playable).join(", ")}. ` +
        `For the others, which make one trial at a time, use createPlayer from "manyarms".`,
    );
  }
  const { keys } = playable[type];
  const given: Record<string, unknown> = object("strategy", settings, ["type", ...keys]);
  const read = keys.flatMap((key) =>
    given[key] === undefined ? [] : [[key, keyReaders[key](`strategy.${key}`, given[key])]],
  );
  return { type, ...(keys.includes("epsilon") && { epsilon: 0.1 }), ...Object.fromEntries(read) };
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

export const chooserFor = (setup: PlayerSetup): ChooserMaker => playable[setup.strategy.type].chooser(setup);
