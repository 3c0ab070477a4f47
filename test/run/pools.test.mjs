// The questions that an analyst asks of a pool, from the spec to the verdict.
import { expect, test } from "vitest";
import { checkSpec, exportResults, runSpec } from "../../src";
import { verdictSentence } from "../../src/report/verdict";
import { directory, file } from "./support.mjs";

const run = (experiment) => runSpec({ experiments: [{ replicates: 400, exact: false, ...experiment }] }, { directory });

test("a table says so when its picks come from few replicates", async () => {
  const tableOf = async (keys) =>
    exportResults(await run({ prior: "uniform", arms: 3, horizon: 60, strategies: ["ab-test"], ...keys }), "markdown");
  expect(await tableOf({ pick: true, replicates: 6 })).toContain("come from only 6 replicates");
  expect(await tableOf({ pick: true, replicates: 100 })).not.toContain("rough");
  expect(await tableOf({ replicates: 6 })).not.toContain("rough");
});

test("a number of arms sweeps, names its rows, and is a column and a chart's axis", async () => {
  const sweep = { prior: "uniform", horizon: 60, strategies: ["gittins", "ab-test"], pick: true };
  const results = await run({
    ...sweep,
    arms: [2, 5, 20],
    charts: [{ kind: "parameter", figure: "pickedBest" }],
  });
  const [{ rows }] = results.experiments;
  expect(rows.map(({ arms }) => arms)).toEqual([2, 2, 5, 5, 20, 20]);
  expect(rows[2].simulated).toEqual((await run({ ...sweep, arms: 5 })).experiments[0].rows[0].simulated);
  expect(verdictSentence(results.experiments[0])).toMatch(/at all 3 pool sizes/);
  expect(await exportResults(results, "markdown")).toMatch(/Pool size.*Simple regret.*Picked the best/s);
  expect(await exportResults(results, "svg")).toContain("The pool size");
  expect(checkSpec({ experiments: [{ ...sweep, arms: [2, "data"] }] })[0].message).toMatch(/Only numbers/);
});

test("the verdict says how many new arms did best", async () => {
  const lines = [30, 70, 45, 60, 35].map((successes) => `${successes},100`);
  const prior = { type: "data", file: file("few.csv", ["successes,trials", ...lines].join("\n")) };
  const experiment = {
    prior,
    arms: "data",
    warmStart: true,
    fitInterval: false,
    horizon: 5000,
    strategies: ["gittins"],
  };
  const { experiments } = await run({ ...experiment, newArms: [0, 2, 40] });
  expect(verdictSentence(experiments[0])).toMatch(
    /The best number of new arms is 40: gittins then has a failure rate of 0\.\d+, against .* with none\./,
  );
  const [problem] = checkSpec({ experiments: [{ prior: "uniform", horizon: 9, strategies: ["gittins"], newArms: 2 }] });
  expect(problem.message).toMatch(/need a `data` prior/);
});
