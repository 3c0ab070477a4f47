// Priors fitted to measured arms, and pools.
import { describe, expect, test } from "vitest";
import { createPlayer, createPrior, exactRate, runSpec } from "../../src";
import { AtomicPosterior } from "../../src/engine/priors/atomic-posterior";
import { priorOf } from "../../src/engine/priors/cache";
import { distributionOf } from "../../src/engine/priors/catalogue";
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
    const { bins, measured } = sketchOf(priorOf(jobOf({ prior: oneOfOne, horizon: 1, strategy: "i-i" }).prior, 1));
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
    expectWithin(fitted.simulated.mean, 0.82, 0.03);
    expect(empirical.simulated.mean).toBeLessThan(0.05);
  });

  test.each([oneOfOne, data("dead10"), data("succ-trials"), data("rare-successes")])(
    "is bounded by the mean of its best arm: $file",
    async (prior) => {
      const [row] = await rowsOf({ prior, horizon: 10, arms: "data", strategies: ["i-i"], replicates: 0 });
      const { rates, draw } = priorOf(jobOf({ prior, horizon: 1, strategy: "i-i" }).prior, 1).distribution.measured;
      const random = new Random(2);
      const best = Array.from({ length: 20_000 }, () => Math.min(...rates.map((_, arm) => draw(random, arm))));
      expectMean(best, row.lowerBound, 0);
      expect(row.bestArmRate).toBe(row.lowerBound);
    },
  );
});

test("five uniform arms are bounded by the best of them, and regret counts from that", async () => {
  const [row] = await rowsOf({ prior: uniform, horizon: 2000, arms: 5, strategies: ["cbt"], replicates: 0 });
  expectWithin(row.lowerBound, 1 / 6, 1e-12);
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
    const { mean } = momentsOf(simulate({ prior: beta(1, 50), horizon: 20_000, strategy: "cbt", arms: 100 }, 300));
    expect(mean / 20_000).toBeLessThan(0.96);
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
