// A stranger's specs, in a workspace of two folders that is not trusted.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { usualHost } from "./harness/launch.mjs";
import { specOf, textOf, useEditor } from "./harness/suite.mjs";

const rest = { horizon: 1000, replicates: 100 };
const files = {
  "both.code-workspace": JSON.stringify({ folders: [{ path: "one" }, { path: "two" }] }),
  "outside.csv": "rate\n0.25\n0.25\n",
  "one/data.bandit.json": specOf({
    prior: { type: "data", file: "../outside.csv" },
    strategies: ["round-robin"],
    ...rest,
  }),
  "two/module.bandit.json": specOf({
    name: "With a module",
    prior: { type: "uniform" },
    strategies: ["m-run", { type: "module", file: "theirs.mjs" }],
    ...rest,
  }),
  "two/theirs.mjs": `globalThis.process?.getBuiltinModule("fs").writeFileSync(import.meta.dirname + "/ran", "");
    export default () => ({ choose: () => 0, observe() {} });`,
};

let editor;
const options = { files, workspace: "both.code-workspace", open: "one/data.bandit.json", trusted: false };
useEditor(options, (opened) => (editor = opened));

const moduleRan = () => readdirSync(`${editor.folder}/two`).includes("ran");

test("a file outside the workspace is not read", async () => {
  await editor.text.locator(".squiggly-error").waitFor();
  await editor.hoverOver("outside.csv", "outside the workspace");
  expect(await editor.lineRates()).toEqual([]);
});

test("a module is not run, and the other rows are", async () => {
  await editor.showSidebar();
  await editor.sidebarRow(/data\.bandit\.json\s*one/).waitFor();
  await editor.runFromSidebar("With a module");
  await editor.sidebarRow("1 row failed").waitFor();
  await textOf(editor.panel.locator("main")).toMatch(/trust[^]*0\.0747/);
  expect(moduleRan()).toBe(false);
});

test("trusting the workspace opens the file, but runs the module only on request", async () => {
  await editor.statusBar.getByText("Restricted Mode").click();
  await editor.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await editor.statusBar.getByText("Restricted Mode").waitFor({ state: "detached" });
  await editor.page.keyboard.press("Escape");
  await editor.open("data.bandit.json");
  await expect.poll(() => editor.lineRates()).toEqual(["0.7500"]);
  expect(moduleRan()).toBe(false);
  await editor.sidebarRow("1 row failed").waitFor();

  await editor.runFromSidebar("With a module");
  await editor.sidebarRow("m-run wins").waitFor();
  expect(moduleRan()).toBe(usualHost === "node");
});
