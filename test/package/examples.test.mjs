// Every example runs, and shows what its comment says that it shows.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { exportResults, runFile } from "../../src";
import { strategies } from "../../src/engine/strategies/catalogue";
import { beats } from "../../src/report/contest";

const rateOf = (row) => row.exact ?? row.simulated.mean;
const ratesOf = (rows, series) => rows.filter((row) => row.series === series).map(rateOf);
const rising = (rates) => rates.length > 1 && rates.every((rate, i) => i === 0 || rate > rates[i - 1]);
const falling = (rates) => rising(rates.toReversed());
const below = (rows, one, other) => ratesOf(rows, one).every((rate, i) => rate < ratesOf(rows, other)[i]);
const inOrder = (rows, ...series) => series.slice(1).every((other, i) => below(rows, series[i], other));
const checkedAgainstPrint = (rows) => rows.every(({ verdicts }) => verdicts.length > 0);

const claims = {
  "first-experiment": (rows) => inOrder(rows, "gittins", "non-recalling-m-run", "m-run", "k-failure"),
  "lin-shiau": checkedAgainstPrint,
  "lin-shiau-latex": checkedAgainstPrint,
  "empirical-run": checkedAgainstPrint,
  "network-links": (rows) =>
    inOrder(rows, "gittins", "empirical-gittins", "k-failure", "round-robin") && rows[0].details.fittedA > 0,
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

test.each(names)("%s", async (name) => {
  const { experiments } = await runFile(`examples/${name}.bandit.json`, { allowModules: true });
  const rows = experiments.flatMap(({ rows }) => rows);
  expect(rows.filter(({ error, finished }) => error || !finished)).toEqual([]);
  expect(rows).toSatisfy(claims[name]);
});

test("Lin and Shiau's Table 1 is one LaTeX table, with their columns", async () => {
  const latex = await exportResults(await runFile("examples/lin-shiau-latex.bandit.json"), "latex");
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
