import type { Game } from "../../game/game";
import { quantileLevels, rankAt } from "../../simulation/summary";
import type { BuildUp, Spread, Timeline } from "./kinds";

export function quantileOf(sorted: Float64Array, level: number): number {
  return sorted[rankAt(level, sorted.length) - 1];
}

export const meanOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value) / values.length;

const mostBins = 60;

export function spreadOf(failures: Float64Array, horizon: number): Spread {
  const sorted = failures.toSorted();
  const least = sorted[0];
  const span = sorted[sorted.length - 1] - least + 1;
  // Each bin spans as many whole counts as the next, or the bars would alternate in height.
  const width = Math.ceil(span / mostBins);
  const bins = Array.from({ length: Math.ceil(span / width) }, (_, i) => ({
    from: (least + i * width - 0.5) / horizon,
    to: (least + (i + 1) * width - 0.5) / horizon,
    share: 0,
  }));
  for (const count of sorted) bins[Math.floor((count - least) / width)].share += 1 / sorted.length;
  return {
    kind: "spread",
    replicates: sorted.length,
    mean: meanOf(sorted) / horizon,
    bins,
    quantiles: quantileLevels.map((level) => ({
      level,
      rate: quantileOf(sorted, level) / horizon,
    })),
  };
}

export function buildUpOf(start: () => Game, horizon: number, replicates: number): BuildUp {
  const steps = Math.min(100, horizon);
  const trials = Array.from({ length: steps + 1 }, (_, step) => Math.round((step * horizon) / steps));
  const failures = trials.map(() => new Float64Array(replicates));
  for (let replicate = 0; replicate < replicates; replicate++) {
    const game = start();
    for (let step = 1; step <= steps; step++) {
      failures[step][replicate] = failures[step - 1][replicate] + game.play(trials[step] - trials[step - 1]);
    }
  }
  const points = trials.map((trial, step) => {
    const sorted = failures[step].sort();
    return { trial, mean: meanOf(sorted), low: quantileOf(sorted, 0.05), high: quantileOf(sorted, 0.95) };
  });
  return { kind: "buildUp", replicates, points };
}

type Spell = Timeline["spells"][number];
const mostSpells = 1000;

/** The fraction, a golden-ratio sequence, spreads spells of equal length evenly over the horizon. */
const rank = ({ from, to }: Spell): number => to - from + ((from * 0.6180339887498949) % 1);
const longestOf = (spells: Spell[]): Spell[] =>
  spells.sort((one, other) => rank(other) - rank(one)).slice(0, mostSpells);

export function timelineOf(game: Game, horizon: number): Timeline {
  let spells: Spell[] = [];
  let spell: Spell | undefined;
  let spellCount = 0;
  for (let trial = 1; trial <= horizon; trial++) {
    const failures = game.play(1);
    const successRate = 1 - game.environment.chances[game.arm];
    if (spell?.arm !== game.arm || spell.successRate !== successRate) {
      if (spells.length > 10 * mostSpells) spells = longestOf(spells);
      spell = { arm: game.arm, from: trial, to: trial, failures: 0, successRate };
      spells.push(spell);
      spellCount++;
    }
    spell.to = trial;
    spell.failures += failures;
  }
  return { kind: "timeline", spells: longestOf(spells).sort((one, other) => one.from - other.from), spellCount };
}
