import { expect, test } from "vitest";
import { readOrThrow } from "../../src/library/specs";
import { createPlayer } from "../../src/player";
import { network } from "./support.mjs";

const adapting = [undefined, { type: "gittins", adapt: true }, { type: "thompson", adapt: true }];
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1);

/** Plays 10,000 trials on 30 links, and then kills the one in use. */
function afterDeath(seed, strategy, chanceOf) {
  const links = network(seed, 30, chanceOf);
  const player = createPlayer({ arms: links.arms, strategy, seed });
  links.play(player, 9900);
  const dead = links.play(player, 100).busiest;
  links.chances[dead] = 0;
  return { links, player, dead, wasted: links.play(player, 3000).uses[dead] };
}

test.each(adapting)("%j leaves a link that dies, with 8 trials in flight", (strategy) => {
  for (const chanceOf of [(random) => random(), (random) => 1 - 0.1 * random()]) {
    for (const seed of seeds(6)) expect(afterDeath(seed, strategy, chanceOf).wasted).toBeLessThan(40);
  }
});

test("a strategy that is named without `adapt` does not adapt", () => {
  const { wasted, player } = afterDeath(1, "empirical-gittins", (random) => random() ** 0.5);
  expect(wasted).toBeGreaterThan(80);
  for (const { successes, failures, sinceChange } of player.standings())
    expect(sinceChange).toEqual({ successes, failures });
});

test("the standings of a link that died keep its whole record, and estimate from what came after", () => {
  const { player, dead } = afterDeath(2);
  const { successes, sinceChange, interval } = player.standings().find(({ arm }) => arm === dead);
  expect(successes).toBeGreaterThan(5000);
  expect(sinceChange.successes).toBeLessThan(100);
  expect(interval[1]).toBeLessThan(0.9);
});

test.each(adapting)("%j follows a link that gets worse, comes back, and is overtaken", (strategy) => {
  for (const seed of seeds(4)) {
    const links = network(seed, 5, () => 0.3);
    const [first, second, third] = links.arms;
    const player = createPlayer({ arms: links.arms, strategy, seed });
    const settlesOn = (changes, trials) => {
      Object.assign(links.chances, changes);
      links.play(player, trials);
      return links.play(player, 500).busiest;
    };
    expect(settlesOn({ [first]: 0.99, [second]: 0.85 }, 5000)).toBe(first);
    expect(settlesOn({ [first]: 0.7 }, 500)).toBe(second);
    expect(settlesOn({ [first]: 0.99 }, 5000)).toBe(first);
    expect(settlesOn({ [first]: 0.85, [third]: 0.99 }, 15_000)).toBe(third);
  }
});

test("a dropped arm is tried again even beside one that never fails", () => {
  const links = network(1, 2, () => 0);
  const [good, bad] = links.arms;
  links.chances[good] = 1;
  const player = createPlayer({ arms: links.arms, records: { [bad]: { successes: 0, failures: 100 } }, seed: 1 });
  const { uses } = links.play(player, 400_000);
  expect(uses[bad]).toBeGreaterThan(0);
  expect(uses[bad]).toBeLessThanOrEqual(8);
});

test.each([1000, 20_000])("in %i trials where nothing changes, it costs few failures", (trials) => {
  const [without, adapted] = [false, true].map((adapt) =>
    seeds(600_000 / trials).reduce((sum, seed) => {
      const links = network(seed, 30);
      const player = createPlayer({ arms: links.arms, strategy: { type: "empirical-gittins", adapt }, seed });
      return sum + links.play(player, trials).failures;
    }, 0),
  );
  expect(adapted).not.toBe(without);
  expect(adapted / without).toBeLessThan(1.04);
});

test("a spec can sweep `adapt`, which leaves a job as it was while it is off", () => {
  const strategies = ["gittins", { type: "empirical-gittins", adapt: [false, true] }];
  const { cases } = readOrThrow({ experiments: [{ prior: "uniform", horizon: 10, strategies }] }, {}).experiments[0];
  expect(cases.map(({ job }) => job.strategy.settings)).toStrictEqual([{}, {}, { adapt: true }]);
});
