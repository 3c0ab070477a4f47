// The engine's players under late outcomes, a warm start and an unknown horizon.
import gammaln from "@stdlib/math-base-special-gammaln";
import { expect, test } from "vitest";
import { worldOf } from "../../src/engine/game/world";
import { logBeta } from "../../src/engine/numerics/log-beta";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { Replicates } from "../../src/engine/simulation/replicates";
import { strategies } from "../../src/engine/strategies/catalogue";
import { jobOf } from "../../src/library/question";
import { createPlayer } from "../../src/player";
import { network, playTraffic } from "../player/support.mjs";
import { judgeRandom } from "./judge.mjs";
import { expectSameLaw, momentsOf, uniform } from "./support.mjs";

const required = { "beta-rate": { rate: 0.15 }, threshold: { successes: "5 * f" } };
const taking = (condition) => strategies.filter(({ takes }) => takes?.({}).includes(condition)).map(({ type }) => type);
const jobFor = (strategy, horizon, arms, conditions) => ({
  ...jobOf(
    {
      prior: uniform,
      horizon,
      strategy: typeof strategy === "string" ? { type: strategy, ...required[strategy] } : strategy,
    },
    { arms },
  ),
  ...conditions,
});
const planFor = (job) => planOf(job, tuneOrThrow(job));
const toolsFor = (seed, past) => ({ random: new Random(seed), record() {}, past });

function failuresOf(job, replicates, plan = planFor(job)) {
  const [next, random] = [new Replicates(worldOf(job), plan).simulate, new Random(1)];
  return Array.from({ length: replicates }, () => next(random));
}

test.each(taking("late"))("%s takes outcomes in any order, and asks only for arms that there are", (type) => {
  for (const [seed, arms] of [undefined, 4, 15].entries()) {
    const player = planFor(jobFor(type, 300, arms, { delay: 1, failureDelay: 2 })).player(toolsFor(seed));
    const [random, chances, inFlight] = [judgeRandom(seed), [], []];
    for (let id = 1; id <= 300; id++) {
      const arm = player.choose();
      expect(arm).toBeGreaterThanOrEqual(0);
      expect(arm).toBeLessThan(Math.min(chances.length + 1, arms ?? Infinity));
      chances[arm] ??= random();
      inFlight.push([arm, id]);
      while (random() * 12 < inFlight.length) {
        const [[ended, id]] = inFlight.splice(Math.floor(random() * inFlight.length), 1);
        player.observe(ended, random() < chances[ended], id);
      }
    }
  }
});

test.each(taking("late"))("when no outcome is in fact late, %s fails as in the papers' game", (type) => {
  const job = jobFor(type, 120, 8);
  expectSameLaw(failuresOf(job, 1500, planFor({ ...job, delay: 1 })), failuresOf(job, 1500));
});

test("a rule for one arm at a time stays until its failure is known, and never hears of the arm's later trials", () => {
  const player = planFor(jobFor("k-failure", 100, undefined, { delay: 2 })).player(toolsFor(1));
  expect([player.choose(), player.choose(), player.choose()]).toEqual([0, 0, 0]);
  player.observe(0, false);
  expect(player.choose()).toBe(1);
  player.observe(0, false);
  expect(player.choose()).toBe(1);
});

test.each(taking("warmStart").filter((type) => !["round-robin", "ab-test", "successive-halving"].includes(type)))(
  "%s knows every arm with a past",
  (type) => {
    const past = Array.from({ length: 20 }, (_, arm) => ({ successes: arm === 17 ? 900.5 : 100, failures: 200 }));
    const plan = planFor(jobFor(type, 50, 20));
    const player = plan.player(toolsFor(1, past));
    let onBest = 0;
    for (let trial = 0; trial < 50; trial++) {
      const arm = player.choose();
      player.observe(arm, arm === 17);
      onBest += Number(arm === 17);
    }
    expect(onBest).toBeGreaterThan(40);
  },
);

test.each(["gittins", "empirical-gittins"])("%s loses little to an unknown horizon, or to a delay of 20", (type) => {
  const upperEnd = (conditions) => {
    const { mean, standardError } = momentsOf(failuresOf(jobFor(type, 1000, undefined, conditions), 2500));
    return mean + 2 * standardError;
  };
  // With both known at once, the least there can be is 48.6.
  expect(upperEnd({ assumedHorizon: "unknown" })).toBeLessThan(65);
  expect(upperEnd({ delay: 20 })).toBeLessThan(72);
});

test.each(["empirical-gittins", "gittins", "thompson", "kl-ucb"])(
  "the named %s is the one that is simulated",
  (type) => {
    const strategy = type.endsWith("gittins") ? { type } : { type, subsample: 6 };
    const named = Array.from({ length: 1000 }, (_, seed) => {
      const links = network(seed, 10);
      return links.play(createPlayer({ arms: links.arms, strategy, horizon: 150, seed }), 150, 8).failures;
    });
    expectSameLaw(named, failuresOf(jobFor(strategy, 150, 10, { delay: 7 }), 1000));
  },
);

test.each([
  [2, 40],
  [40, 0],
])(
  "with successes told after %i trials and failures after %i, a spec's figure is the live player's",
  (delay, failureDelay) => {
    const live = Array.from({ length: 1000 }, (_, seed) => {
      const { arms, chances } = network(seed, 10);
      const player = createPlayer({ arms, horizon: 300, seed });
      return playTraffic(player, {
        chances,
        seed,
        trials: 300,
        delayOf: (success) => (success ? delay : failureDelay),
      });
    });
    const job = jobFor({ type: "empirical-gittins", adapt: true }, 300, 10, { delay, failureDelay });
    expectSameLaw(
      live.map(({ failures }) => failures),
      failuresOf(job, 1000),
    );
  },
);

test("a rule that counts runs is not fooled by successes that overtake a failure", () => {
  const player = planFor(jobFor({ type: "non-recalling-m-run", m: 2 }, 100, undefined, { failureDelay: 5 })).player(
    toolsFor(1),
  );
  expect([player.choose(), player.choose(), player.choose()]).toEqual([0, 0, 0]);
  player.observe(0, true, 2);
  player.observe(0, true, 3);
  player.observe(0, false, 1);
  expect(player.choose()).toBe(1);
});

test.each(["gittins", "empirical-gittins", "thompson"])("where arms break, %s fails less with `adapt`", (type) => {
  const [without, adapted] = [false, true].map((adapt) =>
    momentsOf(failuresOf(jobFor({ type, adapt }, 5000, 10, { delay: 7, breakRate: 0.001 }), 100)),
  );
  expect(without.mean - adapted.mean).toBeGreaterThan(3 * Math.hypot(without.standardError, adapted.standardError));
});

test("a generator goes on from wherever it was saved", () => {
  const random = new Random(7);
  for (let draws = 0; draws < 1100; draws++) expect(Random.restored(random.save()).word()).toBe(random.word());
});

test("logBeta agrees with ln Γ", () => {
  const shapes = [0.001, 0.5, 1, 3.7, 9.99, 10, 250];
  for (const a of shapes) {
    for (const b of shapes) expect(logBeta(a, b)).toBeCloseTo(gammaln(a) + gammaln(b) - gammaln(a + b), 10);
  }
  expect(logBeta(1e15, 1)).toBeCloseTo(-Math.log(1e15), 10);
});
