// From an empty folder to an exported figure.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { textOf, useEditor } from "./harness/suite.mjs";

let editor;
useEditor({ viewport: { width: 1280, height: 800 } }, (opened) => (editor = opened));

/** Answers the question for a name, once it says `prompt`. */
async function name(prompt, typed = "") {
  await editor.page.locator(".quick-input-message").getByText(prompt).waitFor();
  await editor.page.keyboard.type(`${typed}\n`);
}

test("the sidebar of an empty folder offers an example, and runs it", async () => {
  await editor.showSidebar();
  await editor.page.getByRole("button", { name: "New Experiment", exact: true }).click();
  await editor.pick("first-experiment");
  const [input, message] = [".quick-input-widget input", ".quick-input-message"].map((part) =>
    editor.page.locator(part),
  );
  await message.getByText("Its file will end in").waitFor();
  await input.fill("a".repeat(300));
  await message.getByText("too long").waitFor();
  await input.fill("");
  await message.getByText("Type a name.").waitFor();
  await input.fill("first-experiment");
  await name("Its file will end in");
  await editor.runFromSidebar("Not run yet");
  await editor.sidebarRow(/wins/).waitFor();
  await textOf(editor.panel.getByRole("status", { name: "Verdict" })).toContain("wins");
});

test("on a laptop's screen, the panel leaves the rates at the line ends in sight", async () => {
  await expect.poll(() => editor.lineRates()).toHaveLength(3);
  const { x, width } = await editor.text.boundingBox();
  const starts = await editor.text
    .locator(".view-line span[class*='ced-']")
    .evaluateAll((spans) => spans.map((span) => span.getBoundingClientRect().left));
  const marginAndRate = 80;
  expect(Math.max(...starts) + marginAndRate).toBeLessThan(x + width);
});

test("its chart is exported as a figure", async () => {
  await editor.panel.getByRole("button", { name: "Export" }).click();
  await editor.panel.getByRole("button", { name: "SVG" }).click();
  await editor.saveAs("figure.svg");
  await expect.poll(() => editor.read("figure.svg")).toMatch(/<svg[^]*<path/);
});

test("an example brings the files that it reads, and overwrites none", async () => {
  editor.write("links.csv", "mine");
  await editor.command("Many Arms: New Experiment…");
  await editor.page.getByPlaceholder("Choose what to start from").fill("network-links");
  await editor.choice("first-experiment").waitFor({ state: "detached" });
  await editor.pick("network-links");
  await name("It goes in a new folder of that name, as it brings its own links.csv", "routers");
  await editor.page.getByRole("tab", { name: "routers.bandit.json" }).waitFor();
  expect(readdirSync(`${editor.folder}/routers`).sort()).toEqual(["links.csv", "routers.bandit.json"]);
  expect(editor.read("links.csv")).toBe("mine");
});

test("a blank experiment gets the name that is typed", async () => {
  await editor.command("Many Arms: New Experiment…", "Blank");
  await name("Its file will end in", "mine");
  await editor.page.getByRole("tab", { name: "mine.bandit.json" }).waitFor();
  expect(editor.read("mine.bandit.json")).toContain('"strategies"');
});

test("the walkthrough opens", async () => {
  await editor.command("Welcome: Open Walkthrough...", "Get Started with Many Arms");
  await editor.page.getByText("Bring your own data").first().waitFor();
});
