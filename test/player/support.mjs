import { rankingRules } from "../../src/engine/rules/catalogue";
import { judgeRandom } from "../engine/judge.mjs";

export { latency, playTraffic } from "./traffic.mjs";

export const namesOf = (count) => Array.from({ length: count }, (_, arm) => `link ${arm}`);
export const throughJson = (value) => JSON.parse(JSON.stringify(value));
/** Those that need no key, and never stop learning. */
export const types = rankingRules.flatMap(({ type, keys }) => ("trials" in keys ? [] : type));

/** Links with success chances by name, which a test may change. Each has its own stream of outcomes. */
export function network(seed, count, chanceOf = (random) => random()) {
  const random = judgeRandom(seed);
  const arms = namesOf(count);
  const chances = Object.fromEntries(arms.map((arm) => [arm, chanceOf(random)]));
  const streams = Object.fromEntries(arms.map((arm) => [arm, judgeRandom(Math.floor(random() * 2 ** 31))]));
  const queue = [];
  /** Gives the failures, and the trials that went to each arm. */
  function play(player, trials, inFlight = 8) {
    const uses = Object.fromEntries(arms.map((arm) => [arm, 0]));
    let failures = 0;
    for (let trial = 0; trial < trials; trial++) {
      const { id, arm } = player.start();
      const success = streams[arm]() < chances[arm];
      uses[arm]++;
      failures += Number(!success);
      if (queue.push([id, success]) >= inFlight) player.finish(...queue.shift());
    }
    return { failures, uses, busiest: arms.reduce((one, other) => (uses[other] > uses[one] ? other : one)) };
  }
  return { arms, chances, play };
}
