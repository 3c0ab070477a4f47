import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { worldOf } from "../../src/engine/game/world";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { Replicates } from "../../src/engine/simulation/replicates";
import { summarise } from "../../src/engine/simulation/summary";
import { emptyTally, merge, tallyOf } from "../../src/engine/simulation/tally";
import { differenceInterval } from "../../src/figures/difference";
import { jobOf } from "../../src/library/question";
import { judgeRandom, judgeReplicates } from "./judge.mjs";
import { beta, expectWithin, forAll, momentsOf, uniform } from "./support.mjs";

const levels = [0.05, 0.25, 0.5, 0.75, 0.95, 0.99];

function replicatesOf({ arms, ...question }, armSeed) {
  const job = jobOf(question, { arms });
  return new Replicates(worldOf(job), planOf(job, tuneOrThrow(job)), armSeed);
}

describe("quantiles", () => {
  function inBlocks(failures, size, horizon) {
    let tally = emptyTally();
    for (let i = 0; i < failures.length; i += size)
      tally = merge(tally, tallyOf(Float64Array.from(failures.slice(i, i + size)), horizon));
    return tally;
  }
  function bySorting(failures) {
    const sorted = failures.toSorted((x, y) => x - y);
    return levels.map((level) => sorted.find((_, i) => 100 * (i + 1) >= Math.round(100 * level) * sorted.length));
  }

  test("are right to the trial at a short horizon, however the replicates are cut", () => {
    const failures = fc.array(fc.integer({ min: 0, max: 4000 }), { minLength: 1, maxLength: 700, size: "max" });
    forAll({ failures, size: fc.integer({ min: 1, max: 700 }) }, 100, ({ failures, size }) => {
      const { quantiles } = summarise(inBlocks(failures, size, 4000));
      expect(Object.entries(quantiles)).toEqual(bySorting(failures).map((count, i) => [`${levels[i]}`, count / 4000]));
    });
  });

  test.each([
    ["a narrow spread", (u) => 5e9 + 1e5 * Math.log(u / (1 - u))],
    ["a long tail", (u) => 3e4 / u],
    ["two far clusters", (u) => (u < 0.6 ? 1e6 * u : 1e10 - 1e6 * u)],
  ])("of %s at a long horizon take bounded memory, and err by less than sampling does", (_, law) => {
    const random = judgeRandom(3);
    const failures = Array.from({ length: 60_000 }, () => Math.min(1e10, Math.round(law(random()))));
    const [tally, whole] = [7000, 60_000].map((size) => inBlocks(failures, size, 1e10));
    expect(tally.histogram).toEqual(whole.histogram);
    expect(tally.histogram.counts.length).toBeLessThanOrEqual(4096);
    for (const [level, rate] of Object.entries(summarise(tally).quantiles)) {
      const share = failures.filter((count) => count <= rate * 1e10).length / failures.length;
      expectWithin(share, Number(level), Math.sqrt((level * (1 - level)) / failures.length), level);
    }
  });
});

describe("arms used, and failures before and after committing", () => {
  const committing = [
    { type: "m-run", m: 6 },
    { type: "non-recalling-m-run", m: 5 },
    { type: "n-learning", N: 25 },
    { type: "two-target", m: 3, firstTarget: 2, secondTarget: 14 },
    { type: "two-target", m: 2, firstTarget: 4, secondTarget: 1 },
    { type: "empirical-non-recalling-m-run", k: 4, rule: "u_n" },
  ];
  const others = [
    { type: "k-failure", k: 1 },
    { type: "k-failure", k: 3 },
    { type: "beta-rate", rate: 0.2 },
    { type: "i-i" },
    { type: "round-robin" },
    { type: "greedy", subsample: 4 },
    { type: "ucb1", subsample: 4 },
    { type: "thompson", subsample: 5 },
  ];
  const worlds = [
    { prior: uniform, horizon: 16 },
    { prior: beta(2, 3), horizon: 200 },
    { prior: uniform, horizon: 150, arms: 7 },
  ];

  test.each([...committing, ...others])("of %j are the judge's", (strategy) => {
    const details = committing.includes(strategy) ? ["armsUsed", "searchFailures", "committedFailures"] : ["armsUsed"];
    for (const world of worlds) {
      const { records } = replicatesOf({ ...world, strategy }).tally(new Random(1), 4000);
      expect(Object.keys(records).filter((key) => /Used|Failures/.test(key))).toEqual(details);
      const judged = judgeReplicates({ ...world, strategy }, 2000);
      for (const key of details) {
        const { mean, variance } = momentsOf(judged.map((replicate) => replicate[key]));
        const tolerance = 4.5 * Math.sqrt(variance * (1 / 2000 + 1 / 4000)) + 4 / 2000;
        expectWithin(records[key].sum / records[key].count, mean, tolerance, `${key} in ${JSON.stringify(world)}`);
      }
    }
  });

  test.each(["m-run", "cbt", "i-i", "optimal-non-recalling"])("of %s are the same by its player", (strategy) => {
    const job = jobOf({ prior: beta(2, 20), horizon: 900, strategy });
    const plan = planOf(job, tuneOrThrow(job));
    const [fast, slow] = [plan, { ...plan, simulator: undefined }].map((each) =>
      new Replicates(worldOf(job), each).tally(new Random(2), 2000),
    );
    for (const [key, deviation] of Object.entries(summarise(slow).detailDeviations))
      expectWithin(
        fast.records[key].sum / 2000,
        slow.records[key].sum / 2000,
        4.5 * deviation * Math.sqrt(2 / 2000),
        key,
      );
  });
});

describe("paired rivals", () => {
  const world = { prior: beta(2, 2), horizon: 60, arms: 4 };
  const seedFor = (sample) => [sample, 11, 22, 33];
  function row(strategy, sample, stream, count) {
    const tally = replicatesOf({ ...world, strategy }, seedFor(sample)).tally(new Random(sample, stream), count);
    return { exact: null, simulated: summarise(tally) };
  }

  test.each([
    [200, 200],
    [100, 333],
  ])("of %i and %i replicates have an interval that holds their true difference 95%% of the time", (...counts) => {
    // A strategy against itself, with other outcomes, differs by nothing.
    const intervals = Array.from({ length: 600 }, (_, sample) =>
      differenceInterval(...counts.map((count, stream) => row("greedy", sample, stream, count))),
    );
    const covered = intervals.filter(([low, high]) => low <= 0 && 0 <= high).length / 600;
    expectWithin(covered, 0.95, 3.5 * Math.sqrt((0.95 * 0.05) / 600));
  });

  test("are told apart more sharply than rivals that meet different arms", () => {
    const width = (one, other) => differenceInterval(one, other).reduce((low, high) => high - low);
    const ucb = row("ucb1", 1, 0, 3200);
    expect(width(ucb, row("thompson", 1, 1, 3200))).toBeLessThan(0.6 * width(ucb, row("thompson", 2, 1, 3200)));
  });

  test("meet the same arms however the replicates are cut into blocks", () => {
    // With chances of 0 and 1 and no choice, a replicate's failures are its arms' alone.
    const question = { prior: { type: "discrete", values: [0, 1] }, horizon: 40, arms: 8, strategy: "round-robin" };
    const replicates = replicatesOf(question, seedFor(1));
    const whole = replicates.tally(new Random(1), 100);
    const cut = merge(replicates.tally(new Random(2), 37), replicates.tally(new Random(3), 63, 37));
    expect(cut.batches).toEqual(whole.batches);
    expect(new Set(whole.batches).size).toBeGreaterThan(5);
  });
});
