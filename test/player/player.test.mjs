import betainc from "@stdlib/math-base-special-betainc";
import { buildSync } from "esbuild";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { createPrior } from "../../src";
import { strategies, strategyOf } from "../../src/engine/strategies/catalogue";
import { createPlayer, restorePlayer } from "../../src/player";
import { failureChanceUnder, readPrior } from "../../src/player/prior";
import { beta, expectWithin } from "../engine/support.mjs";
import { namesOf, network, throughJson, types } from "./support.mjs";

const arms = ["north", "south", "east"];
const armsStarted = (player, count) => Array.from({ length: count }, () => player.start().arm);

test("it bundles small for a browser, and runs with nothing but the language", () => {
  const options = { bundle: true, minify: true, write: false, platform: "browser", globalName: "entry" };
  const [{ text }] = buildSync({ ...options, entryPoints: ["src/player/index.ts"] }).outputFiles;
  expect(gzipSync(text).length).toBeLessThan(25_000);
  const program = `const player = entry.createPlayer({ arms: ["only"] });
    player.finish(player.start().id, true);
    entry.restorePlayer(player.save()).standings()[0].successes`;
  expect(runInNewContext(text + program)).toBe(1);
});

test("by default it adapts, and learns the prior unless it is given one", () => {
  expect(createPlayer({ arms }).save().strategy).toEqual({ type: "empirical-gittins", adapt: true });
  expect(createPlayer({ arms, prior: beta(9, 1) }).save().strategy).toEqual({ type: "gittins", adapt: true });
});

test("it plays the strategies that take a warm start, with their keys and defaults", () => {
  const warm = strategies.filter(({ takes }) => takes?.({}).includes("warmStart"));
  expect([...types, "ab-test", "successive-halving"].sort()).toEqual(warm.map(({ type }) => type).sort());
  const { epsilon } = createPlayer({ arms, strategy: "epsilon-greedy" }).save().strategy;
  expect(epsilon).toBe(strategyOf("epsilon-greedy").keys.epsilon.default);
});

test("its priors have the engine's posteriors", () => {
  const discrete = { type: "discrete", values: [0, 0.4, 0.9, 1], weights: [1, 2, 3, 4] };
  const mixture = (...priors) => ({
    type: "mixture",
    components: priors.map((prior, i) => ({ weight: i + 1, prior })),
  });
  for (const prior of ["uniform", discrete, mixture(beta(0.5, 3), beta(60, 2)), mixture(discrete, "uniform")]) {
    const [chanceOf, { posteriorMean }] = [failureChanceUnder(readPrior("prior", prior)), createPrior(prior)];
    for (const s of [0, 1, 7, 300]) {
      for (const f of [0, 1, 20]) expectWithin(1 - chanceOf(s, f), posteriorMean(s, f), 1e-9);
    }
  }
});

test.each(types)("under %s, neither the order nor the spelling of names gives an edge", (strategy) => {
  const even = Object.fromEntries(arms.map((arm) => [arm, { successes: 3, failures: 1 }]));
  for (const records of [{}, even]) {
    const firsts = { north: 0, south: 0, east: 0 };
    for (let seed = 0; seed < 900; seed++) firsts[createPlayer({ arms, strategy, records, seed }).start().arm]++;
    for (const arm of arms) expectWithin(firsts[arm], 300, 4.5 * Math.sqrt(200));
    const [one, other] = [arms, arms.toReversed()].map((arms) => createPlayer({ arms, strategy, records, seed: 5 }));
    expect(armsStarted(one, 30)).toEqual(armsStarted(other, 30));
  }
});

test("players without a seed differ", () => {
  const [one, other] = [1, 2].map(() => createPlayer({ arms }).save().random);
  expect(one).not.toEqual(other);
});

const learners = types.filter((type) => type !== "round-robin");

test.each(learners)("%s starts from past records, however long or fractional", (strategy) => {
  for (const pulls of [1000.5, 1e15]) {
    const recordOf = (rate) => ({ successes: rate * pulls, failures: (1 - rate) * pulls });
    const records = { north: recordOf(0.5), south: recordOf(0.97), east: recordOf(0) };
    const started = armsStarted(createPlayer({ arms, strategy, records, seed: 1 }), 50);
    expect(started.filter((arm) => arm === "south").length).toBeGreaterThan(42);
  }
});

test.each(learners)("%s takes up a good arm that is added, and plays on past its horizon", (strategy) => {
  const links = network(3, 4, () => 0.4);
  const newcomer = links.arms[3];
  links.chances[newcomer] = 0.99;
  const player = createPlayer({ arms: links.arms.slice(0, 3), strategy, horizon: 200, seed: 1 });
  links.play(player, 300);
  player.add(newcomer);
  expect(links.play(player, 2000).busiest).toBe(newcomer);
  player.retire(newcomer);
  expect(links.play(player, 200).uses[newcomer]).toBe(0);
});

test("trials in flight spread over untried arms, and a subsample limits those", () => {
  const armsUsed = (strategy) => new Set(armsStarted(createPlayer({ arms: namesOf(30), strategy, seed: 1 }), 20)).size;
  expect(armsUsed(undefined)).toBe(20);
  expect(armsUsed({ type: "thompson", subsample: 4 })).toBe(4);
});

test("it fits a prior to very many arms that are all perfect or dead", () => {
  const many = namesOf(100_000);
  const recordOf = (place) => (place % 2 ? { successes: 1e6, failures: 0 } : { successes: 0, failures: 1e6 });
  const records = Object.fromEntries(many.map((arm, place) => [arm, recordOf(place)]));
  const player = restorePlayer(throughJson(createPlayer({ arms: many, records, seed: 1 }).save()));
  for (const arm of armsStarted(player, 20)) expect(records[arm].failures).toBe(0);
});

test("standings are posteriors under the given prior, the best first", () => {
  const records = { north: { successes: 300, failures: 9700 }, east: { successes: 0, failures: 20 } };
  const standings = createPlayer({ arms, records, prior: beta(4, 396) }).standings();
  expect(standings.map(({ arm }) => arm)).toEqual(["north", "south", "east"]);
  for (const { successes, failures, estimate, interval } of standings) {
    const [a, b] = [4 + successes, 396 + failures];
    expectWithin(estimate, a / (a + b), 1e-12);
    [0.025, 0.975].forEach((share, end) => expectWithin(betainc(interval[end], a, b), share, 1e-6));
  }
});

test("a standing's interval serves any prior and any record", () => {
  const intervalOf = (prior, successes, failures) =>
    createPlayer({ arms: ["only"], prior, records: { only: { successes, failures } } }).standings()[0].interval;
  expect(intervalOf({ type: "discrete", values: [0, 0.4, 0.9, 1] }, 2, 1)).toEqual([0.4, 0.9]);
  expect(intervalOf({ type: "discrete", values: [0, 1] }, 0, 0)).toEqual([0, 1]);
  const [low, high] = intervalOf("uniform", 3e12, 1e12);
  expectWithin((high - low) / (2 * 1.959964 * Math.sqrt((0.75 * 0.25) / 4e12)), 1, 1e-3);
  expectWithin(intervalOf("uniform", 0, 1e9)[1] * 1e9, -Math.log(0.025), 1e-4);
});

test("with no prior, a short record is drawn towards the others", () => {
  const records = Object.fromEntries(namesOf(30).map((arm, i) => [arm, { successes: 80 + 2 * i, failures: 9900 }]));
  records.lucky = { successes: 0, failures: 20 };
  const standings = createPlayer({ arms: [...Object.keys(records), "untried"], records }).standings();
  expect(standings[0].arm).toBe("link 29");
  for (const { estimate } of standings) expectWithin(estimate, 0.011, 0.004);
});

test("a wrong call gets a clear error, and changes nothing", () => {
  const player = createPlayer({ arms });
  const [done, cancelled, open] = [player.start(), player.start(), player.start()];
  player.finish(done.id, true);
  player.cancel(cancelled.id);
  const before = player.save();
  expect(() => player.finish(done.id, true)).toThrow(/id 1\. It has been finished or cancelled/);
  expect(() => player.cancel(cancelled.id)).toThrow(/finished or cancelled/);
  for (const id of [99, String(open.id), open, undefined])
    expect(() => player.finish(id, true)).toThrow(/start\(\) gave/);
  for (const outcome of [1, "true", undefined]) expect(() => player.finish(open.id, outcome)).toThrow(/true or false/);
  expect(() => player.add("north")).toThrow('There is already an arm "north".');
  expect(() => player.add(7)).toThrow("`arm` must be text, not 7.");
  expect(() => player.retire("west")).toThrow('There is no arm "west".');
  expect(() => player.start({ avoid: ["north"] })).toThrow('has no key "avoid"');
  expect(() => player.start({ exclude: "north" })).toThrow("`exclude` must be a list");
  expect(() => player.start({ among: ["west"] })).toThrow('There is no arm "west".');
  expect(() => player.start(["north"])).toThrow("`options` must be a plain object");
  expect(() => player.record("west", { successes: 1, failures: 1 })).toThrow('There is no arm "west".');
  expect(() => player.record("north", { successes: 1, failures: 1, trials: 2 })).toThrow('has no key "trials"');
  expect(() => player.record("north", { successes: 1, failures: -1 })).toThrow("`counts.failures` must be a number");
  expect(() => player.allocate(1.5)).toThrow("`count` must be a whole number");
  expect(() => createPlayer({ arms, strategy: "ucb1" }).allocate(1e9)).toThrow("from 0 to 10000000");
  expect(() => player.add("west", { weight: 2 })).toThrow('has no key "weight"');
  expect(() => player.finish(open.id, true, { latency: 3 })).toThrow("finish() was given an argument too many");
  for (const call of ["drain", "save", "standings"]) expect(() => player[call]("north")).toThrow("too many");
  expect(() => restorePlayer(before, { capacity: 1 })).toThrow('has no key "capacity"');
  expect(player.save()).toEqual(before);

  for (const arm of arms) player.retire(arm);
  expect(player.start).toThrow(/no arm to choose/);
  player.add("west");
  expect(player.start().arm).toBe("west");
});

test.each([
  [{ arms: 3 }, "`arms` must be a list, not 3."],
  [{ arms: ["a", "a"] }, 'The arm "a" is named twice.'],
  [{ links: [] }, 'has no key "links"'],
  [{ strategy: "m-run" }, 'use createPlayer from "manyarms"'],
  [{ strategy: "constructor" }, "has no strategy"],
  [{ strategy: { type: "ucb1", adapt: true } }, 'has no key "adapt"'],
  [{ strategy: { type: "thompson", subsample: "auto" } }, "`strategy.subsample` must be a whole number"],
  [{ prior: { type: "beta", a: 0, b: 1 } }, "`prior.a` must be a number from 0.001"],
  [{ prior: { type: "uniform", min: 0.5 } }, "cannot be rescaled"],
  [{ prior: { type: "data", file: "links.csv" } }, "uniform, beta, discrete or mixture"],
  [{ prior: { type: "mixture", components: [] } }, "a weight above 0"],
  [{ horizon: 0 }, "`horizon` must be a whole number of at least 1"],
  [{ records: { west: { successes: 1, failures: 1 } } }, "not one of `arms`"],
  [{ records: { east: { successes: 1 } } }, '`records["east"].failures` must be a number'],
  [{ capacity: 0 }, "`capacity` must be a whole number of at least 1"],
  [{ capacity: { west: 2 } }, "not one of `arms`"],
  [{ onChange: "log" }, "`onChange` must be a function"],
  [{ records: new Map() }, "`records` must be a plain object"],
])("the options %j are refused", (options, message) => {
  expect(() => createPlayer({ arms, ...options })).toThrow(message);
});
