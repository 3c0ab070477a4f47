// The default player, however outcomes arrive.
import { mean } from "d3-array";
import { expect, test } from "vitest";
import { createPlayer, restorePlayer } from "../../src/player";
import { drawArm, judgeRandom } from "../engine/judge.mjs";
import { beta, expectWithin } from "../engine/support.mjs";
import { latency, namesOf, network, playTraffic, throughJson } from "./support.mjs";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1);
const after = (successes, failures) => (success, random) => latency(random, success ? successes : failures);
const links = namesOf(20);
const [best] = links;
const linkChance = (arm) => (arm === best ? 0.99 : 0.9);

function onLinks(seed, world) {
  const changes = [];
  const player = createPlayer({ arms: links, seed, onChange: (change) => changes.push(change) });
  return { player, changes, ...playTraffic(player, { seed, trials: 60_000, chanceOf: linkChance, ...world }) };
}

test.each([
  ["failures are slow", after(20, 1000)],
  ["successes are slow", after(1000, 20)],
  [
    "one trial in 20 never finishes",
    (success, random) => (random() < 0.05 ? Infinity : after(20, 1000)(success, random)),
  ],
  ["failures never finish", (success, random) => (success ? latency(random, 20) : Infinity)],
  ["the best link is the slowest", (success, random, arm) => (arm === best ? 20 : 1) * after(8, 400)(success, random)],
  [
    "starts come in bursts",
    (success, random, _, trial) =>
      Math.max(after(8, 400)(success, random), 2000 - (trial % 2000) < 500 ? 2000 - (trial % 2000) : 0),
  ],
])("where %s, it settles on the best link, and sees no change", (_, delayOf) => {
  const runs = seeds(3).map((seed) => onLinks(seed, { delayOf }));
  expect(mean(runs, ({ rate }) => rate)).toBeLessThan(0.015);
  expect(runs.flatMap(({ changes }) => changes).length).toBeLessThanOrEqual(1);
});

test("it finds a good advert, though a failure is told 200 times as late as a sale", () => {
  const runs = seeds(16).map((seed) => {
    const { arms, chances } = network(seed, 100, (random) => drawArm(random, beta(4, 196)));
    return playTraffic(createPlayer({ arms, seed }), { seed, chances, trials: 60_000, delayOf: after(10, 2000) });
  });
  expect(1 - mean(runs, ({ rate }) => rate)).toBeGreaterThan(0.042);
});

test.each([400, Infinity])("it leaves a link that hangs, with a timeout of %d trials", (timeout) => {
  for (const seed of seeds(6)) {
    const chanceOf = (arm, trial) => (arm === best && trial >= 20_000 ? 0 : linkChance(arm));
    const { uses } = onLinks(seed, { trials: 30_000, from: 20_000, chanceOf, delayOf: after(8, timeout) });
    expect(uses[best]).toBeGreaterThan(10);
    expect(uses[best]).toBeLessThan(100);
  }
});

test.each([8, 400])(
  "it returns to the best link after an outage of everything, with failures told after %i",
  (timeout) => {
    const chanceOf = (arm, trial) => (trial >= 10_000 && trial < 10_300 ? 0 : linkChance(arm));
    const world = { trials: 20_000, from: 10_300, chanceOf, delayOf: after(8, timeout) };
    // One life that stayed on another link, at 0.1, would lift the mean above this.
    expect(mean(seeds(10), (seed) => onLinks(seed, world).rate)).toBeLessThan(0.016);
  },
);

test("an estimate is not flattered by failures that are still to come, and the counts are those told", () => {
  const player = createPlayer({ arms: ["only"], seed: 1 });
  playTraffic(player, { seed: 1, trials: 1500, chanceOf: () => 0.8, delayOf: (success) => (success ? 3 : 5000) });
  const [{ estimate, successes, failures, sinceChange }] = player.standings();
  expectWithin(estimate, 0.8, 0.04);
  expect([failures, sinceChange]).toEqual([0, { successes, failures: 0 }]);
});

test("a batch's outcomes have no order, and asking about them does not give them one", () => {
  const states = [(one, other) => other[1] - one[1], (one, other) => one[1] - other[1], () => 0].map((order) => {
    let player = createPlayer({ arms: ["only"], seed: 1, onChange: () => expect.fail("Nothing has changed.") });
    for (let batch = 0; batch < 2; batch++) {
      const outcomes = Array.from({ length: 5000 }, (_, trial) => [player.start().id, trial % 50 === 7]).sort(order);
      outcomes.forEach(([id, success], told) => {
        player.finish(id, success);
        if (told === 99) expect(player.standings()[0].inFlight).toBe(4900);
        if (told === 99) player = restorePlayer(throughJson(player.save()));
      });
      expectWithin(player.standings()[0].estimate, 0.02, 0.0005);
    }
    player.start();
    expect(player.standings()[0].sinceChange).toEqual({ successes: 200, failures: 9800 });
    return player.save();
  });
  expect(states[1]).toEqual(states[0]);
  expect(states[2]).toEqual(states[0]);
});

test("a batch of 100,000 can be started and then finished, and leaves a small state", () => {
  const [player, random] = [createPlayer({ arms: links, seed: 1 }), judgeRandom(1)];
  const trials = Array.from({ length: 100_000 }, () => player.start());
  for (const { id, arm } of trials.toReversed()) player.finish(id, random() < linkChance(arm));
  expect(player.standings()[0].arm).toBe(best);
  expect(JSON.stringify(player.save()).length).toBeLessThan(2500);
});

test("trials that `maxInFlight` pushes out do not flatter their arm", () => {
  const player = createPlayer({ arms: ["drops half", "honest"], maxInFlight: 20, seed: 1 });
  const delayOf = (success, _, arm) => (success || arm === "honest" ? 0 : Infinity);
  const world = { seed: 1, trials: 3000, chances: { "drops half": 0.5, honest: 0.9 }, delayOf };
  playTraffic({ ...player, start: () => player.start({ exclude: ["honest"] }) }, world);
  expectWithin(player.standings().find(({ arm }) => arm === "drops half").estimate, 0.5, 0.04);
  expect(playTraffic(player, world).uses.honest).toBeGreaterThan(2800);
});

test.each([undefined, "gittins", "greedy", "thompson"])(
  "under %s an added arm is soon tried, whatever the records",
  (strategy) => {
    const records = Object.fromEntries(
      links.map((arm) => [arm, { successes: arm === best ? 1e6 : 100, failures: 100 }]),
    );
    const player = createPlayer({ arms: links, records, strategy, seed: 1 });
    const added = ["one", "two", "three"];
    for (const arm of added) player.add(arm);
    const { uses } = playTraffic(player, {
      seed: 1,
      trials: 20,
      chanceOf: (arm) => Number(arm === best),
      delayOf: () => 0,
    });
    expect(Object.keys(uses)).toEqual(expect.arrayContaining(added));
  },
);
