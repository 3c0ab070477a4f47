// One sitting with a spec: each test takes up where the last left off.
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { usualHost } from "./harness/launch.mjs";
import { specOf, textOf, useSharedEditor } from "./harness/suite.mjs";

const awkward = "=1+1 <b>50%</b> a_b | c $(bug)";
const prior = { type: "uniform" };
const strategies = ["m-run", { type: "non-recalling-m-run", label: awkward }];
const files = {
  "quick.bandit.json": specOf({ name: awkward, prior, horizon: [100, 1000], strategies, replicates: 1000 }),
  "slow.bandit.json": specOf({
    name: "Slow",
    prior,
    horizon: [7, 100_000],
    strategies: ["i-i"],
    replicates: 100_000_000,
  }),
};

let editor;
const settings = { "workbench.colorTheme": "Dark Modern" };
const viewport = { width: 1800, height: 1200 };
useSharedEditor({ files, open: "quick.bandit.json", settings, viewport }, (opened) => (editor = opened));

const verdict = () => editor.panel.getByRole("status", { name: "Verdict" });
const table = () => editor.panel.getByRole("grid");
const inlineChart = () => editor.inlineResults.getByAltText("A chart of the rates");

test("a click on the lens fills the side panel, and the focus stays in the text", async () => {
  await editor.clickLens(/Run$/);
  await textOf(verdict()).toContain(`${awkward} wins`);
  await textOf(table()).toContain("0.0747");
  await editor.panel.locator("figure canvas").first().waitFor();
  expect(await editor.text.getAttribute("class")).toContain("focused");
  await editor.lens(`${awkward} wins 2 of 2`).waitFor();
});

test("the result stands under the experiment too", async () => {
  await textOf(editor.inlineResults).toContain(`${awkward} wins`);
  await textOf(editor.inlineResults.locator("table")).toMatch(/0\.0747\s+0\.0574/);
  await expect.poll(() => inlineChart().evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
});

test("a comment leaves the result fresh; an edit makes it stale, and the rerun key renews it", async () => {
  await editor.replace('"horizon"', '/* trials */ "horizon"');
  await editor.replace("100,", "200,");
  await editor.lens("Stale").waitFor();
  await textOf(editor.inlineResults).toContain("Stale");
  await textOf(editor.panel.getByRole("alert")).toContain("Stale");

  await editor.replace("200,", "100,");
  await editor.lens("Rerun").waitFor();

  await editor.replace("100,", "300,");
  await editor.page.keyboard.press("ControlOrMeta+Alt+Enter");
  await textOf(editor.inlineResults.locator("table")).toContain("300");
  await textOf(table()).toContain("300");
  await editor.lens("Rerun").waitFor();
});

test("the inline result's button writes a new seed", async () => {
  await editor.inlineResults.getByRole("button", { name: "Rerun with a New Seed" }).click();
  await editor.word('"seed"').waitFor();
  await editor.lens("Rerun").waitFor();
  await editor.saveAll();
  await expect.poll(() => editor.read("quick.bandit.json")).toContain('"seed": 2');
});

test("a click in the table selects the source, and the focus stays in the panel", async () => {
  await table().getByText("0.0747").first().click();
  await editor.text.locator(".selected-text").first().waitFor();
  expect(await editor.text.getAttribute("class")).not.toContain("focused");
});

test("the panel and the inline chart follow the theme", async () => {
  const chartInPanel = () =>
    editor.panel
      .locator("figure canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const [panel, inline] = [await chartInPanel(), await inlineChart().getAttribute("src")];
  await editor.setTheme("Light Modern");
  await expect.poll(chartInPanel).not.toBe(panel);
  await expect.poll(() => inlineChart().getAttribute("src")).not.toBe(inline);
});

// Only under Node does an export go through a temporary file.
test.runIf(usualHost === "node")("an export that cannot be written says so, and the next one is", async () => {
  const exportCsv = async (name) => {
    const button = editor.panel.getByRole("button", { name: "CSV" });
    if (!(await button.isVisible())) await editor.panel.getByRole("button", { name: "Export" }).click();
    await button.click();
    await editor.saveAs(name);
  };
  // The longest name there can be leaves no room for that of a temporary file.
  const name = `${"x".repeat(251)}.csv`;
  editor.write(name, "precious");
  await exportCsv(name);
  // The dialog has an OK button of its own until it asks.
  const question = editor.page.locator(".quick-input-widget", { hasText: "already exists" });
  await question.getByRole("button", { name: "OK" }).click();
  await textOf(editor.dialog).toContain("could not be written");
  await editor.dialog.getByRole("button", { name: "OK" }).click();
  expect(editor.read(name)).toBe("precious");

  await exportCsv("rows.csv");
  await expect.poll(() => editor.read("rows.csv")).toContain("0.0747");
});

test("results are there after a restart", async () => {
  await editor.restart();
  await editor.lens("wins 2 of 2").waitFor();
  await textOf(editor.inlineResults).toContain("0.0747");
  await textOf(table()).toContain("0.0747");
});

test("a long run shows its time left and its rates so far, and Cancel keeps what is done", async () => {
  await editor.open("slow.bandit.json");
  await editor.clickLens(/Run$/);
  await textOf(editor.statusBar).toMatch(/Slow: \d+%, .* left/);
  await textOf(editor.inlineResults).toMatch(/Running…[^]*So far: [^]*0\.\d{4}/);
  await editor.clickLens(/Cancel$/);
  await editor.lens("Unfinished").waitFor();
  await inlineChart().waitFor();
  await textOf(editor.statusBar).not.toContain("Slow");
  await textOf(table()).toMatch(/\b7\s[^]*0\.\d{4}/);
  expect(await editor.page.getByRole("tab", { name: /^Many Arms, Editor/ }).count()).toBe(1);
});

test("a run goes on through an edit and a renaming, and ends when its file is no spec, or goes", async () => {
  await editor.panel.getByRole("button", { name: "Run", exact: true }).click();
  await editor.replace("Slow", "Slower");
  await textOf(editor.statusBar).toContain("Slower: ");
  await editor.saveAll();

  await editor.rename("slow.bandit.json", "moved.bandit.json");
  await editor.lens("Running").waitFor();

  await editor.rename("moved.bandit.json", "n.json");
  // Until it stops, a run that has lost its file goes by the name that it began with.
  await textOf(editor.statusBar).not.toContain("Slow");
  await editor.rename("n.json", "moved.bandit.json");
  await editor.lens("Unfinished").waitFor();
  // VS Code redraws only the lenses in sight, and the file comes back with its first one just above the edge.
  await editor.word("experiments").hover();
  await editor.page.mouse.wheel(0, -200);
  await expect.poll(() => editor.lenses(/all$/).allInnerTexts()).toEqual([expect.stringContaining("Run all")]);

  await editor.clickLens(/Run$/);
  await textOf(editor.statusBar).toContain("Slower: ");
  rmSync(join(editor.folder, "moved.bandit.json"));
  await textOf(editor.statusBar).not.toContain("Slow");
});

test("a damaged store is computed again", async () => {
  await editor.open("quick.bandit.json");
  await editor.lens("Rerun").waitFor();
  const store = join(editor.home, "user/User/globalStorage/manyarms.manyarms/results");
  for (const name of readdirSync(store)) writeFileSync(join(store, name), "not what was written");
  await editor.restart();
  await editor.clickLens(/Run$/);
  await textOf(table()).toContain("0.0747");
});
