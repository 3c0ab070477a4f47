// What a router needs: arms that are not allowed, and counts from elsewhere.
import { greatest, mean, sum } from "d3-array";
import { expect, test } from "vitest";
import { binomial } from "../../src/engine/random/binomial";
import { Random } from "../../src/engine/random/generator";
import { createPlayer, restorePlayer } from "../../src/player";
import { drawArm } from "../engine/judge.mjs";
import { beta, expectWithin } from "../engine/support.mjs";
import { latency, namesOf, network, playTraffic, throughJson, types } from "./support.mjs";

const arms = ["north", "south", "east"];
const rated = (rate) => ({ successes: 10_000 * rate, failures: 10_000 * (1 - rate) });
const records = { north: rated(0.875), south: rated(0.75), east: rated(0.25) };

test.each(types.filter((type) => !["round-robin", "epsilon-greedy"].includes(type)))(
  "%s takes the best of the arms allowed",
  (strategy) => {
    const player = createPlayer({ arms, records, strategy, seed: 1 });
    expect(player.start({ exclude: ["north"] }).arm).toBe("south");
    expect(player.start({ among: ["east"] }).arm).toBe("east");
    expect(player.start({ among: ["north", "east"], exclude: ["north"] }).arm).toBe("east");
    expect(player.start({}).arm).toBe("north");
    expect([player.start({ among: [] }), player.start({ exclude: arms })]).toEqual([null, null]);
  },
);

test("among the arms allowed, Thompson sampling keeps its odds", () => {
  const records = { north: rated(1), south: { successes: 1, failures: 0 } };
  const player = createPlayer({ arms: [...arms, ...namesOf(9)], records, strategy: "thompson", seed: 1 });
  const firsts = Array.from({ length: 6000 }, () => player.start({ among: ["south", "east"] }).arm);
  expectWithin(firsts.filter((arm) => arm === "south").length, 4000, 4.5 * Math.sqrt((6000 * 2) / 9));
});

test("a retry may name an arm that was retired meanwhile", () => {
  const player = createPlayer({ arms });
  const { id, arm } = player.start();
  player.retire(arm);
  player.finish(id, false);
  expect(restorePlayer(player.save()).start({ exclude: [arm] }).arm).not.toBe(arm);
  expect(player.start({ among: [arm] })).toBeNull();
});

test("arms fill to their capacity, the best first, and a trial's end makes room", () => {
  let player = createPlayer({ arms, records, capacity: { north: 2, south: 1, east: 1 }, seed: 1 });
  const trials = Array.from({ length: 4 }, () => player.start());
  expect(trials.map(({ arm }) => arm)).toEqual(["north", "north", "south", "east"]);
  player = restorePlayer(throughJson(player.save()));
  expect(player.start()).toBeNull();
  player.cancel(trials[2].id);
  expect(player.start().arm).toBe("south");
  player.add("west", { capacity: 1 });
  expect([player.start().arm, player.start()]).toEqual(["west", null]);
});

test("`drain` gives a player's own outcomes once, and none that it was told of", () => {
  const player = createPlayer({ arms: ["__proto__", "south"], records: { south: rated(0.5) } });
  for (const success of [true, true, false]) player.finish(player.start({ exclude: ["south"] }).id, success);
  player.record("south", rated(0.5));
  expect(Object.entries(player.drain())).toEqual([["__proto__", { successes: 2, failures: 1 }]]);
  expect(player.drain()).toEqual({});
  expect(player.standings().find(({ arm }) => arm === "south")).toMatchObject({ successes: 10_000, failures: 10_000 });
});

test("recorded counts are compared with the arm's past as one block, and `onChange` hears of a change", () => {
  const heard = [];
  const saved = createPlayer({ arms, records }).save();
  const player = restorePlayer(saved, { onChange: (change) => heard.push([change, player.standings()[0].arm]) });
  player.record("north", { successes: 87_400, failures: 12_600 });
  expect(heard).toEqual([]);
  const after = { successes: 140_000, failures: 60_000 };
  player.record("north", after);
  expect(heard).toEqual([[{ arm: "north", before: { successes: 96_150, failures: 13_850 }, after }, "south"]]);
  expect(player.standings()[1]).toMatchObject({ arm: "north", successes: 236_150, sinceChange: after });
});

test.each([
  ["at once", () => 0],
  ["after a timeout", (success, random) => latency(random, success ? 20 : 1000)],
])("sixteen players that exchange counts fail little more often than one, with failures told %s", (_, delayOf) => {
  const rateOf = (size, shares) =>
    mean([1, 2, 3, 4, 5, 6], (seed) => {
      const { arms, chances } = network(seed, 100, (random) => drawArm(random, beta(18, 2)));
      const fleet = Array.from({ length: size }, (_, place) => createPlayer({ arms, seed: 100 * seed + place }));
      function afterEach(trial) {
        if (!shares || (trial + 1) % (100 * size) > 0) return;
        for (const player of fleet)
          for (const [arm, counts] of Object.entries(player.drain()))
            for (const other of fleet) if (other !== player) other.record(arm, counts);
      }
      return playTraffic(fleet, { seed, chances, trials: 50_000, delayOf, afterEach }).rate;
    });
  const alone = rateOf(1);
  expect(rateOf(16, true)).toBeLessThan(1.6 * alone);
  expect(rateOf(16, false)).toBeGreaterThan(2 * alone);
});

test.each([undefined, "gittins", "thompson", "ucb1", "round-robin", { type: "ab-test", trials: 90 }])(
  "under %j, `allocate` splits a batch as `start` would, and changes nothing",
  (strategy) => {
    const close = { north: { successes: 30, failures: 70 }, south: { successes: 330, failures: 670 } };
    const player = createPlayer({ arms, records: close, strategy, seed: 1 });
    const before = player.save();
    const split = player.allocate(20_000);
    expect([player.save(), player.allocate(20_000), player.allocate(0)]).toEqual([before, split, {}]);
    expect(sum(Object.values(split))).toBe(20_000);
    const started = Array.from({ length: 20_000 }, () => player.start().arm);
    const slack = strategy === "thompson" ? 4.5 * Math.sqrt(20_000 / 2) : 2;
    for (const arm of arms) expectWithin(split[arm] ?? 0, started.filter((each) => each === arm).length, slack, arm);
  },
);

test("batches that are allocated and then recorded find the best arm, and try one that is added", () => {
  const { arms, chances } = network(1, 40, (random) => 0.01 + 0.02 * random());
  const [player, random] = [createPlayer({ arms, seed: 1 }), new Random(1)];
  function day() {
    const split = player.allocate(1e6);
    for (const [arm, trials] of Object.entries(split)) {
      const successes = binomial(random, trials, chances[arm]);
      player.record(arm, { successes, failures: trials - successes });
    }
    return Object.keys(split)[0];
  }
  expect(Array.from({ length: 5 }, day).at(-1)).toBe(greatest(arms, (arm) => chances[arm]));
  player.add("new");
  chances.new = 0.05;
  expect(Array.from({ length: 4 }, day).at(-1)).toBe("new");
});

test("a test needs its size or a horizon, and keeps its arm when others come and go", () => {
  expect(() => createPlayer({ arms, strategy: "ab-test" })).toThrow("needs `strategy.trials`, or a `horizon`");
  const player = createPlayer({ arms, strategy: "ab-test", horizon: 300, seed: 1 });
  const world = { seed: 1, trials: 100, chanceOf: (arm) => Number(arm === "east"), delayOf: () => 0 };
  expect(playTraffic(player, world).uses).toEqual({ north: 10, south: 10, east: 80 });
  player.retire("north");
  expect(playTraffic(player, world).uses).toEqual({ east: 100 });
  player.retire("east");
  expect(playTraffic(player, world).uses).toEqual({ south: 100 });
});
