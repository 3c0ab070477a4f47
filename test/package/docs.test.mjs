// The code in the manual does what the manual says.
import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { exactRate, runSpec } from "../../src";
import { expectWithin, uniform } from "../engine/support.mjs";
import { file, rowsOf } from "../run/support.mjs";

const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const blocksIn = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
    ([, code]) => code,
  );
const output = (code) =>
  execFileSync(process.execPath, ["--input-type=module"], {
    input: code,
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: "0" },
  });

const specs = pages.flatMap((page) =>
  blocksIn(page, "jsonc?")
    .filter((code) => code.includes('"strategies"'))
    .map((code) => [page, code]),
);

test.each(specs)("the spec in %s runs", async (_, code) => {
  const rows = (await runSpec(code, { directory: "examples" })).experiments.flatMap(({ rows }) => rows);
  expect(new Set(rows.map(({ error }) => error))).toEqual(new Set([null]));
});

test.each(
  ["docs/library.md", "docs/player.md"].flatMap((page) => blocksIn(page, "js")).map((code, i) => [i + 1, code]),
)("library example %i prints its comments", (_, code) => {
  expect(output(code)).toBe([...code.matchAll(/^\/\/ (.*\n)/gm)].map(([, line]) => line).join(""));
});

test("the module in the manual is k-failure", async () => {
  const [code] = blocksIn("docs/strategies.md", "js");
  const strategies = [
    { type: "module", file: file("mine.mjs", code), parameters: { patience: 2 } },
    { type: "k-failure", k: 2 },
  ];
  const [own, builtIn] = await rowsOf({ strategies }, { allowModules: true });
  expectWithin(own.simulated.mean, builtIn.exact, 4.5 * own.simulated.standardError);
});

test("the worked strategy needs only its file and a line in the catalogue", () => {
  const [code] = blocksIn("docs/architecture.md", "ts");
  const contents = `${code}
    import { strategies } from "./catalogue";
    strategies.push(doubling);
    const { exactRate } = require("../../index");
    console.log(exactRate({ prior: { type: "uniform" }, horizon: 400, strategy: "doubling" }));`;
  const stdin = { contents, loader: "ts", resolveDir: "src/engine/strategies" };
  const [bundle] = buildSync({
    stdin,
    bundle: true,
    write: false,
    platform: "node",
    mainFields: ["module", "main"],
    external: ["#worker"],
  }).outputFiles;
  const rate = Number(execFileSync(process.execPath, [], { input: bundle.text, encoding: "utf8" }));
  expectWithin(
    rate,
    exactRate({ prior: uniform, horizon: 400, strategy: { type: "threshold", successes: "10 * 2 ^ (f - 1)" } }),
    1e-12,
  );
});

test.each(pages)("the links in %s lead somewhere", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});
