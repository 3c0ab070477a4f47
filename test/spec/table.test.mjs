import { expect, test } from "vitest";
import { readSpec } from "../../src/spec/read";
import { completionsAt } from "../../src/spec/typing/completion";
import { helpAt } from "../../src/spec/typing/help";
import { filesOf, fixed, onlyProblem, specText } from "./helpers.mjs";

const withColumns = (...columns) => ({ table: { columns } });

test("a table names figures, parameters of any kind, and strategies", () => {
  const strategies = [
    { type: "m-run", m: [2, 3] },
    { type: "threshold", successes: "c * f", parameters: { c: 2 } },
  ];
  const columns = ["c", "parameters.m", { figure: "rate", series: "m-run", title: "R", digits: 0 }];
  const { experiments, problems } = readSpec(specText({ strategies, table: { columns, digits: 3 } }), filesOf());
  expect(problems).toEqual([]);
  expect(experiments[0].table).toEqual({
    columns: [{ figure: "c" }, { figure: "parameters.m" }, columns[2]],
    digits: 3,
  });
});

test.each([
  ["exakt", "exact"],
  ["Lower bound", "lowerBound"],
  ["95% quantile", "quantile95"],
  ["details.armsUsed", "armsUsed"],
  ["horizon", "n"],
  [
    { figure: "rate", series: "m-rum" },
    { figure: "rate", series: "m-run" },
  ],
])("the column %j is fixed to %j", (written, meant) => {
  expect(fixed(withColumns("simulated", written))).toBe(specText(withColumns("simulated", meant)));
});

test.each([
  [withColumns("exact", "N"), '"N"', /No strategy here has the parameter `N`/],
  [withColumns("printed.simulated"), '"printed.simulated"', /needs a `published` file/],
  [withColumns("colour"), '"colour"', /not a column: use `m`, `rate`/],
  [withColumns(7), "7", /`columns` takes names/],
  [{ table: { digits: 16 } }, "16", /from 0 to 15/],
  [withColumns(...Array(100).fill("rate"), "exact"), '"exact"', /limit of 100 columns/],
])("%j is one problem, with no guess at a fix", (keys, at, message) => {
  const problem = onlyProblem(keys);
  expect(problem).toMatchObject({ at, message: expect.stringMatching(message) });
  expect(problem.fix).toBeUndefined();
});

test("completion offers the figures and only this experiment's parameters, and a hover explains one", () => {
  const text = specText(withColumns("", "armsUsed"));
  const labels = completionsAt(text, text.indexOf('""') + 1, filesOf(), []).map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(["quantile95", "parameters", "m"]));
  expect(labels.filter((label) => ["k", "N", "printed.simulated"].includes(label))).toEqual([]);
  expect(helpAt(text, text.indexOf("armsUsed"), filesOf()).text).toContain("mean number of arms");
});
