// Against figures from an independent implementation, and those that the papers print.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { exactRate, runFile, runSpec, theory } from "../../src";
import { constantPriceBound } from "../../src/engine/analysis/exact/constant-price";
import { Budget } from "../../src/engine/budget";
import { worldOf } from "../../src/engine/game/world";
import { jobOf } from "../../src/library/question";
import { beta, expectMean, expectWithin, readCsv, simulate, uniform } from "./support.mjs";

const fixture = (name) => new URL(`fixtures/${name}`, import.meta.url);
const constantBound = (prior, horizon) =>
  constantPriceBound(worldOf(jobOf({ prior, horizon, strategy: "round-robin" })).prior, horizon, new Budget(Infinity));
const rowsOf = async (name) => (await runFile(`examples/${name}.bandit.json`)).experiments.flatMap(({ rows }) => rows);

describe("Lin and Shiau's tables", () => {
  const columns = {
    "m-run": "m_run",
    "n-learning": "n_learning",
    "non-recalling-m-run": "non_recalling",
    "k-failure": "one_failure",
  };
  const reference = readCsv(fixture("exact-lin-shiau.csv"));
  const referenceFor = ({ prior, horizon }) =>
    reference.find(({ a, b, n }) => prior === `beta(${a}, ${b})` && n === horizon);
  const nameOf = (row) => `${row.prior} ${row.horizon} ${row.strategy}`;
  let rows;
  beforeAll(async () => {
    rows = await rowsOf("lin-shiau");
  });

  test("all 320 exact rates, lower bounds and parameters", () => {
    expect(rows).toHaveLength(320);
    for (const row of rows) {
      const line = referenceFor(row);
      expectWithin(row.exact, line[columns[row.strategy]], 1e-8, nameOf(row));
      expect(row.lowerBound, nameOf(row)).toBeGreaterThan(line.lower_bound);
      expect(row.lowerBound, nameOf(row)).toBeLessThan(row.exact);
      const parameters = {
        "m-run": { m: line.k_n },
        "n-learning": { N: line.N },
        "non-recalling-m-run": { m: line.u_n },
        "k-failure": { k: 1 },
      };
      expect(row.parameters, nameOf(row)).toEqual(parameters[row.strategy]);
    }
  });

  test("all 80 constant prices", () => {
    expect(reference).toHaveLength(80);
    for (const { a, b, n, lower_bound } of reference) expectWithin(constantBound(beta(a, b), n), lower_bound, 1e-8);
  });

  test("all 320 simulations are within 4.5 standard errors", () => {
    for (const row of rows) {
      expectWithin(
        row.simulated.mean,
        referenceFor(row)[columns[row.strategy]],
        4.5 * row.simulated.standardError,
        nameOf(row),
      );
    }
  });

  test("all 400 printed bounds and estimates, but for one misprint", () => {
    const printed = rows.flatMap((row) =>
      row.verdicts
        .filter(({ figure }) => ["estimate", "berryBound"].includes(figure))
        .map((verdict) => ({ row, ...verdict })),
    );
    expect(printed).toHaveLength(400);
    const off = printed.filter(({ printed, ours }) => !(Math.abs(printed - ours) <= 0.00051));
    expect(off.map(({ row, ours }) => [nameOf(row), ours.toFixed(4)])).toEqual([
      ["beta(0.5, 0.5) 100 m-run", "0.1269"],
    ]);
  });

  test("the verdicts find the misprints, and the simulations that are too low", async () => {
    // Some cells lie within 3% of their tolerance, so the deviation behind it must be known better than that.
    const spec = readFileSync("examples/lin-shiau.bandit.json", "utf8").replaceAll(
      '"replicates": 1000,',
      '"replicates": 1e5,',
    );
    const { experiments } = await runSpec(spec, { directory: "examples" });
    const wrong = experiments
      .flatMap(({ rows }) => rows)
      .flatMap((row) => row.verdicts.filter(({ agrees }) => !agrees).map((verdict) => ({ row, ...verdict })));
    const simulations = wrong.filter(({ figure }) => figure === "simulated");
    expect(
      wrong.filter(({ figure }) => figure !== "simulated").map(({ row, figure }) => `${nameOf(row)} ${figure}`),
    ).toEqual([
      // 0.500499, printed as 0.501.
      "beta(1, 2) 1000 k-failure estimate",
      "beta(0.5, 0.5) 100 m-run m",
      "beta(0.5, 0.5) 100 m-run estimate",
      "beta(0.5, 0.5) 1000 non-recalling-m-run m",
    ]);
    expect(simulations.every(({ printed, ours }) => printed < ours)).toBe(true);
    expect(Object.keys(columns).map((type) => simulations.filter(({ row }) => row.strategy === type).length)).toEqual([
      28, 13, 0, 0,
    ]);
  });
});

test("the report's empirical column is too low to include learning, and its other columns are near the exact rates", async () => {
  const rows = await rowsOf("empirical-run");
  const printed = (row) => row.verdicts.find(({ figure }) => figure === "simulated");
  const empirical = rows.filter(({ exact }) => exact === null);
  expect(empirical).toHaveLength(30);
  expect(
    empirical.filter((row) => !printed(row).agrees && printed(row).printed < printed(row).ours).length,
  ).toBeGreaterThanOrEqual(19);
  for (const row of rows.filter(({ exact }) => exact !== null))
    expectWithin(printed(row).printed, row.exact, 0.0065, row.series);

  const { details, simulated } = empirical.find(({ prior, horizon }) => prior === "beta(1, 1)" && horizon === 1000);
  const tolerance = (deviation, rounding) => (4.5 * deviation) / Math.sqrt(simulated.replicates) + rounding;
  expectWithin(details.meanM, 19.9, tolerance(simulated.detailDeviations.meanM, 0.05));
  expectWithin(details.afterLearning, 0.068, tolerance(simulated.detailDeviations.afterLearning, 0.0005));
  expectWithin(simulated.mean, 0.095, tolerance(simulated.standardDeviation, 0.0005));
});

test.each(JSON.parse(readFileSync(fixture("exact-cases.json"), "utf8")))(
  "exact cases for $prior.type at n = $horizon",
  (item) => {
    const { prior, horizon } = item;
    expectWithin(constantBound(prior, horizon), item.lowerBound, 1e-8, "constant price");
    for (const { strategy, failureRate } of item.exact)
      expectWithin(exactRate({ prior, horizon, strategy }), failureRate, 1e-8, strategy.type);
  },
);

test.each([
  [beta(1, 1), 0.0495],
  [beta(2, 2), 0.115],
  [beta(1, 3), 0.2762],
])("the optimal non-recalling rate of %o at n = 1,000", (prior, rate) => {
  expectWithin(exactRate({ prior, horizon: 1000, strategy: "optimal-non-recalling" }), rate, 0.00005);
});

test.each([
  ["cbt", 100, 14.585048],
  ["cbt", 1000, 51.078313],
  ["two-target", 100, 15.16826],
  ["two-target", 1000, 52.461265],
])("expected failures of %s at n = %i", (strategy, horizon, failures) => {
  expectWithin(horizon * exactRate({ prior: uniform, horizon, strategy }), failures, 5e-7);
});

test("empirical CBT fails 53.56 ± 0.03 times in 1,000 trials", () => {
  expectMean(simulate({ prior: uniform, horizon: 1000, strategy: "empirical-cbt" }, 20_000), 53.56, 1000);
});

test("non-recalling m-run at n = 10⁹", () => {
  const question = { prior: uniform, horizon: 1e9, strategy: "non-recalling-m-run" };
  expect(theory(question).parameters).toEqual({ m: 31_621 });
  expectWithin(exactRate(question), 6.3233e-5, 5e-10);
  expectMean(simulate(question, 40_000), 63_233, 0);
});

test("Berry's bound is not always a bound", () => {
  const question = { prior: beta(0.5, 0.5), horizon: 100, strategy: "non-recalling-m-run" };
  expect(exactRate(question)).toBeLessThan(theory(question).berryBound);
});
