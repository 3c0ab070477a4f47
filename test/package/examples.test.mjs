// Every example runs, and shows what its comment says that it shows.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { exportResults, runFile, runSpec } from "../../src";
import { strategies } from "../../src/engine/strategies/catalogue";
import { readOrThrow } from "../../src/library/specs";
import { beats } from "../../src/report/contest";
import { expectWithin, readCsv } from "../engine/support.mjs";

const rateOf = (row) => row.exact ?? row.simulated.mean;
const ratesOf = (rows, series) => rows.filter((row) => row.series === series).map(rateOf);
const rising = (rates) => rates.length > 1 && rates.every((rate, i) => i === 0 || rate > rates[i - 1]);
const falling = (rates) => rising(rates.toReversed());
const below = (rows, one, other) => ratesOf(rows, one).every((rate, i) => rate < ratesOf(rows, other)[i]);
const inOrder = (rows, ...series) => series.slice(1).every((other, i) => below(rows, series[i], other));

const claims = {
  "first-experiment": (rows) => inOrder(rows, "gittins", "non-recalling-m-run", "m-run", "k-failure"),
  "network-links": (rows) =>
    inOrder(rows, "gittins", "empirical-gittins", "k-failure", "round-robin") && rows[0].details.fittedA > 0,
  ads: (rows) =>
    below(rows.slice(0, 9), "gittins", "ab-test") &&
    rising(rows.filter(({ series }) => series === "thompson").map(({ details }) => details.pickedBest)) &&
    beats(rows.at(-1), rows.at(-3)),
  "one-failure-is-best": (rows) => rising(rows.slice(0, 8).map(rateOf)) && rising(rows.slice(8).map(rateOf)),
  "imperfect-arms": (rows) =>
    ["non-recalling-m-run", "Empirical"].every((series) => falling([...ratesOf(rows, series), 0.2])),
  "any-prior": (rows) => rows.every(({ series }) => falling(ratesOf(rows, series))),
  "beta-rate-levels-off": (rows) =>
    rateOf(rows.at(-2)) > 0.9 * rateOf(rows.at(-5)) && rateOf(rows.at(-1)) < 0.4 * rateOf(rows.at(-4)),
  convergence: (rows) => rows.slice(-4, -2).every(({ exact, asymptotic }) => Math.abs(exact / asymptotic - 1) < 0.05),
  "wrong-prior": (rows) => below(rows, "Right", "Gloomy") && below(rows, "Right", "Hopeful"),
  "whole-field": (rows) =>
    rows.length === strategies.filter(({ type }) => type !== "threshold" && type !== "module").length &&
    rows.every((row) => rateOf(row) > row.lowerBound && rateOf(row) <= rateOf(rows.at(-1))),
  "known-or-unknown": (rows) => below(rows, "non-recalling-m-run", "empirical-non-recalling-m-run"),
  "own-threshold": (rows) => rows.every(({ exact }) => exact >= rows.at(-1).exact),
  "tune-an-idea": (rows) =>
    below(rows, "Straight bar (c = best)", "Straight bar (c = 1)") &&
    below(rows, "optimal-non-recalling", "Curved bar"),
  router: (rows) =>
    below(rows, "Adapting", "round-robin") && ratesOf(rows, "Adapting")[1] < ratesOf(rows, "Settling")[1],
  "beyond-the-mean": (rows) =>
    rows[2].simulated.quantiles[0.99] > rows[3].simulated.quantiles[0.99] &&
    rising(rows.slice(4, -2).map(({ details }) => details.searchFailures)) &&
    falling(rows.slice(4, -2).map(({ details }) => details.committedFailures)) &&
    rows.at(-2).simulated.interval[1] > rows.at(-1).simulated.interval[0] &&
    beats(rows.at(-2), rows.at(-1)),
  "own-module": (rows) => rows.every((row) => rateOf(row) < 0.2),
};

const names = readdirSync("examples").flatMap((name) => name.match(/^(.*)\.bandit\.json$/)?.[1] ?? []);

/** These are checked against print, further down. */
const ofPapers = ["lin-shiau", "lin-shiau-latex", "empirical-run"];
const textOf = (name) => readFileSync(`examples/${name}.bandit.json`, "utf8");
const inExamples = { directory: "examples" };

function finishedRows({ experiments }) {
  const rows = experiments.flatMap(({ rows }) => rows);
  expect(rows.filter(({ error, finished }) => error || !finished)).toEqual([]);
  return rows;
}

test.each(names.filter((name) => !ofPapers.includes(name)))("%s", async (name) => {
  expect(finishedRows(await runFile(`examples/${name}.bandit.json`, { allowModules: true }))).toSatisfy(claims[name]);
});

describe("lin-shiau", () => {
  const columns = {
    "m-run": "m_run",
    "n-learning": "n_learning",
    "non-recalling-m-run": "non_recalling",
    "k-failure": "one_failure",
  };
  const reference = readCsv("test/engine/fixtures/exact-lin-shiau.csv");
  const referenceFor = ({ prior, horizon }) =>
    reference.find(({ a, b, n }) => prior === `beta(${a}, ${b})` && n === horizon);
  const nameOf = (row) => `${row.prior} ${row.horizon} ${row.strategy}`;
  let results, rows;
  beforeAll(async () => {
    // Some cells lie within 3% of their tolerance, so the deviation behind it must be known better than that.
    results = await runSpec(textOf("lin-shiau").replaceAll('"replicates": 1000,', '"replicates": 1e5,'), inExamples);
    rows = finishedRows(results);
  });

  test("all 320 exact rates, lower bounds and parameters", () => {
    expect(rows).toHaveLength(320);
    expect(rows.filter(({ verdicts }) => verdicts.length === 0)).toEqual([]);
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

  test("the verdicts find the misprints, and the simulations that are too low", () => {
    const wrong = rows.flatMap((row) =>
      row.verdicts.filter(({ agrees }) => !agrees).map((verdict) => ({ row, ...verdict })),
    );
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

  test("lin-shiau-latex has the rows of Table 1, and makes them one LaTeX table with their columns", async () => {
    const [whole, forLatex] = ["lin-shiau", "lin-shiau-latex"].map(
      (name) => readOrThrow(textOf(name), inExamples).experiments,
    );
    expect(forLatex.map(({ cases }) => cases.map(({ job, printed }) => [job, printed]))).toEqual([
      whole[0].cases.map(({ job, printed }) => [job, printed]),
    ]);
    const experiments = [{ ...results.experiments[0], table: forLatex[0].table }];
    const latex = await exportResults({ ...results, experiments }, "latex");
    expect(latex.match(/\\begin\{table\}/g)).toHaveLength(1);
    const [, titles, ...lines] = latex.match(/^[^%].* \\\\$/gm);
    expect(titles).toContain("$k_n$ & $E$ & $S$ & $m_n$ & $E$ & $S$ & $u_n$ & $E$ & $S$ & $E$ & $S$");
    expect(lines).toHaveLength(40);
    // As they print it, but for the simulations.
    const printed = "beta(1, 1) & 100 & 13 & 0.127 & 9 & 0.181 & S & 9 & 0.143 & S & 9 & 0.165 & S & 0.191 & S";
    const isSimulated = (place) => [6, 9, 12, 14].includes(place);
    expect(
      lines[0]
        .split(" & ")
        .map((cell, place) => (isSimulated(place) ? "S" : cell))
        .join(" & "),
    ).toBe(printed);
  });
});

test("empirical-run: the report's empirical column is too low to include learning, and its other columns are near the exact rates", async () => {
  const rows = finishedRows(await runFile("examples/empirical-run.bandit.json"));
  expect(rows).toHaveLength(90);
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

test("the router retries, leaves a back end that dies, and keeps what all its processes learnt through a restart", () => {
  const lines = execFileSync(process.execPath, ["examples/router.mjs"], { encoding: "utf8" }).trim().split("\n");
  const [first, second, third] = lines.map((line) => {
    const [, title, ...counts] = line.match(
      /^(.*): (\d+) of 1000 failed, after (\d+) retries \((\d+) refused, (\d+) timed out\)\. \d+ went to \w+\.$/,
    );
    const [failed, retries, refused, late] = counts.map(Number);
    return { title, failed, retries, refused, late };
  });
  const all = (key) => first[key] + second[key] + third[key];
  expect(second.refused).toBeGreaterThan(0);
  expect(second.refused).toBeLessThan(80);
  expect(third.refused).toBeLessThan(20);
  // Those of the CSV file, and every attempt so far in either process.
  expect(third.title).toContain(`${840 + 2000 + first.retries + second.retries} outcomes`);
  expect(all("late")).toBeGreaterThan(0);
  // Taking turns would fail 17% of first attempts at first, and 29% later.
  expect(all("retries")).toBeLessThan(0.14 * 3000);
  expect(all("failed")).toBeLessThan(all("retries") / 2);
});
