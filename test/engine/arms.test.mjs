// The report on arms, against figures from 400,000 independent draws, closed forms and simulated truths.
import { mean, range, sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { assess, cellGrowth, standingsOf } from "../../src/engine/arms/assessment";
import { centralInterval } from "../../src/engine/arms/interval";
import { nextBatch } from "../../src/engine/arms/next-batch";
import { LedgerPlayer, newLedger } from "../../src/engine/game/ledger/ledger-player";
import { fitOf } from "../../src/engine/priors/fit/fitted-prior";
import { beta } from "../../src/engine/random/beta";
import { binomial } from "../../src/engine/random/binomial";
import { Random } from "../../src/engine/random/generator";
import { gittins } from "../../src/engine/rules/gittins/strategies";
import { chancesOfBest } from "../../src/engine/rules/ranking/chances-of-best";
import { expectWithin, readCsv } from "./support.mjs";

/** Each record is a name, successes and trials. */
function assessed(records, { fit = "mixture", batch } = {}) {
  const data = { type: "data", fit, rates: records.map(([, s, n]) => s / n), trials: records.map(([, , n]) => n) };
  return assess(
    data,
    records.map(([name]) => name),
    batch,
  );
}
const recordsIn = (file) =>
  readCsv(`test/engine/fixtures/data/${file}.csv`).map((line) =>
    Object.values(line).map((cell, i) => (i ? +cell : cell)),
  );
const ads = recordsIn("ads");

test.each([
  ["two-close", "B", 0.02275, [0.0199, 0.0258], 0.9, 0.00009],
  ["two-close", "A", 0.02013, [0.0175, 0.023], 0.1, 0.0027],
  ["ads", "birch", 0.0297, [0.0265, 0.0331], 0.67, 0.0033],
  ["ads", "fern", 0.0249, [0.021, 0.0293], 0.025, 0.0081],
  ["ads", "acorn", 0.0236, [0.0074, 0.0537], 0.195, 0.0094],
  ["ads", "cedar", 0.0197, [0.0036, 0.0444], 0.107, 0.0133],
])("%s gives %s the reference figures", (file, name, estimate, interval, chanceBest, expectedLoss) => {
  const arm = assessed(recordsIn(file)).arms.find(({ arm }) => arm === name);
  const width = interval[1] - interval[0];
  expectWithin(arm.estimate, estimate, width / 100);
  interval.forEach((end, i) => expectWithin(arm.interval[i], end, width / 80));
  expectWithin(arm.chanceBest, chanceBest, 0.005);
  expectWithin(arm.expectedLoss, expectedLoss, Math.min(1e-4, expectedLoss / 15));
});

test("the highest estimate is first, and neither the order of the lines nor `empirical` changes a figure", () => {
  const { arms } = assessed(ads);
  expect(arms.map(({ arm }) => arm).slice(0, 3)).toEqual(["birch", "fern", "acorn"]);
  expectWithin(
    sum(arms, (arm) => arm.chanceBest),
    1,
    1e-12,
  );
  expect(assessed(ads.toReversed()).arms).toEqual(arms);
  expect(assessed(ads, { fit: "empirical" }).arms).toEqual(arms);
});

describe("where no prior can be fitted", () => {
  test("one arm has the posterior of a uniform prior", () => {
    const { arms, isFitted } = assessed([["only", 0, 8]], { batch: 50 });
    expect(isFitted).toBe(false);
    expect(arms[0]).toMatchObject({ estimate: expect.closeTo(0.1, 12), chanceBest: 1, expectedLoss: 0, next: 50 });
    [0.975, 0.025].forEach((above, i) => expectWithin(arms[0].interval[i], 1 - above ** (1 / 9), 2e-4));
  });

  test("arms with no successes have the closed forms", () => {
    // They are beta(1, 10) and beta(1, 30), whose least is beta(1, 40).
    const [short, long] = assessed([
      ["long", 0, 29],
      ["short", 0, 9],
    ]).arms;
    expectWithin(short.chanceBest, 3 / 4, 2e-3);
    expectWithin(short.expectedLoss, 1 / 31 - 1 / 41, 1e-4);
    expectWithin(long.expectedLoss, 1 / 11 - 1 / 41, 1e-4);
  });

  test("100,000 arms with one record share the chance, and the best of them is as the order statistics say", () => {
    const { arms } = assessed(range(1e5).map((i) => [`${i}`, 0, 1]));
    expectWithin(arms.at(-1).chanceBest, 1e-5, 1e-15);
    // The least of K draws from beta(2, 1) has the mean √(π/4K).
    expectWithin(arms[0].expectedLoss, 2 / 3 - Math.sqrt(Math.PI / 4e5), 1e-3);
  });
});

test.each([
  [
    "a narrow part far above the rest",
    [
      [
        [0.9, 2, 50],
        [0.1, 9000, 1000],
      ],
      [
        [0.7, 3, 40],
        [0.3, 8950, 1050],
      ],
      [[1, 30, 300]],
    ],
  ],
  [
    "parts that overlap",
    [
      [
        [0.5, 0.3, 5],
        [0.5, 20, 60],
      ],
      [[1, 250, 750]],
      [
        [0.2, 1, 1],
        [0.8, 10, 90],
      ],
    ],
  ],
  ["sixty close arms", range(60).map((i) => [[1, 100 + i / 2, 900]])],
])("the quadrature agrees with draws for %s", (_, arms) => {
  const groups = arms.map((parts) => ({ arms: 1, parts: parts.map(([weight, a, b]) => ({ weight, a, b })) }));
  const [random, count] = [new Random(1), 40_000];
  const drawn = range(count).map(() =>
    groups.map(({ parts }) => {
      const { a, b } = random.happens(parts[0].weight) ? parts[0] : parts[1];
      return beta(random, a, b);
    }),
  );
  const bests = drawn.map((chances) => Math.max(...chances));
  const expectMean = (found, values) => {
    const centre = mean(values);
    expectWithin(found, centre, 4 * Math.sqrt((mean(values, (x) => (x - centre) ** 2) + 1e-9) / count));
  };
  const { chances, meanOfBest } = chancesOfBest(groups, cellGrowth);
  expectMean(meanOfBest, bests);
  for (const arm of [-1, -2, -3])
    expectMean(
      chances.at(arm),
      drawn.map((each, i) => Number(each.at(arm) === bests[i])),
    );
  const [low, high] = centralInterval(groups[0].parts);
  expectMean(
    0.025,
    drawn.map(([chance]) => Number(chance < low)),
  );
  expectMean(
    0.025,
    drawn.map(([chance]) => Number(chance > high)),
  );
});

describe("the next batch", () => {
  test.each([1, 7, 1000, 1e6, 1e10])("of %i is given out whole", (batch) => {
    const trials = assessed(ads, { batch }).arms.map(({ next }) => next);
    expect(trials.filter((count) => !Number.isInteger(count) || count < 0)).toEqual([]);
    expect(sum(trials)).toBe(batch);
  });

  test("is what gittins gives when it weighs every arm", () => {
    const random = new Random(1);
    const records = range(200).map((arm) => {
      const trials = 20 * 4 ** (arm % 6);
      const successes = binomial(random, trials, beta(random, 4, 196));
      return { successes, failures: trials - successes };
    });
    const prior = { failureChance: (successes, failures) => (196 + failures) / (200 + successes + failures) };
    const ledger = {
      ...newLedger(records, false, false),
      time: sum(records, (each) => each.successes + each.failures),
    };
    const player = new LedgerPlayer(gittins.chooser({}, { prior, horizon: Infinity }), 200, random, ledger, true);
    const expected = player.startMany(50_000);
    expect(expected.filter(Boolean).length).toBeGreaterThan(3);
    expect(nextBatch(records, [{ weight: 1, a: 4, b: 196 }], 50_000)).toEqual(expected);
  });

  test("is split under the report's own prior, and not the fit, by which this leader would get nothing", () => {
    const { arms } = assessed(
      [
        ["x", 1, 1e9],
        ["y", 9, 1e9],
        ["untested", 0, 5],
      ],
      { batch: 100 },
    );
    expect(arms[0]).toMatchObject({ arm: "untested", next: 100 });
  });

  test("tries the little-known arms first, and none that is surely worse", () => {
    const next = (batch) => Object.fromEntries(assessed(ads, { batch }).arms.map(({ arm, next }) => [arm, next]));
    expect(next(100)).toMatchObject({ birch: 0, acorn: expect.toSatisfy((trials) => trials > 50) });
    expect(next(1e5)).toMatchObject({ birch: expect.toSatisfy((trials) => trials > 9e4), elm: 0, gorse: 0, heath: 0 });
  });
});

// Each file has a prior of its own, which is not the one that the report expects.
test.each([
  [2, 400],
  [5, 200],
  [40, 60],
])("on %i arms, intervals cover and chances come true", (size, files) => {
  const random = new Random(size);
  const between = (low, high) => low * (high / low) ** random.uniform();
  const all = range(files).flatMap(() => {
    const [centre, a] = [between(0.02, 0.5), between(2, 50)];
    const truths = range(size).map(() => beta(random, a, a / centre - a));
    const records = truths.map((truth) => {
      const trials = Math.round(between(2, 1000) / centre);
      const successes = binomial(random, trials, truth);
      return { successes, failures: trials - successes, trials, arms: 1 };
    });
    const best = Math.max(...truths);
    const [rates, trials] = [records.map((each) => each.successes / each.trials), records.map((each) => each.trials)];
    // The report takes more priors than these, which would make the test slow.
    const priors = fitOf({ type: "data", fit: "mixture", rates, trials }).posterior.spread(random, 30);
    return standingsOf(records, priors).map((arm, i) => ({ ...arm, truth: truths[i], isBest: truths[i] === best }));
  });
  const expectCount = (arms, happened, chanceOf) => {
    const variance = sum(arms, (arm) => chanceOf(arm) * (1 - chanceOf(arm)));
    expectWithin(arms.filter(happened).length, sum(arms, chanceOf), 3 * Math.sqrt(variance));
  };
  expectCount(
    all,
    ({ interval: [low, high], truth }) => low <= truth && truth <= high,
    () => 0.95,
  );
  for (const [low, high] of [
    [0, 0.2],
    [0.2, 0.55],
    [0.55, 0.85],
    [0.85, 1],
  ]) {
    const given = all.filter(({ chanceBest }) => chanceBest > low && chanceBest <= high);
    expect(given.length).toBeGreaterThan(2);
    expectCount(
      given,
      (arm) => arm.isBest,
      (arm) => arm.chanceBest,
    );
  }
});
