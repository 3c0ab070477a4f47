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

test("rates that an edit has outdated are dimmed until the new ones come", async () => {
  // The dimming may last only a moment, so every drawing of the first rate is recorded.
  const drawings = await editor.text.evaluateHandle((text) => {
    const { MutationObserver, getComputedStyle } = text.ownerDocument.defaultView;
    const seen = [];
    const record = () => {
      for (const span of text.querySelectorAll(".view-line span[class*='ced-']")) {
        const { content, color } = getComputedStyle(span, "::after");
        if (content.includes("m = ")) seen.push({ content, color });
      }
    };
    record();
    new MutationObserver(record).observe(text, { childList: true, subtree: true });
    return seen;
  });
  const [before] = await drawings.jsonValue();
  await editor.select("1000");
  await editor.page.keyboard.insertText("5000");
  await expect
    .poll(async () => (await drawings.jsonValue()).at(-1))
    .toEqual({ content: expect.not.stringContaining(before.content), color: before.color });
  const outdated = (await drawings.jsonValue()).findLast(({ content }) => content === before.content);
  expect(outdated.color).not.toBe(before.color);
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

test("an untitled buffer is a spec for as long as it has the language", async () => {
  const { page } = editor;
  const buffer = page.locator(".editor-instance .monaco-editor[data-uri^='untitled:']");
  const setLanguage = async (name) => {
    await editor.command("Change Language Mode");
    await page.getByPlaceholder("Select Language Mode").fill(name);
    await editor.pick(name);
  };
  await editor.command("View: Focus First Editor Group");
  await editor.command("File: New Untitled Text File");
  await buffer.waitFor();
  await setLanguage("Many Arms Spec");
  await page.keyboard.insertText(
    '{"experiments":[{"name":"Loose","prior":"uniform","horizon":77,"strategies":["m-run"]},5]}',
  );
  await buffer.locator(".squiggly-error").waitFor();
  await buffer.locator(".codelens-decoration a").first().waitFor();
  await editor.sidebarRow("Loose").waitFor();
  await editor.command("Many Arms: Run All");
  await textOf(editor.panel.locator("body")).toMatch(/Loose[^]*m-run/);

  await editor.command("View: Focus First Editor Group");
  await setLanguage("Plain Text");
  await buffer.locator(".squiggly-error, span[class*='ced-']").first().waitFor({ state: "detached" });
  await editor.sidebarRow("Loose").waitFor({ state: "detached" });
});
