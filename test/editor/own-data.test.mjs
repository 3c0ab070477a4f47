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
};

let editor;
useEditor({ files }, (opened) => (editor = opened));

async function acceptGuess(label) {
  await editor.page.locator(".quick-input-list .monaco-list-row.focused").getByText(label).waitFor();
  await editor.page.keyboard.press("Enter");
}

test("the Explorer's menu takes an export to a result, by accepting each guess", async () => {
  await editor.sidebarRow("ads.csv").click({ button: "right" });
  const item = editor.page.getByRole("menuitem", { name: "New Experiment from CSV" });
  await item.hover();
  await editor.page.keyboard.press("Enter");
  await acceptGuess("Clicks holds successes");
  await acceptGuess("Impr. holds trials");
  await textOf(editor.panel.getByRole("status", { name: "Verdict" })).toContain("wins");
  await textOf(editor.panel.locator("body")).toContain("Total: Account");
  expect(editor.read("ads.bandit.json")).toContain('"columns": { "successes": "Clicks", "trials": "Impr." }');
});

test("the palette asks for the file, and for the trials behind rates", async () => {
  await editor.command("Many Arms: New Experiment from CSV", "pings.csv");
  await acceptGuess("loss holds failure rates");
  await acceptGuess("The same number on every line");
  await editor.page.getByText("How many trials lie behind each line? (Press").waitFor();
  await editor.page.keyboard.type("4\n");
  await textOf(editor.panel.locator("body")).toContain("The arms of pings.csv");
  expect(editor.read("pings.bandit.json")).toContain('"columns": { "failureRate": "loss", "trials": 4 }');
});
