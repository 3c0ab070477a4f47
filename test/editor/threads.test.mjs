// Inline results are VS Code's own comment threads, which can be drawn twice or left behind by their text.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { textOf, useEditor } from "./harness/suite.mjs";

const line = (name, horizon) =>
  JSON.stringify({ name, prior: "uniform", horizon, strategies: ["k-failure"], replicates: 100 });
const [alpha, beta, gamma] = [line("Alpha", 100), line("Beta", 200), line("Gamma", 300)];
const spec = (...lines) => `{ "experiments": [\n${lines.map((each) => `${each},\n`).join("")}] }\n`;

let editor;
const files = { "a.bandit.json": spec(alpha, beta, gamma) };
const settings = { "comments.openView": undefined };
useEditor(
  { files, open: "a.bandit.json", settings, viewport: { width: 1500, height: 1900 } },
  (opened) => (editor = opened),
);

/** From the top: each experiment's line as its name, and each inline result as its name in brackets. */
const layout = () =>
  editor.text.locator(".view-line, .review-widget").evaluateAll((elements) =>
    elements
      .filter((element) => element.offsetHeight > 0)
      .sort((one, other) => one.getBoundingClientRect().top - other.getBoundingClientRect().top)
      .flatMap((element) => {
        const name = /Alpha|Beta|Gamma/.exec(element.innerText)?.[0];
        return !name ? [] : element.matches(".view-line") ? name : `(${name})`;
      })
      .join(" "),
  );
const eachUnderItsOwn = (...names) => expect.poll(layout).toBe(names.map((name) => `${name} (${name})`).join(" "));
const press = (key) => editor.page.keyboard.press(key);

test("the first result offers, once, to keep the Comments view shut, and changes nothing unasked", async () => {
  const userSettings = () => editor.read("../user/User/settings.json");
  await editor.clickLens("Run all");
  const offer = editor.page.getByRole("button", { name: "Stop it" });
  await offer.waitFor();
  expect(userSettings()).not.toContain("comments.");
  await offer.click();
  await expect.poll(userSettings).toMatch(/"comments.openView": ?"never"/);
  await editor.command("View: Toggle Panel Visibility");
  await eachUnderItsOwn("Alpha", "Beta", "Gamma");
});

test("no part of an inline result has to be scrolled", async () => {
  await expect.poll(() => editor.inlineResults.getByAltText("A chart of the rates").count()).toBe(3);
  const cut = (bodies) => bodies.filter((body) => body.scrollHeight > body.clientHeight + 1).length;
  expect(await editor.inlineResults.locator(".comment-body").evaluateAll(cut)).toBe(0);
});

test("each is there once after a restart", async () => {
  await editor.restart();
  await editor.lens("Rerun").waitFor();
  await eachUnderItsOwn("Alpha", "Beta", "Gamma");
});

test("they follow their lines: moved and moved back at once, overwritten on disk, or cut and pasted", async () => {
  await editor.select("Alpha");
  await press("Alt+ArrowDown");
  await eachUnderItsOwn("Beta", "Alpha", "Gamma");
  for (const key of ["Alt+ArrowDown", "Alt+ArrowUp"]) await press(key);
  await editor.saveAll();
  await expect.poll(() => editor.read("a.bandit.json")).toBe(spec(beta, alpha, gamma));
  await eachUnderItsOwn("Beta", "Alpha", "Gamma");

  // On a busy machine VS Code can miss a change that comes this soon after its restart and its own save.
  const overwritten = () => (editor.write("a.bandit.json", spec(gamma, beta, alpha)), layout());
  await expect.poll(overwritten, { interval: 1000 }).toMatch(/^(\(\w+\) )*Gamma/);
  await eachUnderItsOwn("Gamma", "Beta", "Alpha");

  await editor.select("Alpha");
  for (const key of ["ControlOrMeta+a", "Delete"]) await press(key);
  await expect.poll(layout).toBe("");
  await press("ControlOrMeta+z");
  await eachUnderItsOwn("Gamma", "Beta", "Alpha");
});

test("the rerun key acts on the experiment whose line the cursor ends, and yields to Replace All", async () => {
  await editor.replace("200", "201");
  await editor.lens("Stale").waitFor();
  for (const key of ["End", "ControlOrMeta+Alt+Enter"]) await press(key);
  await editor.lens("Stale").waitFor({ state: "detached" });

  await editor.select("201");
  await editor.command("Replace");
  await editor.text.getByRole("textbox", { name: "Replace", exact: true }).fill("200");
  await editor.word("Gamma").click();
  await press("ControlOrMeta+Alt+Enter");
  await editor.word("200").waitFor();
  await editor.text.locator(".find-widget .codicon-widget-close").click();
});

test("from within an inline result, the key asks which experiment", async () => {
  await editor.inlineResults.locator(".comment-body").first().click();
  await press("ControlOrMeta+Alt+Enter");
  await editor.pick("Beta");
  await textOf(editor.panel.getByRole("heading", { level: 1 })).toBe("Beta");
});

test("they come through a renaming outside the editor, and a kill", async () => {
  await editor.saveAll();
  await expect.poll(() => editor.read("a.bandit.json")).toBe(spec(gamma, beta, alpha));
  renameSync(join(editor.folder, "a.bandit.json"), join(editor.folder, "b.bandit.json"));
  await editor.open("b.bandit.json");
  await eachUnderItsOwn("Gamma", "Beta", "Alpha");
  await editor.kill();
  await editor.reopen();
  await editor.open("b.bandit.json");
  await eachUnderItsOwn("Gamma", "Beta", "Alpha");
});
