// Priors fitted to measured arms, and pools.
import { deviation, max, mean, median, quantile } from "d3-array";
import { describe, expect, test } from "vitest";
import { createPlayer, createPrior, exactRate, runSpec } from "../../src";
import { recordsIn } from "../../src/engine/game/world";
import { AtomicPosterior } from "../../src/engine/priors/atomic-posterior";
import { BetaMixturePosterior } from "../../src/engine/priors/beta-mixture-posterior";
import { priorOf } from "../../src/engine/priors/cache";
import { distributionOf } from "../../src/engine/priors/catalogue";
import { fitBetas } from "../../src/engine/priors/fit/betas";
import { fitOf } from "../../src/engine/priors/fit/fitted-prior";
import { beta as drawBeta } from "../../src/engine/random/beta";
import { binomial } from "../../src/engine/random/binomial";
import { Random } from "../../src/engine/random/generator";
import { sketchOf } from "../../src/engine/rows/chart-data/prior-sketch";
import { jobOf } from "../../src/library/question";
import { beta, expectMean, expectWithin, momentsOf, simulate, uniform } from "./support.mjs";

const data = (name, more) => ({ type: "data", file: `test/engine/fixtures/data/${name}.csv`, ...more });
const oneOfOne = data("one-of-one", { columns: { successes: "taps", trials: "views" } });
const rowsOf = async (experiment) =>
  (await runSpec({ experiments: [{ fitInterval: false, ...experiment }] }, { threads: 1 })).experiments[0].rows;

function measured(arms, chanceOf, trialsOf, fit = "mixture", random = new Random(1)) {
  const trials = Array.from({ length: arms }, () => trialsOf(random));
  return { type: "data", fit, trials, rates: trials.map((n) => binomial(random, n, chanceOf(random)) / n) };
}

const describedBy = (prior) => jobOf({ prior, horizon: 1, strategy: "i-i" }).prior;
const spreadInLog = (least, most) => (random) => Math.round(least * (most / least) ** random.uniform());

/** The failure chances of the data's own arms in each of some replicates. */
function poolsOf(description, replicates) {
  const [{ rates, chances }, random] = [distributionOf(description).measured, new Random(2)];
  return Array.from({ length: replicates }, () => {
    const chanceOf = chances(random);
    return rates.map((_, arm) => chanceOf(arm));
  });
}

describe("the posterior over priors", () => {
  // From 400,000 draws of an independent implementation: the estimate, its 95% interval, the chance of being best and the expected loss.
  // prettier-ignore
  test.each([
    ["two-close", { 0: [0.02013, 0.0175, 0.023, 0.1, 0.0027], 1: [0.02275, 0.0199, 0.0258, 0.9, 0.00009] }],
    ["ads", { 0: [0.0236, 0.0074, 0.0537, 0.195, 0.0094], 1: [0.0297, 0.0265, 0.0331, 0.67, 0.0033], 2: [0.0197, 0.0036, 0.0444, 0.107, 0.0133], 5: [0.0249, 0.021, 0.0293, 0.025, 0.0081] }],
  ])("gives each arm of %s its chance", (name, expected) => {
    const description = describedBy(data(name));
    const [{ posterior }, records, random] = [fitOf(description), recordsIn(description), new Random(1)];
    const pools = Array.from({ length: 100_000 }, () => {
      const given = new BetaMixturePosterior(posterior.draw(random));
      return records.map(({ successes, failures }) => 1 - given.draw(random, successes, failures));
    });
    for (const [arm, [estimate, low, high, chanceOfBest, loss]] of Object.entries(expected)) {
      const chances = pools.map((pool) => pool[arm]);
      const losses = pools.map((pool) => Math.max(...pool) - pool[arm]);
      expectWithin(mean(chances), estimate, 0.0002);
      expectWithin(quantile(chances, 0.025), low, 0.02 * (high - low));
      expectWithin(quantile(chances, 0.975), high, 0.02 * (high - low));
      expectWithin(mean(losses, (each) => Number(each === 0)), chanceOfBest, 0.01);
      expectWithin(mean(losses), loss, 0.00001 + 0.03 * loss);
    }
  });

  test("invents no cluster of superb arms beside 25 that succeed 2% of the time", () => {
    const { refits } = distributionOf(measured(25, (random) => drawBeta(random, 4, 196), spreadInLog(200, 20_000)));
    expect(max(refits(new Random(1), 79), ({ shareAtMost }) => shareAtMost(0.5))).toBeLessThan(1e-4);
  });
});

describe("merging records", () => {
  test.each([
    ["spread widely", [8, 2], spreadInLog(10, 1e7)],
    ["nearly alike", [9000, 1000], spreadInLog(10, 1e4)],
    ["mostly without a success", [0.5, 500], spreadInLog(10, 1e6)],
  ])(
    "of 10,000 arms that are %s moves the fit and its refits by a small part of their error",
    (_, shapes, trialsOf) => {
      const { sample, components, refits } = fitOf(
        measured(10_000, (random) => drawBeta(random, ...shapes), trialsOf, "beta"),
      );
      const [unmerged] = fitBetas(sample.unmerged, 1)[0].components;
      const drawn = refits.spread(new Random(1), 1000).flat();
      for (const figure of [({ a, b }) => Math.log(a / b), ({ a, b }) => Math.log(a + b)]) {
        expectWithin(figure(components[0]), figure(unmerged), 0.1 * deviation(drawn, figure));
        expectWithin(median(drawn, figure), figure(unmerged), 0.2 * deviation(drawn, figure));
      }
    },
  );

  test("leaves cbt the rate that it has on the arms' true beta", () => {
    const prior = measured(10_000, (random) => drawBeta(random, 8, 2), spreadInLog(10, 1e7));
    const { fittedComponents, fittedA, fittedB } = distributionOf(prior).details;
    const rateOn = (a, b) => exactRate({ prior: beta(a, b), horizon: 1000, strategy: "cbt" });
    expect(fittedComponents).toBe(1);
    // The fit's standard error is about 0.0008.
    expectWithin(rateOn(fittedA, fittedB), rateOn(8, 2), 0.002);
  });

  test("makes no cluster of its own beside two narrow ones", () => {
    const chanceOf = (random) => (random.happens(0.3) ? drawBeta(random, 2000, 2000) : drawBeta(random, 9000, 1000));
    const { details } = distributionOf(measured(20_000, chanceOf, spreadInLog(10, 1e7)));
    expect(details.fittedComponents).toBe(2);
    expectWithin(details.fittedA1, 2000, 150);
    expectWithin(details.fittedA2, 9000, 450);
  });
});

describe("the default fit", () => {
  test("does not let one dead link among ten turn the others perfect", () => {
    const rateOf = (strategy) => exactRate({ prior: data("dead10"), horizon: 10_000, strategy });
    expectWithin(rateOf("k-failure"), 0.055, 0.0005);
    expectWithin(rateOf("round-robin"), 0.145, 0.0005);
    expect(createPrior(data("dead10")).details).toMatchObject({
      dataArms: 10,
      dataSuccesses: 8550,
      dataTrials: 10_000,
    });
  });

  test("promises no arm far better than the better of two clusters", () => {
    expect(exactRate({ prior: data("two-clusters"), horizon: 10_000, strategy: "cbt" })).toBeGreaterThan(0.81);
  });

  test("finds three clusters, and no second one where there is none", () => {
    const clusters = [[20, 80], [200, 200], [90, 10]]; // prettier-ignore
    const three = distributionOf(
      measured(
        600,
        (random) => drawBeta(random, ...clusters[random.below(3)]),
        () => 300,
      ),
    );
    expect(three.details.fittedComponents).toBe(3);
    [0.2, 0.5, 0.9].forEach((mean, place) => {
      const [weight, a, b] = ["Weight", "A", "B"].map((key) => three.details[`fitted${key}${place + 1}`]);
      expectWithin(weight, 1 / 3, 0.07);
      expectWithin(a / (a + b), mean, 0.015);
    });
    const one = distributionOf(
      measured(
        70,
        (random) => drawBeta(random, 2, 14),
        () => 30,
      ),
    );
    expect(one.details.fittedComponents).toBe(1);
  });

  test("keeps the spread of arms that succeed twice in a million trials", () => {
    const { details } = distributionOf(
      measured(
        400,
        (random) => drawBeta(random, 8, 4e6),
        () => 1e8,
      ),
    );
    expectWithin(details.fittedA, 8, 2);
  });

  test("of 50,000 arms, whose records are merged, finds their beta", () => {
    const trialsOf = (random) => Math.ceil(10 * 1000 ** random.uniform());
    const { details } = distributionOf(measured(50_000, (random) => drawBeta(random, 2, 50), trialsOf));
    expectWithin(details.fittedA, 2, 0.07);
    expectWithin(details.fittedB, 50, 2);
  });

  test("is sketched over the measured rates", () => {
    const { bins, measured } = sketchOf(priorOf(describedBy(oneOfOne), 1));
    expect([measured[0].from, measured.at(-1).to]).toEqual([bins[0].from, bins.at(-1).to]);
    expectWithin(measured.at(-1).share, 1 / 7, 1e-12);
  });
});

describe("a pool of the data's own arms", () => {
  test("does not take one success in one trial for a perfect arm, unless asked to", async () => {
    const pool = { horizon: 1000, arms: "data", strategies: ["thompson"], replicates: 300 };
    const [[fitted], [empirical]] = await Promise.all(
      [oneOfOne, { ...oneOfOne, fit: "empirical" }].map((prior) => rowsOf({ ...pool, prior })),
    );
    // By a separate sum over a fine grid of priors, the best arm is expected to fail 0.654 of the time.
    expectWithin(fitted.bestArmRate, 0.654, 0.01);
    expect(fitted.simulated.mean).toBeGreaterThan(0.64);
    expect(empirical.simulated.mean).toBeLessThan(0.05);
  });

  test.each([oneOfOne, data("dead10"), data("succ-trials"), data("rare-successes")])(
    "is bounded by the mean of its best arm: $file",
    async (prior) => {
      const [row] = await rowsOf({ prior, horizon: 10, arms: "data", strategies: ["i-i"], replicates: 0 });
      expectMean(
        poolsOf(describedBy(prior), 20_000).map((chances) => Math.min(...chances)),
        row.bestArmRate,
        0,
      );
      expect(row.lowerBound).toBeGreaterThanOrEqual(row.bestArmRate);
    },
  );

  test("keeps two close arms apart, as far as their records do", () => {
    const prior = describedBy(data("two-close"));
    const { measured, details } = distributionOf(prior);
    expectWithin(1 - measured.bestRate(), 0.0228, 0.0001);
    expectWithin(
      mean(poolsOf(prior, 40_000), ([a, b]) => Number(b < a)),
      0.9,
      0.01,
    );
    expect(details.fittedA + details.fittedB).toBeLessThan(10_000);
  });

  test("of 5,000 well measured arms is bounded by the best of them, and not of their merged records", () => {
    let arm = 0;
    const prior = measured(5000, () => 0.1 + (0.8 * arm++) / 4999, spreadInLog(1e5, 1e8));
    const bound = distributionOf(prior).measured.bestRate();
    expectMean(
      poolsOf(prior, 300).map((chances) => Math.min(...chances)),
      bound,
      0,
    );
    // The arm with the best record is one that any strategy could keep to.
    expect(bound).toBeLessThan(1 - Math.max(...prior.rates) + 1e-5);
  });
});

test("five uniform arms are bounded by the best of them, and regret counts from that", async () => {
  const [row] = await rowsOf({ prior: uniform, horizon: 2000, arms: 5, strategies: ["cbt"], replicates: 0 });
  expect(row.lowerBound).toBeGreaterThan(1 / 6);
  expectWithin(row.bestArmRate, 1 / 6, 1e-12);
});

describe("a pool that runs out", () => {
  test("keeps the arm that the strategy's prior says is best", () => {
    const kept = (prior) => {
      const player = createPlayer({
        prior,
        horizon: 99,
        arms: 2,
        strategy: { type: "threshold", successes: "f < 9 ? 1 : inf" },
      });
      // The first arm fails at once. The second has one success and nine failures.
      for (const success of [false, true, ...Array(9).fill(false)]) {
        player.choose();
        player.observe(success);
      }
      return player.choose();
    };
    expect([kept(uniform), kept(beta(1, 50))]).toEqual([0, 1]);
  });

  test("leaves cbt well ahead of round-robin where successes are rare", () => {
    const failures = simulate({ prior: beta(1, 50), horizon: 20_000, strategy: "cbt", arms: 100 }, 300);
    expect(mean(failures) / 20_000).toBeLessThan(0.96);
  });
});

test("the empirical m-run does not decay into 1-failure where good arms are scarce", () => {
  const rateBy = (rule) => {
    const strategy = { type: "empirical-non-recalling-m-run", rule };
    return momentsOf(simulate({ prior: beta(1, 3), horizon: 1e5, strategy }, 300)).mean / 1e5;
  };
  expect(rateBy(undefined)).toBeLessThan(0.25);
  expect(rateBy("k_n")).toBeGreaterThan(0.55);
});

test.each([
  "(100*p>91.3)*(100*p<91.31)",
  "(abs(100*p-91.305)<0.005)",
  "((1000*p-913.05)^2<0.0025)",
  "(floor(10000*p)==9130)",
  "(sqrt(p)>sqrt(913)/sqrt(1000)?ln(10000*p)<ln(9131):0)",
])("a density's narrow peak at %s is found", (peak) => {
  const prior = { type: "density", pdf: `(p<0.5)+500*${peak}` };
  expectWithin(exactRate({ prior, horizon: 1000, strategy: "k-failure" }), 0.4353, 0.00005);
});

test("on a fitted mixture, the posterior's closed form agrees with a sum over atoms", () => {
  const prior = priorOf(jobOf({ prior: data("dead10"), horizon: 1000, strategy: "gittins" }).prior, 1000);
  const overAtoms = new AtomicPosterior(prior.atoms());
  for (const record of [
    [0, 0],
    [0, 2],
    [3, 1],
    [200, 9],
  ]) {
    for (const figure of ["failureChance", "logMoment"])
      expectWithin(prior.posterior()[figure](...record), overAtoms[figure](...record), 1e-8);
  }
});
