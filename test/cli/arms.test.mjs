// These run dist/cli.js, which `npm test` builds first.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { assessArms } from "../../src";

const folder = mkdtempSync(join(tmpdir(), "manyarms-"));
afterAll(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
copyFileSync("test/engine/fixtures/data/ads.csv", join(folder, "ads.csv"));

const save = (name, contents) => (writeFileSync(join(folder, name), contents), name);
const arms = (...args) =>
  spawnSync(process.execPath, [resolve("dist/cli.js"), "arms", ...args], { cwd: folder, encoding: "utf8" });
const json = (...args) => JSON.parse(arms(...args, "--format", "json").stdout);
const on = (name, file, keys) => ({
  name,
  prior: { type: "data", file },
  horizon: 1000,
  strategies: ["gittins"],
  ...keys,
});
const saveSpec = (...experiments) => save("a.bandit.json", JSON.stringify({ experiments }));

test("a data file, a spec, a prior and plain records give the same report", () => {
  const report = json("ads.csv", "--next", "1,000");
  expect(Object.keys(report)).toEqual(["arms"]);
  expect(Object.keys(report.arms[0]).join(" ")).toBe(
    "arm successes trials estimate interval chanceBest expectedLoss next",
  );
  expect(json(saveSpec(on("Ads", "ads.csv", { batch: 1000, measure: "failures" })))).toEqual(report);
  expect(assessArms({ type: "data", file: "ads.csv" }, { directory: folder, next: 1000 })).toEqual(report);
  const records = report.arms.map(({ arm, successes, trials }) => ({ arm, successes, trials }));
  expect(assessArms(records, { next: 1000 })).toEqual(report);
});

test("--experiment chooses among different arms, and is not needed for the same ones", () => {
  const unnamed = save("two.csv", "successes,trials\n5,50\n9,50\n");
  const spec = saveSpec(on("Ads", "ads.csv"), on("Two", unnamed));
  expect(arms(spec)).toMatchObject({ status: 1, stderr: expect.stringContaining("--experiment `Ads` or `Two`") });
  expect(json(spec, "--experiment", "Two").arms.map(({ arm }) => arm)).toEqual(["line 3", "line 2"]);
  expect(json(saveSpec(on("One", "ads.csv"), on("Other", "ads.csv"))).arms).toHaveLength(8);
});

test("--out chooses the format, and never overwrites the data", () => {
  expect(arms("ads.csv", "--out", "report.pdf").status).toBe(0);
  expect(readFileSync(join(folder, "report.pdf"), "latin1")).toMatch(/^%PDF/);
  expect(arms("ads.csv", "--out", "ads.csv")).toMatchObject({ status: 1, stdout: "" });
});

test("a file with no successes has a report, and a total is left out with a note", () => {
  const file = save("none.csv", "ad,successes,trials\na,0,50\nb,0,80\nTotal,0,130\n");
  expect(arms(file).stdout).toContain("No arm has had a success");
  expect(arms(file, "--format", "csv").stderr).toContain("Total");
});

test.each([
  [[save("rates.csv", "arm,rate\na,0.1\nb,0.2\n")], 1, "has no counts of arms"],
  [[save("odd.csv", "ad,shown,taps\na,100,3\nb,200,9\n")], 1, "belong to a spec's `data` prior"],
  [["absent.csv"], 1, "absent.csv"],
  [["ads.csv", "--next", "1.5"], 2, "whole number"],
])("%j is refused", (args, status, message) => {
  expect(arms(...args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
});

test.each([
  [[], {}, "no arms"],
  [[{ arm: "a", successes: 3, trials: 2 }], {}, "Arm `a`: `successes`"],
  [[{ successes: 0, trials: "9" }], {}, "Arm `1`: `trials`"],
  [Array(2).fill({ arm: "a", successes: 1, trials: 2 }), {}, "twice"],
  [[{ successes: 1, trials: 2 }], { next: 0 }, "`next`"],
  [[{ successes: 1, trials: 2 }], { batch: 5 }, "`batch` is not an option"],
  ["uniform", {}, "`data` prior"],
])("the library refuses %j with %j", (records, options, message) => {
  expect(() => assessArms(records, options)).toThrow(message);
});

test("the advice on a file with other headers leads to its report", () => {
  const { stderr } = arms(save("export.csv", "ad,views,taps\na,100,3\nb,200,19\n"));
  const spec = stderr.trim().split("\n").at(-1);
  const [keys] = /"columns": \{.*?\}/.exec(stderr);
  expect(json(save("export.bandit.json", spec.replace("KEYS", keys))).arms[0].arm).toBe("b");
});
