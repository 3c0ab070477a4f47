// A result and the files that it reads, as VS Code's own watchers and editors report them.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { specOf, textOf, useSharedEditor } from "./harness/suite.mjs";

const quick = { horizon: 100, replicates: 100 };
const files = {
  "data/links.csv": "rate\n0.5\n0.7\n",
  "data.bandit.json": specOf({
    prior: { type: "data", file: "data/links.csv" },
    strategies: ["round-robin"],
    ...quick,
  }),
  "mine.mjs":
    "export default () => ({\n  choose: () => 0,\n  observe(success) {\n    if (!sucess) return;\n  },\n});\n",
  "module.bandit.json": specOf({ prior: "uniform", strategies: [{ type: "module", file: "mine.mjs" }], ...quick }),
  "shared.bandit.json": specOf({ prior: "uniform", strategies: ["round-robin"], ...quick }),
};

let editor;
useSharedEditor(
  { files, open: "data.bandit.json", viewport: { width: 1280, height: 800 } },
  (opened) => (editor = opened),
);
const verdict = () => textOf(editor.panel.getByRole("status", { name: "Verdict" }));

test("a result is stale while its data's folder has another name", async () => {
  await editor.clickLens(/^\s*Run$/);
  await verdict().toContain("0.4000");
  renameSync(join(editor.folder, "data"), join(editor.folder, "other"));
  await editor.lens("Stale").waitFor();
  renameSync(join(editor.folder, "other"), join(editor.folder, "data"));
  await editor.lens("Rerun").waitFor();
});

test("an edit to the data counts before it is saved", async () => {
  await editor.open("links.csv");
  await editor.page.keyboard.press("ArrowDown");
  await editor.page.keyboard.insertText("0.9\n");
  await editor.panel.getByRole("button", { name: "Run", exact: true }).click();
  await verdict().toContain("0.3000");
  expect(editor.read("data/links.csv")).toBe(files["data/links.csv"]);
  await editor.saveAll();
});

test("a module's error stands in Problems, and Go to source goes to its line", async () => {
  await editor.open("module.bandit.json");
  await editor.clickLens(/^\s*Run$/);
  await editor.panel.getByText("Go to source").first().waitFor();
  await editor.panel.getByText("Go to source").first().click();
  await editor.page.getByRole("tab", { name: "mine.mjs", selected: true }).waitFor();
  await textOf(editor.page.locator(".monaco-editor[data-uri$='mine.mjs'] .active-line-number")).toBe("4");
  await editor.command("View: Focus Problems (Errors, Warnings, Infos)");
  await textOf(editor.page.locator(".markers-panel")).toContain("sucess is not defined");
});

test("a panel that was left alone in the window goes beside the next spec", async () => {
  await editor.command("View: Focus First Editor Group");
  await editor.command("View: Close All Editors in Group");
  await editor.open("data.bandit.json");
  await editor.clickLens("Rerun");
  await verdict().toContain("0.3000");
  expect(await editor.text.isVisible()).toBe(true);
});

test("a second window has the first one's results, and the first has its", async () => {
  const second = await editor.secondWindow();
  await second.open("data.bandit.json");
  await second.lens("0.3000").waitFor();
  await second.open("shared.bandit.json");
  await second.clickLens(/^\s*Run$/);
  await second.lens("0.5000").waitFor();
  await editor.open("shared.bandit.json");
  await editor.lens("0.5000").waitFor();
  await second.close();
});
