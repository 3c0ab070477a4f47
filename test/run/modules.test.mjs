import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectWithin } from "../engine/support.mjs";
import { directory, file, rowsOf, threadCount } from "./support.mjs";

const module = (name, code, more) => ({ type: "module", file: file(name, code), ...more });
const run = (strategies, options) => rowsOf({ strategies }, { allowModules: true, ...options });
const twoFailures = `({ parameters }) => {
  let [arm, failures] = [0, 0];
  return { choose: () => arm, observe(success) { if (!success && ++failures === parameters.k) [arm, failures] = [arm + 1, 0]; } };
}`;

test.each([
  ["esm.mjs", `export default ${twoFailures}`],
  ["common.cjs", `module.exports = ${twoFailures}`],
  ["plain.js", `export default ${twoFailures}`],
])("%s plays as the built-in strategy that it copies", async (name, code) => {
  const [own, builtIn] = await run([module(name, code, { parameters: { k: 2 } }), { type: "k-failure", k: 2 }]);
  expectWithin(own.simulated.mean, builtIn.exact, 4.5 * own.simulated.standardError);
  expect(own).toMatchObject({ parameters: { k: 2 }, exact: null, lowerBound: builtIn.lowerBound });
});

test("its generator is seeded, its path is no part of the seed, and its printing goes to the log", async () => {
  const code = `console.log("Loaded"); export default (context) => {
    let used = 0;
    if (Object.keys(context).join() !== "horizon,arms,parameters,prior,random") throw new Error("It sees too much");
    return { choose: () => (context.random.below(9) === 0 || used === 0 ? used++ : used - 1), observe() {} };
  };`;
  let log = "";
  const [one, other] = await run([module("one.mjs", code), module("other.mjs", code)], {
    onLog: (text) => (log += text),
  });
  expect(one.error).toBeNull();
  expect(other.simulated).toEqual(one.simulated);
  expect(log).toContain("Loaded\n");
});

test("it is told the prior, and its parameters may be expressions in n", async () => {
  const code = `export default ({ prior, parameters }) => {
    console.log(prior.mean, prior.posteriorMean(1, 0), parameters.c);
    return { choose: () => 0, observe() {} };
  };`;
  let log = "";
  const strategy = module("told.mjs", code, {
    parameters: { c: "sqrt(2 * n)" },
    assumedPrior: { type: "beta", a: 1, b: 3 },
  });
  const [row] = await rowsOf(
    { strategies: [strategy], replicates: 1 },
    { allowModules: true, onLog: (text) => (log += text) },
  );
  expect([log, row.parameters, row.series]).toEqual([
    "0.25 0.4 20\n",
    { c: 20 },
    expect.stringContaining("c = sqrt(2 * n)"),
  ]);
});

test("with `late` it plays under delays and batches, and is told whose outcome it hears", async () => {
  const code = `export default () => {
    let arm = 0;
    return { choose: () => arm, observe(success, whose) { if (!success && whose === arm) arm++; } };
  };`;
  const strategies = [module("late.mjs", code, { late: true }), "k-failure"];
  const late = { delay: 3, batch: 4 };
  const [own, builtIn] = await rowsOf({ strategies, ...late }, { allowModules: true });
  expectWithin(own.simulated.mean, builtIn.simulated.mean, 6 * own.simulated.standardError);
  const [pooled] = await rowsOf({ strategies, failureDelay: 9, arms: 5 }, { allowModules: true });
  expect(pooled).toMatchObject({ error: null, details: { armsUsed: expect.closeTo(4.5, 0) } });
  await expect(rowsOf({ strategies: [module("late.mjs", code)], ...late })).rejects.toThrow('write `"late": true`');
});

test("it does not run unless allowed", async () => {
  const witness = join(directory, "ran");
  const strategy = module("eager.cjs", `require("node:fs").writeFileSync(${JSON.stringify(witness)}, "");`);
  const [refused, sound] = await rowsOf({ strategies: [strategy, "m-run"] });
  expect([refused.error, sound.error, existsSync(witness)]).toEqual([
    expect.stringContaining("--allow-modules"),
    null,
    false,
  ]);
  await run([strategy]);
  expect(existsSync(witness)).toBe(true);
});

test.each([
  [
    "throws.mjs",
    `export default () => ({\n  choose() { throw new Error("No idea"); }, observe() {} });`,
    /^throws\.mjs:2:20: No idea$/,
  ],
  ["syntax.mjs", "export default () => ({\n  choose: ,\n});", /^syntax\.mjs:2:11: /],
  ["syntax.cjs", "\n\nmodule.exports = );", /^syntax\.cjs:3/],
  [
    "far.mjs",
    "export default () => ({ choose: () => 7, observe() {} });",
    /^far\.mjs:1:33: choose\(\) returned 7 at trial 1/,
  ],
  ["void.mjs", "export default () => ({ choose() {}, observe() {} });", /returned undefined/],
  ["async.mjs", "export default () => ({ choose: async () => 0, observe() {} });", /must not be async/],
  [
    "awaits.mjs",
    "export default () => ({\n  choose: () => 0,\n  async observe() { await null; },\n});",
    /^awaits\.mjs:3:3: observe\(\) must not be async/,
  ],
  ["imports.mjs", `import "./${file("broken.mjs", "\nconst = 1;")}";`, /^broken\.mjs:2:7: /],
  [
    "calls.mjs",
    `import { choose } from "./${file("rule.mjs", "export const choose = () =>\n  sucess;")}";
    export default () => ({ choose, observe() {} });`,
    /^rule\.mjs:2:3: sucess is not defined/,
  ],
  [
    "lacks.mjs",
    `// Mine\nimport "node:fs";\nimport { rule } from "./gone.mjs";`,
    /^lacks\.mjs:3:22: Cannot find module/,
  ],
  ["deep.mjs", `import "./${file("middle.mjs", "\nexport * from '../gone.mjs';")}";`, /^middle\.mjs:2:15: Cannot find/],
  ["package.mjs", `\nimport "not-installed/part";`, /^package\.mjs:2:8: Cannot find package/],
  ["lacks.cjs", `\n\nrequire("./gone.cjs");`, /^lacks\.cjs:3:1: Cannot find module/],
  ["none.mjs", "export const strategy = 1;", /default export must be a function/],
  ["half.mjs", "export default () => ({ choose: () => 0 });", /choose\(\) and observe/],
  ["exits.mjs", "export default () => process.exit(3);", /died twice \(exit code 3\)/],
])("%s fails with a message, and the other rows survive", async (name, code, message) => {
  const [failed, sound] = await run([module(name, code), "m-run"]);
  expect(failed).toMatchObject({ error: expect.stringMatching(message), simulated: null, finished: true });
  expect(sound).toMatchObject({ error: null, finished: true });
});

test("a row survives a worker that dies once", async () => {
  const witness = JSON.stringify(join(directory, "died"));
  const code = `const fs = require("node:fs");
    if (!fs.existsSync(${witness})) { fs.writeFileSync(${witness}, ""); process.exit(1); }
    module.exports = ${twoFailures}`;
  const [row] = await run([module("once.cjs", code, { parameters: { k: 1 } })]);
  expect(row).toMatchObject({ error: null, simulated: { replicates: 500 } });
});

test("one that loops for ever can be cancelled, and holds up no other strategy", async () => {
  const controller = new AbortController();
  const finished = new Set();
  const onRow = (_, index, row) => row.finished && finished.add(index).size === 2 && controller.abort();
  const strategies = [
    module("loops.mjs", "export default () => { for (;;); };"),
    module("fine.mjs", `export default ${twoFailures}`),
    "m-run",
  ];
  const rows = await run(strategies, { signal: controller.signal, onRow, threads: 1 });
  expect(rows.map((row) => row.finished)).toEqual([false, true, true]);
  await expect.poll(threadCount, { timeout: 20_000 }).toBe(0);
});

test("an edit to it counts at once, whatever the cache holds", async () => {
  const cache = new Map();
  const deviationOf = async (choose) =>
    (
      await run(
        [module("edited.mjs", `export default () => { let t = 0; return { choose: ${choose}, observe() {} }; };`)],
        { cache },
      )
    )[0].simulated.standardDeviation;
  expect(await deviationOf("() => 0")).toBeGreaterThan(5 * (await deviationOf("() => t++")));
});
