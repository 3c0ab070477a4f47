// From a CSV file in the Explorer to a result.
import { expect, test } from "vitest";
import { textOf, useEditor } from "./harness/suite.mjs";

const files = {
  "ads.csv": `Campaign report
Campaign,Clicks,Impr.,CTR,Cost
Spring,20,"1,000",2.00%,12.50
Summer,150,"1,200",12.50%,80.10
Autumn,40,900,4.44%,21.00
Winter,300,"1,500",20.00%,150.75
Total: Account,510,"4,600",11.09%,264.35
`,
  "pings.csv": "host,loss\nnorth,25%\nsouth,0%\neast,50%\nwest,0%\n",
  "requests.jsonl": Array.from({ length: 60 }, (_, line) =>
    JSON.stringify({ server: "abc"[line % 3], status: line % 7 ? 200 : 503, ms: 10 * line }),
  ).join("\n"),
};

let editor;
useEditor({ files }, (opened) => (editor = opened));

const status = (name) => editor.panel.getByRole("status", { name });
const armsListed = () => textOf(editor.panel.getByRole("grid", { name: "Arms" }).getByRole("rowheader"));

async function acceptGuess(label) {
  await editor.page.locator(".quick-input-list .monaco-list-row.focused").getByText(label).waitFor();
  await editor.page.keyboard.press("Enter");
}

test("the Explorer's menu takes an export to a result, by accepting its guess", async () => {
  await editor.sidebarRow("ads.csv").click({ button: "right" });
  const item = editor.page.getByRole("menuitem", { name: "New Experiment from CSV" });
  await item.hover();
  await editor.page.keyboard.press("Enter");
  await acceptGuess("4 arms, 510 successes in 4,600 trials");
  await textOf(status("Leader")).toContain("Winter leads");
  await textOf(editor.panel.locator("body")).toMatch(/Total: Account.*Next batch/s);
  await textOf(editor.inlineResults).toContain("Winter leads");
  expect(editor.read("ads.bandit.json")).toContain('"columns": { "successes": "Clicks", "trials": "Impr." }');
});

test("the arms are sorted, filtered and exported with the split of a batch", async () => {
  await editor.panel.getByRole("textbox", { name: "Trials in the next batch" }).fill("1,234");
  await textOf(status("Split")).toContain("1,234 trials to Winter");
  await editor.panel.getByRole("columnheader", { name: "Arm", exact: true }).click();
  await editor.panel.getByRole("textbox", { name: "Filter" }).fill("trials>=1000");
  await armsListed().toBe("Spring\nSummer\nWinter");
  await editor.panel.getByRole("button", { name: "Export" }).click();
  await editor.panel.getByRole("button", { name: "CSV" }).click();
  await editor.saveAs("split.csv");
  await expect.poll(() => editor.read("split.csv")).toMatch(/,next\nSpring,.*,0\nSummer,.*,0\nWinter,.*,1234\n$/);
});

test("the strategies are a click away, and the lens brings back a report that follows the file", async () => {
  await editor.panel.getByRole("button", { name: "Strategies" }).click();
  await textOf(status("Verdict")).toContain("horizons");
  editor.write("ads.csv", "Campaign,Clicks,Impr.\nSpring,600,2000\nSummer,150,1200\n");
  await editor.clickLens(/Arms$/);
  await textOf(status("Leader")).toContain("Spring leads");
  // Only the run is out of date.
  await editor.lens("Stale").waitFor();
  await textOf(editor.panel.getByRole("alert")).toBe("");
  await editor.panel.getByRole("button", { name: "Strategies" }).click();
  await textOf(editor.panel.getByRole("alert")).toContain("Stale");
});

test("the palette asks for the file, and for the trials behind rates", async () => {
  await editor.command("Many Arms: New Experiment from CSV", "pings.csv");
  await acceptGuess("Failure rate: loss");
  await acceptGuess("The same number on every line");
  await editor.page.getByText("How many trials lie behind each line? (Press").waitFor();
  await editor.page.keyboard.type("4\n");
  await acceptGuess("4 arms, 13 successes in 16 trials");
  await textOf(editor.panel.locator("body")).toContain("The arms of pings.csv");
  expect(editor.read("pings.bandit.json")).toContain('"columns": { "trials": 4, "failureRate": "loss" }');
});

test("a log's test is built from the menu, with a way back", async () => {
  await editor.command("Many Arms: New Experiment from CSV", "requests.jsonl");
  for (const label of ["Something else", "Arm…"]) await editor.pick(label);
  await editor.choice("None: each line is an arm").waitFor();
  await editor.page.locator(".quick-input-titlebar").getByRole("button", { name: /^Back/ }).click();
  for (const label of ["Successes…", "The lines that pass a test"]) await editor.pick(label);
  // The last list had the same columns, and may linger while a run is busy.
  await editor.page.getByPlaceholder("Which column is to be tested").waitFor();
  for (const label of ["0 · 10 · 20", "is below"]) await editor.pick(label);
  await editor.page.getByText("Below which number does a line pass? (Press").waitFor();
  await editor.page.keyboard.press("Escape");
  await editor.pick("is below");
  await editor.page.getByText("Below which number does a line pass? (Press").waitFor();
  await editor.page.keyboard.type("300\n");
  await acceptGuess("3 arms, 25 successes in 60 trials");
  await textOf(editor.panel.locator("body")).toContain("of 3 arms, from 60 trials");
  expect(editor.read("requests.bandit.json")).toContain('"below": 400 }, "ms": { "below": 300 } }');
});
