// A batch at a time, the arm that is picked at the end, and new arms beside a file's.
import { sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { LedgerPlayer, newLedger } from "../../src/engine/game/ledger/ledger-player";
import { startGame } from "../../src/engine/game/simulator";
import { bestArmRateOf, worldOf } from "../../src/engine/game/world";
import { betaLogit } from "../../src/engine/random/beta";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { replicateWork } from "../../src/engine/rows/work";
import { gittinsChooser } from "../../src/engine/rules/gittins/chooser";
import { chancesOfBest } from "../../src/engine/rules/ranking/chances-of-best";
import { Replicates } from "../../src/engine/simulation/replicates";
import { checkSpec, readOrThrow } from "../../src/library/specs";
import { beta, expectMean, expectSameLaw, expectWithin, stepwise } from "./support.mjs";

const file = { type: "data", file: "back-ends.csv", columns: { trials: "requests", failures: "errors" } };
const specOf = (strategy, keys) => ({
  experiments: [{ prior: "uniform", horizon: 100, strategies: [strategy], ...keys }],
});
const jobOf = (strategy, keys) =>
  readOrThrow(specOf(strategy, keys), { directory: "examples" }).experiments[0].cases[0].job;
const planFor = (job) => planOf(job, tuneOrThrow(job));

function run(strategy, keys, count) {
  const job = jobOf(strategy, keys);
  const { mean, records } = new Replicates(worldOf(job), planFor(job)).tally(new Random(1), count);
  return { mean, ...Object.fromEntries(Object.entries(records).map(([name, { sum, count }]) => [name, sum / count])) };
}

test("the work of a short game in batches counts the records of a warm start, as a pilot scales by it", () => {
  const job = { ...jobOf("gittins", { prior: file, arms: "data", batch: 100 }), newArms: 1e5 };
  expect(replicateWork({ ...job, warmStart: true })).toBeGreaterThan(100 * replicateWork(job));
});

test("a review that changes no index scores no arm again", () => {
  const past = Array.from({ length: 100 }, (_, arm) => ({ successes: 1, failures: 1 + arm }));
  const timesScored = (levelAt) => {
    let count = 0;
    const chooser = gittinsChooser({
      review: (time) => ({ fresh: 1, until: time + 100, level: levelAt(time) }),
      index: (_, successes, failures) => ((count += failures === 100), failures),
      failureChance: () => 0,
    });
    new LedgerPlayer(chooser, past.length, new Random(1), newLedger(past, false, false), true).startMany(1000);
    return count;
  };
  expect(timesScored(() => 0)).toBe(1);
  expect(timesScored((time) => Math.floor(time / 500))).toBe(2);
});

describe("the chance of being best", () => {
  test("is exact where it is known", () => {
    // The highest of several beta(a, 1) falls to each in proportion to its a.
    for (const scale of [0.001, 1, 1e6]) {
      const groups = [1, 2, 3].map((a, arms) => ({ a: a * scale, b: 1, arms: arms + 1 }));
      chancesOfBest(groups.map(({ arms, ...shapes }) => ({ arms, parts: [{ weight: 1, ...shapes }] }))).chances.forEach(
        (chance, i) => expectWithin(chance, (i + 1) ** 2 / 14, 1e-3),
      );
    }
  });

  test.each([
    [
      [4, 196],
      [304, 9896],
      [5, 223],
      [135, 5265],
      [2.9e7, 9.71e8],
    ],
    [
      [0.5, 0.5],
      [0.5, 3.5],
      [40.5, 0.5],
      [900.5, 3.5],
    ],
    [
      [0.002, 0.01],
      [1.002, 0.01],
      [0.002, 2.01],
      [3, 3],
    ],
    [
      [1e9, 1e9],
      [1.00004e9, 1e9],
      [2, 3],
    ],
  ])("agrees with draws: case %#", (...shapes) => {
    const [random, wins, count] = [new Random(1), shapes.map(() => 0), 200_000];
    for (let i = 0; i < count; i++) {
      const draws = shapes.map(([a, b]) => betaLogit(random, a, b));
      wins[draws.indexOf(Math.max(...draws))]++;
    }
    const { chances } = chancesOfBest(shapes.map(([a, b]) => ({ arms: 1, parts: [{ weight: 1, a, b }] })));
    chances.forEach((chance, i) =>
      expectWithin(chance * count, wins[i], 4.5 * Math.sqrt(count * chance * (1 - chance)) + 1),
    );
  });
});

describe.each(["gittins", "empirical-gittins", "thompson", "round-robin", "ab-test", "successive-halving"])(
  "%s",
  (type) => {
    test.each([
      { arms: 5, prior: beta(2, 8), batch: 150, horizon: 700 },
      { batch: 64, delay: 100, horizon: 400 },
      { prior: file, arms: "data", warmStart: true, newArms: 3, batch: 200, horizon: 600 },
    ])("a batch at a time fails as trial by trial: case %#", (keys) => {
      const job = jobOf(type, keys);
      const [world, plan, random] = [worldOf(job), planFor(job), new Random(2)];
      const { simulate } = new Replicates(world, plan);
      const stepped = () => startGame(world, (tools) => stepwise(plan.player(tools)), random).play(job.horizon);
      expectSameLaw(
        Array.from({ length: 1000 }, () => simulate(random)),
        Array.from({ length: 500 }, stepped),
      );
    });

    test("takes a horizon of 10¹⁰ in batches, and comes near the best arm if it learns", () => {
      const keys = { prior: { type: "discrete", values: [0.02, 0.03] }, arms: 20, batch: 1e9, horizon: 1e10 };
      const { mean } = run({ type, assumedPrior: beta(2, 80) }, keys, 2);
      expect(mean).toBeGreaterThan(0.97 - 1e-5);
      expect(mean).toBeLessThan(type === "round-robin" ? 0.98 : 0.972);
    });
  },
);

test.each(["gittins", "empirical-gittins"])("%s fills a batch with the very trials that it would start", (type) => {
  const past = Array.from({ length: 12 }, (_, arm) => ({ successes: 20 + 3 * arm, failures: 400 + 55 * arm }));
  const plan = planFor(jobOf(type, { prior: beta(2, 30), arms: 12, batch: 5000, horizon: 8000 }));
  const [atOnce, inSteps] = [1, 2].map(() => plan.player({ random: new Random(1), past }));
  const counts = past.map(() => 0);
  for (let trial = 0; trial < 5000; trial++) counts[inSteps.choose()]++;
  expect(counts.filter(Boolean).length).toBeGreaterThan(3);
  expect(atOnce.startMany(5000)).toEqual(counts);
});

test("a horizon past 10⁷ is refused where batches cannot help, as are more trials in flight than a ledger keeps", () => {
  const problemOf = (strategy, keys) => checkSpec(specOf(strategy, { replicates: 1, ...keys }))[0]?.message;
  const long = { arms: 5, horizon: 1e8, batch: 1e6 };
  expect(problemOf("thompson", long)).toBeUndefined();
  for (const strategy of ["ucb1", "m-run", { type: "gittins", adapt: true }])
    expect(problemOf(strategy, long)).toMatch(/trial by trial/);
  expect(problemOf("gittins", { ...long, batch: 1 })).toMatch(/trial by trial/);
  expect(problemOf("gittins", { horizon: 1e7, delay: 1e7 })).toMatch(/at most 1,000,000 trials in flight/);
  expect(problemOf("gittins", { horizon: 1e7, delay: 1e7, arms: 500 })).toBeUndefined();
});

describe("the pick", () => {
  test("of two uniform arms that are pulled once each is the best two times in three", () => {
    const count = 100_000;
    const { simpleRegret, pickedBest } = run("round-robin", { arms: 2, horizon: 2, pick: true }, count);
    expectWithin(simpleRegret, 1 / 12, (4.5 * 0.16) / Math.sqrt(count));
    expectWithin(pickedBest, 2 / 3, (4.5 * 0.48) / Math.sqrt(count));
    expectWithin(
      run({ type: "ab-test", trials: 2 }, { arms: 2 }, count).mean,
      0.41833,
      (4.5 * 0.28) / Math.sqrt(count),
    );
  });

  test.each(["k-failure", "gittins", "round-robin"])("after one trial of %s is the arm that was tried", (type) => {
    const count = 20_000;
    const [endless, pool] = [{}, { arms: 4, delay: 3 }].map((keys) =>
      run(type, { horizon: 1, pick: true, ...keys }, count),
    );
    const error = (4.5 * 0.45) / Math.sqrt(count);
    expect(endless.pickedBest).toBeUndefined();
    expectWithin(endless.simpleRegret, 1 / 2, error);
    expectWithin(pool.simpleRegret, 1 / 2 - 1 / 5, error);
    expectWithin(pool.pickedBest, 1 / 4, error);
  });

  test("counts the records of a warm start, and improves with traffic", () => {
    const picked = [1, 1000, 100_000].map(
      (horizon) =>
        run("successive-halving", { prior: file, arms: "data", warmStart: true, pick: true, batch: 100, horizon }, 300)
          .pickedBest,
    );
    expect(picked[0]).toBeGreaterThan(0.3);
    expect(picked[1]).toBeGreaterThan(picked[0]);
    expect(picked[2]).toBeGreaterThan(0.9);
  });
});

test.each([
  [file, true],
  [file, false],
  [{ ...file, fit: "empirical" }, false],
])("new arms come from the prior, and count towards the best arm: case %#", (prior, warmStart) => {
  const world = worldOf(jobOf("gittins", { prior, arms: "data", newArms: 30, warmStart }));
  const random = new Random(1);
  const pools = Array.from({ length: 4000 }, () => startGame(world, () => ({}), random).environment.firstChances(38));
  expectMean(
    pools.map((chances) => Math.min(...chances)),
    bestArmRateOf(world),
    1e-6,
  );
  expectWithin(sum(pools.flat()) / (38 * 4000), world.prior.posterior().failureChance(0, 0), 0.003);
});
