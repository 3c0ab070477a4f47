// What a spec shows before anything is run. It is opened alone, in a window with no folder.
import { expect, test } from "vitest";
import { textOf, useEditor } from "./harness/suite.mjs";

const spec = `{
  "experiments": [
    {
      "prior": { "type": "beta", "a": 1, "b": 1 },
      "horizon": 1000,
      "strategies": [
        { "type": "m-run", "m": "auto" },
        "round-robin"
      ]
    }
  ]
}`;

let editor;
useEditor({ files: { "a.bandit.json": spec }, workspace: null, open: "a.bandit.json" }, (opened) => (editor = opened));

test("exact rates stand at the ends of lines", async () => {
  await expect.poll(() => editor.lineRates()).toEqual(["0.0747 (m = 31)", "0.5000"]);
});

test("a strategy's hover gives the value chosen, the formula and the source", async () => {
  await editor.hoverOver('"auto"', "Source");
  await textOf(editor.hover).toMatch(/1,000\s+31\s+0\.0747[^]*Estimate: [^]*Source: .*Berry/);
  await editor.page.keyboard.press("Escape");
});

test("a prior's hover sketches it", async () => {
  await editor.hoverOver('"beta"', "A fresh arm succeeds");
  const sketch = editor.hover.getByAltText("A sketch of the prior");
  await expect.poll(() => sketch.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
});

test("the rates follow an edit that is not saved", async () => {
  await editor.replace('"a": 1', '"a": 3');
  await expect.poll(async () => (await editor.lineRates())[1]).toBe("0.2500");
});

test("a misspelt type stops a run, and a quick fix puts it right", async () => {
  await editor.replace("round-robin", "round-robbin");
  await editor.text.locator(".squiggly-error").waitFor();
  await editor.clickLens(/Run$/);
  await textOf(editor.panel.getByRole("alert")).toMatch(/Line 8: round-robbin is not .* round-robin\?/);

  await editor.quickFix("robbin", 'Change to "round-robin"');
  await editor.text.locator(".squiggly-error").waitFor({ state: "detached" });
  await editor.word('"round-robin"').waitFor();
});

test("the sidebar lists it, though it is in no folder", async () => {
  await editor.showSidebar();
  await editor.sidebarRow("Not run yet").waitFor();
  await textOf(editor.sidebarRow("a.bandit.json")).toContain("a.bandit.json");
});
