// The Gittins index, and the two strategies that play by it.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exactRate } from "../../src";
import { GittinsPlayer } from "../../src/engine/accelerators/gittins";
import { RestingArms } from "../../src/engine/accelerators/resting-arms";
import { startGame } from "../../src/engine/game/simulator";
import { beliefsOf, worldOf } from "../../src/engine/game/world";
import { Random } from "../../src/engine/random/generator";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { rankingRuleOf } from "../../src/engine/rules/catalogue";
import { betaIndexLogit } from "../../src/engine/rules/gittins/beta-index";
import { RecordChain } from "../../src/engine/rules/gittins/chain";
import { solveIndex } from "../../src/engine/rules/gittins/solve";
import { knownPriorRule } from "../../src/engine/rules/gittins/strategies";
import { IndexTable, levelOf, trialsBelow } from "../../src/engine/rules/gittins/table";
import { toldPriorOf } from "../../src/engine/strategies/ranking";
import { jobOf } from "../../src/library/question";
import { exactIndex } from "./judge-gittins.mjs";
import { judge } from "./judge.mjs";
import {
  anyPrior,
  beta,
  expectSameLaw,
  expectWithin,
  forAll,
  momentsOf,
  simulate,
  stepwise,
  uniform,
} from "./support.mjs";

const discrete = (values, weights) => ({ type: "discrete", values, weights });
const mixture = (...parts) => ({ type: "mixture", components: parts.map(([weight, prior]) => ({ weight, prior })) });
const someDead = mixture([1, beta(0.01, 50)], [3, beta(40, 4)]);
const both = ["gittins", "empirical-gittins"];

const betaChance = (a, b) => (s, f) => (b + f) / (a + b + s + f);
function chanceUnder(prior) {
  const posterior = worldOf(jobOf({ prior, horizon: 1000, strategy: "gittins" })).prior.posterior();
  return (s, f) => posterior.failureChance(s, f);
}

describe("the index", () => {
  test.each([
    [1, 1, 2, 4 / 9],
    [1, 1, 1000, 0.046435],
    [6, 2, 100, 0.11605],
    [41, 3, 500, 0.034221],
    [3, 98, 1000, 0.944955],
  ])("of beta(%d, %d) with %i trials left is %d", (a, b, trials, index) => {
    const scale = Math.min(index, 1 - index);
    expectWithin(exactIndex(betaChance(a, b), trials), index, 1e-6, "the judge");
    expectWithin(solveIndex(new RecordChain(betaChance(a, b)).at(0, 0), trials), index, 0.01 * scale, "solved");
    expectWithin(1 / (1 + Math.exp(-betaIndexLogit(a, b, trials))), index, 0.02 * scale, "from the table of betas");
  });

  test("of a beta takes fractional shapes", () => {
    const shape = fc.double({ min: -2, max: 9, noNaN: true }).map((power) => 2 ** power);
    forAll({ a: shape, b: shape, trials: fc.integer({ min: 1, max: 300 }) }, 60, ({ a, b, trials }) => {
      const index = exactIndex(betaChance(a, b), trials);
      const logit = Math.log(index / (1 - index));
      expectWithin(betaIndexLogit(a, b, trials), logit, 0.04 * Math.sqrt(1 / a + 1 / b));
    });
  });

  test.each([uniform, beta(2, 100), someDead, discrete([0.4, 0.5, 0.6], [5, 5, 1]), { ...beta(3, 2), max: 0.8 }])(
    "under %j is near the exact one, on the grid and off it",
    (prior) => {
      const chance = chanceUnder(prior);
      const table = new IndexTable(chance);
      for (const [s, f] of [
        [0, 0],
        [3, 1],
        [1, 24],
        [25, 2],
        [40, 33],
        [101, 30],
        [6, 170],
      ]) {
        for (const trials of [1, 8, 64]) {
          const exact = exactIndex((moreS, moreF) => chance(s + moreS, f + moreF), trials);
          const deviation = Math.sqrt(chance(s, f) * (chance(s, f + 1) - chance(s, f)));
          // The grid stops an arm only between its steps, and these trials span no more than three of them.
          const share = trials < (s + f) / 2 ? 0.25 : 0.1;
          expectWithin(table.index(levelOf(trials), s, f), exact, share * deviation, `${s}, ${f}, ${trials}:`);
        }
      }
    },
  );

  test("has the same bits in whatever order it is asked for", () => {
    const questions = fc.sample(fc.tuple(fc.nat(24), fc.nat(400), fc.nat(60)), { seed: 1, numRuns: 300 });
    const answers = (order) => {
      const table = new IndexTable(chanceUnder(someDead));
      return order.map((question) => table.index(...question));
    };
    expect(answers(questions.toReversed()).reverse()).toEqual(answers(questions));
  });

  test("is reviewed just when its level changes", () => {
    for (let left = 2; left < 3000; left++) {
      const next = trialsBelow(levelOf(left));
      expect([levelOf(next + 1), levelOf(next) < levelOf(left)]).toEqual([levelOf(left), true]);
    }
  });
});

function accelerator(job) {
  const { prior, horizon, arms } = beliefsOf(job);
  return new GittinsPlayer(
    rankingRuleOf(job.strategy.type).indices({ prior: toldPriorOf(prior), horizon }),
    horizon,
    arms,
  );
}

const acceleratedGame = (job) => startGame(worldOf(job), () => accelerator(job), new Random(1));

describe("resting arms", () => {
  test("each come back once", () => {
    const arms = fc.uniqueArray(fc.nat(12), { minLength: 1 });
    forAll({ arms }, 200, ({ arms }) => {
      const resting = new RestingArms([]);
      for (const arm of arms) resting.add(arm, 0, 1, 0);
      expect(new Set(arms.map(() => resting.takeBest()))).toEqual(new Set(arms));
      expect(resting.best).toBeUndefined();
    });
  });

  test("take no more room when thousands of them are dead", () => {
    const game = acceleratedGame(jobOf({ prior: discrete([0]), horizon: 50_000, strategy: "empirical-gittins" }));
    game.play(50_000);
    expect(game.environment.armsUsed).toBeGreaterThan(5000);
    expect(JSON.stringify(game.player.state).length).toBeLessThan(3000);
  });
});

test.each([Infinity, 5])("on %d arms, gittins skips only reviews that would change nothing", (arms) => {
  const table = new IndexTable(betaChance(2, 5));
  const rule = knownPriorRule(() => table, 3000);
  const pullsOf = (rule, seed) => {
    const [player, random] = [new GittinsPlayer(rule, 3000, arms), new Random(seed)];
    return Array.from({ length: 3000 }, () => {
      const { arm, successes, failures } = player.state;
      player.observe(arm, random.happens(0.1 + 0.1 * ((arm + seed) % 7)));
      return `${successes} ${failures}`;
    }).join();
  };
  for (let seed = 0; seed < 30; seed++)
    expect(pullsOf(rule, seed)).toBe(pullsOf({ ...rule, lastIndex: undefined }, seed));
});

describe.each(both)("%s", (strategy) => {
  test("against the judge, with endless arms and in pools", () => {
    const [horizon, arms] = [fc.constantFrom(1, 2, 12, 24, 24), fc.constantFrom(undefined, undefined, 1, 3, 8)];
    forAll({ prior: anyPrior, horizon, arms }, 12, (setting) => {
      const judged = judge({ ...setting, strategy: { type: strategy } }, 1000);
      expectSameLaw(simulate({ ...setting, strategy }, 4000), judged);
    });
  });

  test.each([
    [uniform, uniform, undefined],
    [beta(2, 20), beta(2, 20), 6],
    [discrete([0.3, 0.6]), beta(3, 3), undefined],
    [beta(1, 2), discrete([0.1, 0.7]), 20],
  ])("is accelerated as its rule plays trial by trial, on %j when it assumes %j", (prior, assumedPrior, arms) => {
    const question = { prior, horizon: 1500, strategy: { type: strategy, assumedPrior } };
    const job = jobOf(question, { arms });
    const [plan, random] = [planOf(job, tuneOrThrow(job)), new Random(7)];
    const played = Array.from({ length: 800 }, () =>
      startGame(worldOf(job), (tools) => stepwise(plan.player(tools)), random).play(1500),
    );
    expectSameLaw(simulate({ ...question, arms }, 1500), played);
  });

  test("keeps the promise of its patience, whatever the order of the outcomes", () => {
    const job = jobOf({ prior: beta(3, 3), horizon: 20_000, strategy }, { arms: 8 });
    const [inSteps, inRuns, random] = [accelerator(job), accelerator(job), new Random(3)];
    let runs = 0;
    for (; inRuns.state.time < 20_000; runs++) {
      const arm = inRuns.choose();
      const trials = Math.max(1, Math.min(inRuns.patience(arm), 20_000 - inRuns.state.time));
      const outcomes = Array.from({ length: trials }, () => random.happens(0.3 + 0.03 * arm));
      outcomes.forEach((success) => inSteps.observe(inSteps.choose(), success));
      inRuns.observeMany(arm, trials, outcomes.filter(Boolean).length);
    }
    expect(inRuns.state).toEqual(inSteps.state);
    expect(runs).toBeLessThan(10_000);
  });

  test("plays any prior when it assumes any other", () => {
    const arms = fc.constantFrom(undefined, 2, 50);
    forAll({ prior: anyPrior, assumedPrior: anyPrior, arms }, 25, ({ prior, assumedPrior, arms }) => {
      const job = jobOf({ prior, horizon: 2000, strategy: { type: strategy, assumedPrior } }, { arms });
      const games = [
        acceleratedGame(job),
        startGame(worldOf(job), planOf(job, tuneOrThrow(job)).player, new Random(1)),
      ];
      for (const game of games) {
        game.play(2000);
        // JSON would turn an index that is no number into null.
        expect(JSON.parse(JSON.stringify(game.player.state))).toEqual(game.player.state);
      }
    });
  });
});

/** The mean is no more than this, give or take three standard errors. */
function expectAtMost(failures, most) {
  const { mean, standardError } = momentsOf(failures);
  expect(mean - 3 * standardError).toBeLessThan(most);
}

const exactFailures = (prior, horizon, strategy) => horizon * exactRate({ prior, horizon, strategy });
const optimum = (prior) => exactFailures(prior, 1000, "optimal-non-recalling");
const meanOf = (question, replicates) => momentsOf(simulate(question, replicates)).mean;

describe("what gittins achieves", () => {
  test.each([
    [uniform, 20_000],
    [beta(1, 3), 5000],
    [beta(0.5, 0.5), 20_000],
    [someDead, 10_000],
    [discrete([0.5, 0.9, 0.99]), 20_000],
  ])("on %j it is within 1% of the best strategy without recall", (prior, replicates) => {
    expectAtMost(simulate({ prior, horizon: 1000, strategy: "gittins" }, replicates), 1.01 * optimum(prior));
  });

  test.each([uniform, beta(1, 3), beta(2, 100)])("on %j it is no worse than cbt at n = 50,000", (prior) => {
    expectAtMost(simulate({ prior, horizon: 50_000, strategy: "gittins" }, 250), exactFailures(prior, 50_000, "cbt"));
  });

  test("it plays ten million trials", () => {
    // The least possible rate is about √(2/n).
    const rate = meanOf({ prior: uniform, horizon: 1e7, strategy: "gittins" }, 60) / 1e7;
    expectWithin(rate / Math.sqrt(2e-7), 1, 0.35);
  });

  test("on two arms it is near the Bayes optimum, which is 21.4377 at n = 60", () => {
    expectWithin(meanOf({ prior: uniform, horizon: 60, strategy: "gittins", arms: 2 }, 50_000), 21.4377, 0.2);
  });

  test.each([10, 40])("on a pool of %i it beats the other strategies for pools", (arms) => {
    const question = { prior: uniform, horizon: 1000, arms };
    const ours = meanOf({ ...question, strategy: "gittins" }, 4000);
    for (const strategy of ["cbt", "optimal-non-recalling", "empirical-cbt", { type: "greedy", subsample: arms }])
      expect(ours, JSON.stringify(strategy)).toBeLessThan(meanOf({ ...question, strategy }, 2000));
  });
});

describe("what empirical-gittins achieves", () => {
  const strategy = "empirical-gittins";

  test.each([uniform, beta(2, 2), beta(1, 3), beta(5, 1), beta(10, 10)])(
    "on %j it is within 8% of the best strategy without recall",
    (prior) => expectAtMost(simulate({ prior, horizon: 1000, strategy }, 4000), 1.08 * optimum(prior)),
  );

  test.each([beta(2, 20), beta(2, 100)])("on %j it gains three quarters as much over round-robin", (prior) => {
    const most = 0.75 * optimum(prior) + 0.25 * exactFailures(prior, 1000, "round-robin");
    expect(meanOf({ prior, horizon: 1000, strategy }, 1500)).toBeLessThan(most);
  });

  test.each([{ type: "uniform", max: 0.8 }, discrete([0.5, 0.9, 0.99]), someDead])(
    "on %j, which has no better arms to find, it gives up the search as soon as empirical-cbt",
    (prior) => {
      const question = { prior, horizon: 50_000 };
      expectAtMost(simulate({ ...question, strategy }, 40), meanOf({ ...question, strategy: "empirical-cbt" }, 40));
    },
  );

  test("it never looks at the assumed prior", () => {
    const told = (assumedPrior) =>
      simulate({ prior: uniform, horizon: 300, strategy: { type: strategy, assumedPrior } }, 50);
    expect(told(beta(2, 100))).toEqual(told(beta(9, 1)));
  });
});
