// The side panel's own controls, in one sitting: each test takes up where the last left off.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { specOf, textOf, useSharedEditor } from "./harness/suite.mjs";

const spec = specOf({
  prior: { type: "uniform" },
  horizon: [100, 1000],
  strategies: [{ type: "k-failure", k: [1, 2, 3] }, "optimal-non-recalling"],
  replicates: 1000,
});

let editor;
useSharedEditor({ files: { "a.bandit.json": spec }, open: "a.bandit.json" }, (opened) => (editor = opened));

const tables = () => editor.panel.getByRole("grid");
const title = (name) => tables().getByRole("columnheader", { name, exact: true });
const filter = () => editor.panel.getByRole("textbox", { name: "Filter" });
const chart = (name) => editor.panel.getByRole("figure", { name });
const firstLine = () => tables().locator("tbody").getByRole("row").first();
const press = (key) => editor.page.keyboard.press(key);

test("a short table in the paper's layout shows every strategy without scrolling sideways", async () => {
  await editor.clickLens(/Run$/);
  await editor.lens("Rerun").waitFor();
  await textOf(tables()).toMatch(/k-failure \(k = 1\)[^]*0\.1507[^]*optimal-non-recalling[^]*0\.0495/);
  await textOf(tables()).toMatch(/Berry's\s+bound/);
  // The bounds alone never come ahead of the rates.
  await textOf(tables().first()).toContain("0.1507");
  const overflows = (all) => all.filter((table) => table.scrollWidth > table.clientWidth).length;
  await expect.poll(() => tables().evaluateAll(overflows)).toBe(0);
});

test("the other layouts put rates side by side, or give each result a line", async () => {
  await editor.choose("Layout", "Rates only");
  await textOf(tables()).toMatch(/1,000\s+0\.1507\s+0\.1623\s+0\.1710\s+0\.0495/);
  await editor.choose("Layout", "Row per result");
  await textOf(firstLine()).toMatch(/^100\s+k-failure \(k = 1\)\s+0\.2197/);
});

test("a click on a title sorts, and a second reverses", async () => {
  await title("Exact").click();
  await textOf(firstLine()).toMatch(/^1,000\s+optimal-non-recalling/);
  await title("Exact").click();
  await textOf(firstLine()).toMatch(/^100\s+k-failure \(k = 3\)/);
});

test("the filter narrows the table and the chart", async () => {
  await filter().fill("failure k<3");
  await textOf(editor.panel.getByRole("region", { name: "Table" })).toContain("4 of 8 rows");
  await textOf(editor.panel.getByRole("group", { name: "Legend" })).toMatch(/^k-failure\s+Lower bound$/);
});

test("it comes back whole after being hidden", async () => {
  await editor.page.getByRole("tab", { name: /^Many Arms, Editor/ }).click();
  await editor.command("File: New Untitled Text File");
  await editor.page.locator("iframe.webview").waitFor({ state: "detached" });
  await editor.clickLens("wins");
  await textOf(firstLine()).toMatch(/^100\s+k-failure \(k = 2\)/);
  expect(await filter().inputValue()).toBe("failure k<3");
  await filter().clear();
});

test("the keyboard reaches the table, sorts it and selects the source", async () => {
  await editor.panel.getByRole("checkbox", { name: "Regret" }).focus();
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) await press(key);
  await expect.poll(() => title("Simulated").getAttribute("aria-sort")).toBe("ascending");
  for (const key of ["ArrowDown", "Enter"]) await press(key);
  await editor.text.locator(".selected-text").first().waitFor();
  await editor.command("View: Focus First Editor Group");
  await textOf(editor.statusBar).toContain(`(${'"optimal-non-recalling"'.length} selected)`);
});

test.each([
  ["Against horizon", "Failure rate against horizon", 1],
  ["Ranking", "Strategies ranked", 1],
  ["Spread", "Spread of the failure rate", 4],
  ["Build-up", "Failures building up", 1],
  ["Timeline", "The arms of one replicate", 4],
  ["Prior", "Where arms come from", 1],
  ["Keep or drop", "keep or drop", 1],
  ["Against parameter", "Failure rate against k", 2],
])("the chart %j is drawn", async (choice, name, plots) => {
  const drawn = (canvases) =>
    canvases.filter((canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    ).length;
  await editor.choose("Chart", choice);
  await expect.poll(() => chart(name).getByRole("img").evaluateAll(drawn)).toBe(plots);
});

test("after a new seed, simulated rates stand out as changed, and exact ones do not", async () => {
  const cell = (place) => firstLine().getByRole("gridcell").nth(place);
  const [exact, simulated] = [cell(0), cell(1)];
  const before = await simulated.innerText();
  await editor.panel.getByRole("button", { name: "New seed" }).click();
  await expect.poll(() => simulated.getAttribute("title")).toBe(`Was ${before}.`);
  await textOf(exact).toBe("0.0495");
  expect(await simulated.getAttribute("class")).toContain("changed");
  expect(await exact.getAttribute("class")).not.toContain("changed");
});

test("the chart is exported as a PNG fit for print", async () => {
  await editor.lens("Rerun").waitFor();
  await editor.panel.getByRole("button", { name: "Export" }).click();
  await editor.panel.getByRole("button", { name: "PNG" }).click();
  await editor.saveAs("chart.png");
  const png = () => readFileSync(join(editor.folder, "chart.png"));
  await expect.poll(() => png().toString("latin1", 1, 4)).toBe("PNG");
  const width = png().readUInt32BE(16);
  expect(width).toBe(2160);
});
