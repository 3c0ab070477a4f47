// The exact evaluators, the fast simulators and the live players, against each other and the judge.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createPlayer, exactRate, theory } from "../../src";
import { planOf, tuneOrThrow } from "../../src/engine/rows/tuning";
import { strategies } from "../../src/engine/strategies/catalogue";
import { jobOf } from "../../src/library/question";
import { judge, judgeRandom } from "./judge.mjs";
import {
  anyHorizon,
  anyPrior,
  beta,
  exactStrategies,
  expectMean,
  expectSameLaw,
  expectWithin,
  forAll,
  simulate,
  uniform,
} from "./support.mjs";

const withValues = (question) => ({
  ...question,
  strategy: { type: question.strategy, ...theory(question).parameters },
});

function expectAgreement(question, replicates = 1000) {
  const { horizon } = question;
  const exact = horizon * exactRate(question);
  const [fast, judged] = [simulate(question, 10 * replicates), judge(question, replicates)];
  expectMean(fast, exact, horizon, "fast");
  expectSameLaw(fast, judged, "judge");
}

describe.each(Object.entries(exactStrategies))("%s", (_, strategy) => {
  test("on random priors, horizons and parameters", () => {
    forAll({ prior: anyPrior, horizon: anyHorizon, strategy }, 30, expectAgreement);
  });

  test("on arms that always or never succeed, and at n = 1", () => {
    const prior = fc.constantFrom([0], [1], [0, 1], [0, 0.5], [0.5, 1]).map((values) => ({ type: "discrete", values }));
    forAll({ prior, horizon: fc.constantFrom(1, 40, 300), strategy }, 15, (question) => expectAgreement(question, 500));
  });
});

describe("long horizons, where arms come in batches", () => {
  const rare = { type: "discrete", values: [0.1, 0.5, 0.999], weights: [4000, 2000, 1] };
  test.each([
    [beta(1, 3), { type: "k-failure", k: 1 }],
    [uniform, { type: "k-failure", k: 1 }],
    [beta(1, 2), { type: "k-failure", k: 3 }],
    [beta(1, 3), { type: "m-run", m: 6010 }],
    [beta(1, 2), { type: "m-run", m: 7000 }],
    [rare, { type: "m-run", m: 8000 }],
    [beta(2, 3), { type: "non-recalling-m-run", m: 40 }],
    [rare, { type: "non-recalling-m-run", m: 600 }],
    [beta(1, 2), { type: "n-learning", N: 14_000 }],
    [rare, { type: "n-learning", N: 12_000 }],
    [uniform, { type: "beta-rate", rate: 0.05 }],
    [
      { type: "uniform", max: 0.9 },
      { type: "cbt", target: 0.12 },
    ],
    [beta(2, 2), { type: "i-i" }],
    [{ type: "discrete", values: [0.05, 0.2] }, { type: "i-i" }],
  ])("%j with %j", (prior, strategy) => expectAgreement({ prior, horizon: 16_000, strategy }, 400));

  test.each(["k-failure", "m-run", "non-recalling-m-run", "cbt", "two-target"])("%s at n = 200,000", (strategy) => {
    const question = { prior: uniform, horizon: 200_000, strategy };
    expectMean(simulate(question, 10_000), 200_000 * exactRate(question), 0);
  });

  test("a prior that rules out nearly every early record, but not a late one", () => {
    expectAgreement(
      { prior: { type: "discrete", values: [0, 0.5] }, horizon: 6000, strategy: { type: "k-failure", k: 1200 } },
      300,
    );
  });
});

// Tables serve only some of a horizon's trials, and a slip of one trial where they end needs many replicates to show.
test.each([
  [uniform, { type: "k-failure", k: 1 }, 66],
  [beta(1, 2), { type: "non-recalling-m-run", m: 9 }, 130],
  [uniform, { type: "non-recalling-m-run", m: 17 }, 130],
  [beta(3, 1), { type: "m-run", m: 70 }, 600],
  [uniform, { type: "n-learning", N: 150 }, 200],
  [uniform, { type: "i-i" }, 49],
  [beta(1, 2), { type: "i-i" }, 130],
  [beta(1, 9), { type: "i-i" }, 400],
])("%j with %j at n = %i, closely", (prior, strategy, horizon) => {
  const question = { prior, horizon, strategy };
  expectMean(simulate(question, 1_000_000), horizon * exactRate(question), 0);
});

test.each([
  ["f * 7.5", (f) => f * 7.5],
  ["f == 2 ? 9 : f == 5 ? inf : 0", (f) => (f === 2 ? 9 : f === 5 ? Infinity : 0)],
  ["20 - 3 * f", (f) => 20 - 3 * f],
])("the threshold formula %s", (successes, need) => {
  const question = { prior: beta(2, 1), horizon: 400, strategy: { type: "threshold", successes } };
  const fast = simulate(question, 20_000);
  expectMean(fast, 400 * exactRate(question), 0);
  expectSameLaw(fast, judge({ ...question, strategy: { type: "threshold", need } }, 3000));
});

test("1 failure in 10 is not above 0.1", () => {
  const player = createPlayer({ strategy: { type: "beta-rate", rate: 0.1 }, horizon: 100 });
  const armAfter = (successes) => {
    for (const success of [...Array(successes).fill(true), false]) {
      player.choose();
      player.observe(success);
    }
    return player.choose();
  };
  expect([armAfter(9), armAfter(9), armAfter(9), armAfter(8)]).toEqual([0, 0, 0, 1]);
});

test("the optimal policy is simulated as it is valued, also under a prior that it did not assume", () => {
  forAll({ prior: anyPrior, assumedPrior: anyPrior, horizon: anyHorizon }, 40, ({ prior, assumedPrior, horizon }) => {
    const [right, retold, wrong] = [
      undefined,
      { type: "mixture", components: [{ weight: 1, prior }] },
      assumedPrior,
    ].map((assumedPrior) => ({ prior, horizon, strategy: { type: "optimal-non-recalling", assumedPrior } }));
    expectWithin(exactRate(retold), exactRate(right), 1e-8);
    expect(exactRate(wrong)).toBeGreaterThan(exactRate(right) - 1e-9);
    for (const question of [right, wrong]) expectMean(simulate(question, 5000), horizon * exactRate(question), horizon);
  });
});

test.each([
  "empirical-non-recalling-m-run",
  "empirical-cbt",
  "greedy",
  "epsilon-greedy",
  "ucb1",
  "ucb-f",
  "thompson",
  "ab-test",
  "successive-halving",
])("%s against the judge", (strategy) => {
  forAll(
    { prior: anyPrior, horizon: fc.constantFrom(1, 2, 30, 120), strategy: fc.constant(strategy) },
    10,
    (question) => expectSameLaw(simulate(question, 2000), judge(withValues(question), 1000)),
  );
});

test.each([
  "k-failure",
  "m-run",
  "n-learning",
  "i-i",
  "round-robin",
  "cbt",
  "empirical-cbt",
  "empirical-non-recalling-m-run",
])("%s on a finite pool against the judge", (strategy) => {
  forAll({ prior: anyPrior, arms: fc.integer({ min: 1, max: 12 }) }, 8, ({ prior, arms }) => {
    const question = { prior, horizon: 90, strategy };
    expectSameLaw(simulate({ ...question, arms }, 3000), judge({ ...withValues(question), arms }, 1500));
  });
});

const required = { "beta-rate": { rate: 0.15 }, threshold: { successes: "5 * f" } };
test.each(strategies.filter(({ runsUserCode }) => !runsUserCode).map(({ type }) => type))(
  "the live player of %s agrees with the judge, and with its accelerator if it has one",
  (type) => {
    const question = { prior: uniform, horizon: 60, strategy: { type, ...required[type] } };
    const random = judgeRandom(5);
    const live = Array.from({ length: 2500 }, (_, seed) => {
      const player = createPlayer({ ...question, seed });
      const chances = [];
      let failures = 0;
      while (player.trialsLeft > 0) {
        const success = random() < (chances[player.choose()] ??= random());
        player.observe(success);
        failures += success ? 0 : 1;
      }
      return failures;
    });
    const { parameters } = theory(question);
    // The judge has no optimal policy, and its exact indices are slow. Their accelerators have tests of their own.
    if (!type.endsWith("gittins") && type !== "optimal-non-recalling")
      expectSameLaw(live, judge({ ...question, strategy: { type, ...parameters, need: (f) => 5 * f } }, 2500), "judge");
    const job = jobOf(question);
    if (planOf(job, tuneOrThrow(job)).accelerator) expectSameLaw(live, simulate(question, 10_000), "accelerator");
  },
);
