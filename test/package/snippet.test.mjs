// The code that Copy as Code gives, run as a user would run it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { createPrior, theory } from "../../src";
import { strategies } from "../../src/engine/strategies/catalogue";
import { readOrThrow } from "../../src/library/specs";
import { snippetOf, tunedPlayerOf } from "../../src/run/snippet";
import { beta, expectWithin } from "../engine/support.mjs";
import { directory, file } from "../run/support.mjs";

const names = ['a"); throw 1; ("', "__proto__", "`${x}` */ \\", "</script> é", "plain"];
const counts = [2, 38, 20, 9, 31];
const lines = names.map((name, arm) => `"${name.replaceAll('"', '""')}",${counts[arm]},40`);
const data = { type: "data", file: file("odd.csv", `link,successes,trials\n${lines.join("\n")}\n`) };

function codeOf(strategy, keys = {}) {
  const experiment = { prior: data, arms: "data", horizon: 300, strategies: [strategy], ...keys };
  const [row] = readOrThrow({ experiments: [experiment] }, { directory }).experiments[0].cases;
  return snippetOf(row, tunedPlayerOf(row.job));
}

const run = (code) =>
  JSON.parse(execFileSync(process.execPath, ["--input-type=module"], { input: code, encoding: "utf8" }));
const savedBy = (code) => run(`${code}console.log(JSON.stringify(player.save()));`);

/** It plays by the snippet's own closing comment, and gives the arms that were used. */
function playedBy(code) {
  const trial = [...code.matchAll(/^\/\/ {3}(.*)/gm)].map(([, line]) => line).join("\n");
  return run(`${code}
    const used = new Set();
    for (let time = 0; time < 300; time++) { const succeeded = time % 3 === 0; ${trial} used.add(arm); }
    console.log(JSON.stringify([...used]));`);
}

const ownModule = "export default ({ parameters }) => ({ choose: () => parameters.arm, observe() {} });";
const required = {
  "beta-rate": { rate: 0.2 },
  threshold: { successes: "c * f", parameters: { c: 4 } },
  module: { file: file("own.mjs", ownModule), parameters: { arm: 0 } },
};

test.each(strategies.map(({ type }) => type))("the snippet of %s plays the file's arms", (type) => {
  const code = codeOf({ type, ...required[type] });
  const used = playedBy(code.replace('"./own.mjs"', JSON.stringify(pathToFileURL(join(directory, "own.mjs")))));
  expect(used.length).toBeGreaterThan(type === "module" ? 0 : 1);
  expect(names).toEqual(expect.arrayContaining(used));
});

test("it has the fitted prior, the records by name, and no horizon if the row had none", () => {
  const saved = savedBy(codeOf({ type: "gittins", adapt: true, assumedHorizon: "unknown" }, { warmStart: true }));
  const { fittedA, fittedB } = createPrior(data, { directory }).details;
  expect(saved).toMatchObject({
    strategy: { type: "gittins", adapt: true },
    prior: beta(fittedA, fittedB),
    horizon: null,
  });
  expect(names.map((name) => saved.totals.successes[saved.tried.indexOf(name)])).toEqual(counts);
});

test("it has the values that tuning gave, and what the strategy was told", () => {
  const endless = { prior: "uniform", arms: undefined };
  const saved = savedBy(codeOf({ type: "thompson", assumedHorizon: 49, assumedPrior: beta(2, 3) }, endless));
  expect(saved).toMatchObject({ strategy: { subsample: 7 }, prior: beta(2, 3), horizon: 49 });
  expect(playedBy(codeOf({ type: "cbt", assumedHorizon: 20 }, endless)).length).toBeGreaterThan(1);
  const strategy = { type: "m-run", m: "best" };
  expect(codeOf(strategy, endless)).toContain(
    `m: ${theory({ prior: "uniform", horizon: 300, strategy }).parameters.m} }`,
  );
});

test("it has as many arms as the pool, and shuffles a file's arms for a rule that takes them in order", () => {
  const { tried, untried } = savedBy(codeOf("gittins", { prior: "uniform", arms: 8 }));
  expect(new Set([...tried, ...untried]).size).toBe(8);
  const [, arms] = /(const arms = .*?;)\nconst player/s.exec(codeOf("k-failure"));
  const firsts = new Set(Array.from({ length: 200 }, () => new Function(`${arms} return arms[0];`)()));
  expect(firsts).toEqual(new Set(names));
});

const fixture = (name) => ({ type: "data", file: join(process.cwd(), "test/engine/fixtures/data", name) });
const rare = file("rare.csv", `successes,trials\n${"10,1000000\n".repeat(5)}`);

test.each([
  { ...beta(2, 3), max: 0.8 },
  { type: "density", pdf: "p * (1 - p) ^ 2" },
  { ...data, fit: "empirical" },
  { type: "data", file: rare },
  fixture("two-clusters.csv"),
  { type: "mixture", components: [data, "uniform"].map((prior) => ({ weight: 1, prior })) },
])("its prior has the posteriors of the row's: case %#", (prior) => {
  const [written, copied] = [prior, savedBy(codeOf("gittins", { prior, arms: 3 })).prior].map((each) =>
    createPrior(each, { directory }),
  );
  for (const [s, f] of [
    [0, 0],
    [9, 1],
    [3, 40],
  ])
    expectWithin(copied.posteriorMean(s, f) / written.posteriorMean(s, f), 1, 1e-6);
  expect(playedBy(codeOf("thompson", { prior, arms: 3 })).length).toBeGreaterThan(1);
});
