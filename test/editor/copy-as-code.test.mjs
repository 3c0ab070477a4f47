// From a verdict to code, pasted into a file as a user would.
import { expect, test } from "vitest";
import { specOf, textOf, useSharedEditor } from "./harness/suite.mjs";

const files = {
  "a.bandit.json": specOf({
    prior: { type: "data", file: "links.csv" },
    arms: "data",
    warmStart: true,
    delay: [0, 7],
    horizon: 200,
    strategies: ["round-robin", "gittins", "ucb1"],
    replicates: 200,
    fitInterval: false,
  }),
  "links.csv": "link,successes,trials\nnorth,9,40\nsouth,38,40\neast,20,40\nwest,30,40\n",
  "player.txt": "",
};

let editor;
useSharedEditor({ files, open: "a.bandit.json" }, (opened) => (editor = opened));

async function expectCopied(rowName, code) {
  await textOf(editor.statusBar).toMatch(rowName);
  await editor.open("player.txt");
  for (const key of ["a", "v", "s"]) await editor.page.keyboard.press(`ControlOrMeta+${key}`);
  await expect.poll(() => editor.read("player.txt")).toContain(code);
  expect(editor.read("player.txt")).toContain("south: { successes: 38, failures: 2 }");
}

test("the verdict's button copies the winner", async () => {
  await editor.clickLens(/Run$/);
  await editor.lens("Rerun").waitFor();
  await textOf(editor.panel.getByRole("status", { name: "Verdict" })).toContain("gittins wins at both delays");
  await editor.panel.locator(".verdict[aria-busy=false]").waitFor();
  await editor.panel.getByRole("button", { name: "Copy as Code" }).click();
  await expectCopied(/delay = 7, gittins/, 'strategy: { type: "gittins" }');
});

test("the panel copies the row that is picked", async () => {
  await editor.choose("Layout", "Row per result");
  await editor.panel.getByRole("rowheader", { name: "ucb1" }).first().click();
  await editor.panel.getByRole("button", { name: "Copy Row as Code" }).click();
  await expectCopied(/delay = 0, ucb1/, 'strategy: { type: "ucb1", subsample: 4 }');
});

test("a rate in the inline table copies its row", async () => {
  await editor.open("a.bandit.json");
  await editor.page.keyboard.press("ControlOrMeta+End");
  await editor.inlineResults.locator("table a").first().click();
  await expectCopied(/delay = 0, round-robin/, 'strategy: { type: "round-robin" }');
});
