// From an empty folder to an exported figure.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { textOf, useEditor } from "./harness/suite.mjs";

let editor;
useEditor({}, (opened) => (editor = opened));

test("the sidebar of an empty folder offers an example, and runs it", async () => {
  await editor.showSidebar();
  await editor.page.getByRole("button", { name: "New Experiment", exact: true }).click();
  await editor.pick("first-experiment");
  await editor.runFromSidebar("Not run yet");
  await editor.sidebarRow(/wins/).waitFor();
  await textOf(editor.panel.getByRole("status", { name: "Verdict" })).toContain("wins");
});

test("its chart is exported as a figure", async () => {
  await editor.panel.getByRole("button", { name: "Export" }).click();
  await editor.panel.getByRole("button", { name: "SVG" }).click();
  await editor.saveAs("figure.svg");
  await expect.poll(() => editor.read("figure.svg")).toMatch(/<svg[^]*<path/);
});

test("an example brings the files that it reads, and overwrites none", async () => {
  editor.write("links.csv", "mine");
  await editor.command("Many Arms: New Experiment", "network-links");
  await expect.poll(() => readdirSync(`${editor.folder}/network-links-2`)).toContain("links.csv");
  expect(editor.read("links.csv")).toBe("mine");
});

test("the walkthrough opens", async () => {
  await editor.command("Welcome: Open Walkthrough...", "Get Started with Many Arms");
  await editor.page.getByText("Read answers as you type").first().waitFor();
});
