// Traffic whose outcomes come late. It imports nothing of the product, so that the benchmark can use it too.
import { judgeRandom } from "../engine/judge.mjs";

/** A delay about this long, which varies as a latency does. */
export const latency = (random, median) =>
  Math.round(median * Math.exp(0.5 * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())));

/**
 * Plays trials whose outcomes are each told `delayOf` trials later, or never if that is Infinity. The trials go to the
 * `players` in turn. Gives the failures and each arm's trials, counted from the trial `from` on.
 */
export function playTraffic(players, world) {
  const { seed, trials, from = 0, delayOf, chances, chanceOf = (arm) => chances[arm], afterEach } = world;
  const [random, due, uses, fleet] = [judgeRandom(seed + 7919), new Map(), {}, [players].flat()];
  let failures = 0;
  for (let trial = 0; trial < trials; trial++) {
    const player = fleet[trial % fleet.length];
    const { id, arm } = player.start();
    const success = random() < chanceOf(arm, trial);
    if (trial >= from) [failures, uses[arm]] = [failures + Number(!success), (uses[arm] ?? 0) + 1];
    const time = trial + delayOf(success, random, arm, trial);
    if (!due.has(time)) due.set(time, []);
    due.get(time).push(() => player.finish(id, success));
    for (const tell of due.get(trial) ?? []) tell();
    due.delete(trial);
    afterEach?.(trial);
  }
  return { failures, rate: failures / (trials - from), uses };
}
