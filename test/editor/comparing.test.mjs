// Comparing strategies over several settings, in a narrow panel: titles, the filter, columns, code and CSV.
import Papa from "papaparse";
import { expect, test } from "vitest";
import { specOf, textOf, useSharedEditor } from "./harness/suite.mjs";

const late = {
  name: "Late",
  prior: { type: "data", file: "back-ends.csv" },
  arms: "data",
  warmStart: true,
  delay: [0, 5, 20],
  batch: [1, 10],
  horizon: 40,
  strategies: ["round-robin", "greedy", "gittins", "thompson"],
  replicates: 200,
  fitInterval: false,
};
const horizons = {
  name: "Horizons",
  prior: "uniform",
  horizon: [100, 200, 5000],
  strategies: ["k-failure", { type: "non-recalling-m-run", m: [9, 70] }],
  replicates: 200,
  published: { file: "printed.csv", replicates: 1000 },
};
const records = Array.from({ length: 12 }, (_, arm) => `b${arm},${arm === 3 ? 39 : 5 + arm},40`);
const files = {
  "comparing.bandit.json": specOf(late, horizons),
  "back-ends.csv": `name,successes,trials\n${records.join("\n")}\n`,
  "printed.csv": 'prior,series,horizon,figure,value\n"uniform(0, 1)",k-failure,200,simulated,0.500\n',
};

let editor;
const viewport = { width: 1280, height: 900 };
useSharedEditor({ files, open: "comparing.bandit.json", viewport }, (opened) => (editor = opened));

const table = () => editor.panel.getByRole("grid");
const filter = () => editor.panel.getByRole("textbox", { name: "Filter" });
const button = (name) => editor.panel.getByRole("button", { name, exact: true });
const tick = (name) => editor.panel.getByRole("checkbox", { name, exact: true }).first().click();
const chartMenu = () => editor.panel.getByRole("combobox", { name: "Chart", exact: true });
const chartTitle = () => expect.poll(() => editor.panel.getByRole("figure").getAttribute("aria-label"));
const caption = () => textOf(editor.panel.getByRole("region", { name: "Table" }));

test("plots say once what they share, and the table has only what bears on a warm pool", async () => {
  await editor.clickLens("Run all");
  await editor.choose("Experiment", "Late");
  await editor.panel.locator(".verdict[aria-busy=false]").waitFor();
  await editor.choose("Layout", "Paper's layout");
  await editor.choose("Chart", "Build-up");
  await textOf(editor.panel.locator(".sharedTitle")).toMatch(/back-ends\.csv.*, n = 40$/);
  const legend = editor.panel.getByRole("group", { name: "Legend" }).getByRole("button");
  await expect.poll(async () => (await legend.allInnerTexts()).sort()).toEqual(["gittins", "greedy", "thompson"]);
  await textOf(table()).toContain("Simulated");
  await textOf(table()).not.toMatch(/subsample|Berry/);
});

test("a letter typed in the closed menu changes the chart with it", async () => {
  // The toolkit keeps quiet about a return to the choice that the menu had when it was last opened.
  await editor.choose("Chart", "Ranking");
  await editor.choose("Chart", "Build-up");
  await chartTitle().toBe("Failures building up over the trials");
  await chartMenu().press("r");
  await chartTitle().toBe("Strategies ranked");
});

test("Copy as Code offers each winner on show, or copies the only one", async () => {
  await editor.choose("Experiment", "Horizons");
  await caption().toContain("9 rows");
  await editor.panel.locator(".verdict[aria-busy=false]").waitFor();
  await button("Copy as Code").click();
  const winners = editor.panel.getByRole("group", { name: "Winners" }).getByRole("button");
  await textOf(winners).toMatch(/^.*n = 200, .*\(m = 9\)\n.*n = 5,000, .*\(m = 70\)$/);
  await winners.first().click();
  await textOf(editor.statusBar).toMatch(/n = 200, .*m = 9/);

  await filter().fill("n≥500");
  await caption().toContain("3 of 9 rows");
  await button("Copy as Code").click();
  await textOf(editor.statusBar).toMatch(/n = 5,000, .*m = 70/);
  await filter().fill("strategy=non-recalling-m-run n=100,200");
  await caption().toContain("4 of 9 rows");
  await filter().clear();
});

test("Simulated takes its margin with it, and a disagreement brings back the column of its mark", async () => {
  await editor.choose("Layout", "Paper's layout");
  await button("Columns").click();
  for (const name of ["Simulated", "Exact"]) await tick(name);
  await textOf(table()).not.toMatch(/Simulated|Exact|95%/);
  await editor.panel.getByText(/Printed figures/).click();
  await editor.panel.getByRole("button", { name: /simulated is printed as 0\.500/ }).click();
  await textOf(table().locator(".active.disputed")).toMatch(/^0\.\d{4}/);
  await button("Reset").click();
});

test("a CSV that follows a table of regrets holds its regrets", async () => {
  await editor.choose("Layout", "Row per result");
  await editor.choose("Digits", "1 place");
  await button("Columns").click();
  await tick("Regret");
  await button("Export").click();
  await button("CSV").click();
  await editor.saveAs("regrets.csv");
  const firstLine = () => Papa.parse(editor.read("regrets.csv"), { header: true }).data[0];
  await expect.poll(firstLine).toMatchObject({ series: "k-failure", horizon: "100", "exact.regret": "22" });
  await textOf(table().locator("tbody tr").first()).toMatch(/k-failure\s+22\.0/);
});
