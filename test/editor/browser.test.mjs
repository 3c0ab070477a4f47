// One sitting in the web worker host, where vscode.dev and github.dev run extensions. There is no Node here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runFile } from "../../src";
import { specOf, textOf, useEditor } from "./harness/suite.mjs";

const quick = { horizon: 1000, replicates: 500 };
const module = (file) => ({ type: "module", file });
const files = {
  "data/50% of links.csv": "rate\n0.5\n0.7\n",
  "one.mjs": 'console.log("Loaded", { files: 1 });\nexport default () => ({ choose: () => 0, observe() {} });\n',
  "two.mjs": '// It has a helper.\nimport one from "./one.mjs";\nexport default one;\n',
  "a.bandit.json": specOf({
    prior: ["uniform", { type: "data", file: "data/50% of links.csv" }],
    strategies: ["m-run", "thompson", module("one.mjs")],
    ...quick,
  }),
  "two.bandit.json": specOf({ prior: "uniform", strategies: [module("two.mjs")], ...quick }),
  "slow.bandit.json": specOf({ prior: "uniform", horizon: [7, 100_000], strategies: ["i-i"], replicates: 100_000_000 }),
};

let editor;
useEditor({ files, open: "a.bandit.json", host: "web" }, (opened) => (editor = opened));

const table = () => textOf(editor.panel.getByRole("grid"));
async function exported(format, name) {
  const button = editor.panel.getByRole("button", { name: format, exact: true });
  if (!(await button.isVisible())) await editor.panel.getByRole("button", { name: "Export" }).click();
  await button.click();
  await editor.saveAs(name);
  await expect.poll(() => editor.read(name).length).toBeGreaterThan(0);
  return readFileSync(join(editor.folder, name));
}

test("rates, the panel and the inline result come from Web Workers", async () => {
  await expect.poll(() => editor.lineRates()).toEqual([expect.stringContaining("0.0747")]);
  await editor.clickLens(/Run$/);
  await editor.lens("Rerun").waitFor();
  await table().toContain("0.0747");
  await textOf(editor.inlineResults).toContain("0.0747");
  const isService = (worker) => worker.evaluate(() => typeof folders === "object").catch(() => false);
  expect(await Promise.all(editor.page.workers().map(isService))).toContain(true);
});

test("exports are written, and hold the same seeded figures as under Node", async () => {
  const rowsOf = ({ experiments }) =>
    experiments[0].rows.map(({ simulated, exact }) => ({
      simulated: simulated.mean,
      exact: exact === null ? null : expect.closeTo(exact, 12),
    }));
  const underNode = await runFile(join(editor.folder, "a.bandit.json"), { allowModules: true });
  const { experiments } = JSON.parse(await exported("JSON", "rows.json"));
  expect(experiments[0].rows.map(({ simulated, exact }) => ({ simulated: simulated.mean, exact }))).toEqual(
    rowsOf(underNode),
  );
  expect(String(await exported("PDF", "chart.pdf"))).toMatch(/^%PDF-[^]*%%EOF/);
});

test("a change to the data makes the result stale, and it is there after a restart", async () => {
  editor.write("data/50% of links.csv", "rate\n0.5\nhigh\n");
  await editor.text.locator(".squiggly-error").waitFor();
  await editor.lens("Stale").waitFor();
  await editor.restart();
  await textOf(editor.inlineResults).toContain("Stale");
  // VS Code starts to watch files some time after a window opens, and misses what is written before that.
  const mended = () => {
    editor.write("data/50% of links.csv", files["data/50% of links.csv"]);
    return editor.lens("Rerun").count();
  };
  await expect.poll(mended, { interval: 2000 }).toBe(1);
});

test("Cancel stops a long run, and keeps what is done", async () => {
  await editor.open("slow.bandit.json");
  await editor.clickLens(/Run$/);
  await textOf(editor.inlineResults).toMatch(/Running…[^]*0\.\d{4}/);
  await editor.clickLens(/Cancel$/);
  await editor.lens("Unfinished").waitFor();
});

test("a module that imports another says so, at its import", async () => {
  await editor.open("two.bandit.json");
  await editor.clickLens(/Run$/);
  await editor.lens("failed").waitFor();
  await editor.command("View: Focus Problems (Errors, Warnings, Infos)");
  await textOf(editor.page.locator(".markers-panel")).toMatch(
    /two\.mjs[^]*one file that imports nothing[^]*Ln 2, Col 1/,
  );
});
