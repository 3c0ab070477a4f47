import type { Game } from "../../game/game";
import type { Timeline } from "./kinds";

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
