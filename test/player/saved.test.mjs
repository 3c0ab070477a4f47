import fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rankingRuleOf } from "../../src/engine/rules/catalogue";
import { createPlayer, restorePlayer } from "../../src/player";
import { judgeRandom } from "../engine/judge.mjs";
import { namesOf, network, playTraffic, throughJson, types } from "./support.mjs";

const beta = (a, b) => ({ type: "beta", a, b });
const priors = [
  undefined,
  beta(8, 0.5),
  { type: "discrete", values: [0, 0.5, 1] },
  { type: "mixture", components: [beta(1, 3), beta(30, 1)].map((prior) => ({ weight: 1, prior })) },
];

/** All that a player says in a random life, in which `between` may replace it after each step. */
function life(options, between) {
  const random = judgeRandom(options.seed);
  const takeAny = (list) => list.splice(Math.floor(random() * list.length), 1)[0];
  const [arms, retired, inFlight, said, chances] = [[...options.arms], ["spare", "__proto__"], [], [], new Map()];
  const totals = new Map(Object.entries(throughJson(options.records)));
  let player = createPlayer(options);
  for (let step = 0; step < 1500; step++) {
    const dice = random();
    if (dice < 0.01 && retired.length > 0) {
      player.add(arms[arms.push(takeAny(retired)) - 1]);
    } else if (dice < 0.018 && arms.length > 1) {
      const arm = takeAny(arms);
      player.retire(retired[retired.push(arm) - 1]);
      totals.delete(arm);
      for (const trial of inFlight) trial.isVoid ||= trial.arm === arm;
    } else if (dice < 0.025) {
      const arm = arms[Math.floor(random() * arms.length)];
      const { successes, failures } = totals.get(arm) ?? { successes: 0, failures: 0 };
      player.record(arm, { successes: 3, failures: 20 });
      totals.set(arm, { successes: successes + 3, failures: failures + 20 });
      said.push(player.drain());
    } else if (random() * 12 > inFlight.length) {
      const exclude = dice < 0.3 ? arms.filter(() => random() < 0.5) : [];
      const trial = player.start({ exclude });
      const isFull = (arm) => inFlight.filter((each) => each.arm === arm && !each.isVoid).length >= options.capacity;
      const allowed = arms.filter((arm) => !exclude.includes(arm) && !isFull(arm));
      if (trial ? !allowed.includes(trial.arm) : allowed.length > 0)
        expect.fail(`${trial?.arm} is not one of ${allowed}`);
      if (!trial) continue;
      inFlight.push({ ...trial });
      said.push(trial);
    } else if (dice > 0.95) {
      player.cancel(takeAny(inFlight).id);
    } else {
      const { id, arm, isVoid } = takeAny(inFlight);
      if (!chances.has(arm) || random() < 0.01) chances.set(arm, [0, 0.5, 1][Math.floor(3 * random())]);
      const success = random() < chances.get(arm);
      player.finish(id, success);
      if (!isVoid && !totals.has(arm)) totals.set(arm, { successes: 0, failures: 0 });
      if (!isVoid) totals.get(arm)[success ? "successes" : "failures"]++;
    }
    player = between(player, step);
  }
  const standings = player.standings();
  expect(standings.map(({ arm }) => arm).sort()).toEqual(arms.sort());
  for (const standing of standings) {
    const { arm } = standing;
    const awaited = inFlight.filter((trial) => trial.arm === arm && !trial.isVoid).length;
    expect(standing).toMatchObject({ successes: 0, failures: 0, ...totals.get(arm), inFlight: awaited });
  }
  return { said, saved: player.save() };
}

test.each([...types, "ab-test", "successive-halving"])(
  "%s goes on exactly from its saved state, as trials end and arms come and go",
  (type) => {
    const takes = (key, values) => (key in rankingRuleOf(type).keys ? { [key]: fc.constantFrom(...values) } : {});
    const options = fc.record({
      arms: fc.integer({ min: 1, max: 20 }).map(namesOf),
      strategy: fc.record({
        type: fc.constant(type),
        ...takes("adapt", [true, true, false]),
        ...takes("trials", [40, 500]),
        ...takes("subsample", [undefined, 3]),
      }),
      prior: fc.constantFrom(...priors),
      horizon: fc.constantFrom(undefined, 300),
      records: fc.constantFrom({}, { "link 0": { successes: 40.5, failures: 0.25 } }),
      capacity: fc.constantFrom(undefined, 3),
      seed: fc.nat(),
    });
    const restored = (player, step) => (step % 7 > 0 ? player : restorePlayer(throughJson(player.save())));
    fc.assert(
      fc.property(options, (options) => {
        expect(life(options, restored)).toEqual(life(options, (player) => player));
      }),
      { seed: 1, numRuns: 12 },
    );
  },
);

test("a saved state shares nothing with either player", () => {
  const links = network(1, 5);
  const player = createPlayer({ arms: links.arms });
  const saved = player.save();
  const copy = throughJson(saved);
  links.play(player, 100, 1);
  links.play(restorePlayer(saved), 100, 1);
  expect(saved).toEqual(copy);
});

test("the state does not grow with the trials, even if none is ever finished", () => {
  const links = network(1, 30);
  const player = createPlayer({ arms: links.arms, seed: 1, maxInFlight: 10_000 });
  links.play(player, 100_000);
  expect(JSON.stringify(player.save()).length).toBeLessThan(2500);

  const ids = Array.from({ length: 50_000 }, () => player.start().id);
  const { length } = player.save().inFlight;
  expect(length).toBeLessThanOrEqual(10_000);
  expect(player.standings().reduce((sum, { inFlight }) => sum + inFlight, 0)).toBe(length);
  expect(() => player.finish(ids[0], true)).toThrow(/maxInFlight/);
  for (const id of ids.slice(-9000)) player.finish(id, true);
});

// This file stands for what users have saved. Never write it anew.
const fixtures = JSON.parse(readFileSync("test/player/fixtures/format-1.json", "utf8"));

test.each(fixtures.map((saved) => [saved.strategy.type, saved]))(
  "%s opens from format 1 and plays on",
  (type, saved) => {
    const player = restorePlayer(saved);
    const place = saved.tried.indexOf("link 0");
    expect(player.standings().find(({ arm }) => arm === "link 0")).toMatchObject({
      successes: saved.totals.successes[place],
      failures: saved.totals.failures[place],
    });
    for (const { arm, sinceChange } of player.standings().filter(({ arm }) => saved.tried.includes(arm))) {
      const { successes, failures } = saved.sinceChange;
      const place = saved.tried.indexOf(arm);
      expect(sinceChange).toEqual({ successes: successes[place], failures: failures[place] });
    }
    expect(saved.inFlight.length).toBeGreaterThan(0);
    for (const [id] of saved.inFlight) player.finish(id, true);
    const links = network(1, 6, () => 0.2);
    links.chances["link 0"] = 0.95;
    const { uses } = links.play(player, 600);
    expect(uses["link 0"]).toBeGreaterThanOrEqual(type === "round-robin" ? 100 : 400);
  },
);

/** The path to every value within a value. */
const pathsIn = (value) =>
  Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);

function changed(saved, path, value) {
  const copy = throughJson(saved);
  path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value;
  return copy;
}

/** In today's format, with something in every part. */
function busyState() {
  const { arms, chances } = network(1, 3, () => 0.95);
  const player = createPlayer({ arms, capacity: { "link 1": 500 }, seed: 1 });
  const chanceOf = (arm, trial) => (trial < 500 ? chances[arm] : 0);
  playTraffic(player, { chanceOf, seed: 1, trials: 540, delayOf: (success) => (success ? 1 : 8) });
  player.add("new");
  player.add("gone");
  player.retire("gone");
  return player.save();
}

test("a state with any one value changed is refused as damaged, or still plays", () => {
  let refused = 0;
  for (const saved of [...fixtures, busyState()]) {
    for (const path of pathsIn(saved).filter(([key]) => key !== "format")) {
      for (const value of [undefined, null, -1, 0, 0.5, 1e15, 1e300, NaN, "x", [], {}]) {
        let player;
        try {
          player = restorePlayer(changed(saved, path, value));
        } catch (error) {
          expect(error.message).toMatch(/^The saved player is damaged\. (`|Th)/);
          refused++;
          continue;
        }
        for (let trial = 0; trial < 20; trial++) player.finish(player.start().id, trial % 3 > 0);
        restorePlayer(throughJson(player.save()));
      }
    }
  }
  expect(refused).toBeGreaterThan(1000);
});

test("a player that has made a trillion trials plays on", () => {
  const saved = createPlayer({ arms: ["only"] }).save();
  saved.trials = saved.traffic.lastStarted = 1e12;
  expect(restorePlayer(saved).start()).toEqual({ id: 1e12 + 1, arm: "only" });
});

test("errors say what is wrong with a state", () => {
  const [saved] = fixtures;
  const open = (path, value) => () => restorePlayer(changed(saved, path, value));
  expect(open(["totals", "failures", 1], -3)).toThrow("`totals.failures[1]` must be a number of at least 0, not -3.");
  expect(open(["tried", 0], saved.tried[1])).toThrow(/is named twice/);
  expect(open(["inFlight", 1], saved.inFlight[0])).toThrow(/inFlight\[1\]\[0\]/);
  expect(open(["random"], [0, 0, 0, 0, 0])).toThrow(/four zeros/);
  expect(open(["format"], 3)).toThrow(/later release/);
  expect(() => restorePlayer(JSON.stringify(saved))).toThrow(/JSON\.parse/);
  for (const nothing of [undefined, null, {}, []]) expect(() => restorePlayer(nothing)).toThrow(/damaged/);
});
