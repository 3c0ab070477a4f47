// The code in the manual does what the manual says.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runSpec } from "../../src";
import { expectWithin } from "../engine/support.mjs";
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

test("the worked strategy needs only its file and a line in the catalogue", async () => {
  const [code] = blocksIn("docs/architecture.md", "ts");
  const withCatalogueLine = {
    name: "with-catalogue-line",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^worked$/ }, () => ({ path: "worked", namespace: "manual" }));
      onLoad({ filter: /./, namespace: "manual" }, () => ({
        contents: code,
        loader: "ts",
        resolveDir: "src/engine/rules/ranking",
      }));
      onLoad({ filter: /rules.catalogue\.ts$/ }, ({ path }) => ({
        contents: `import { hopeful } from "worked";${readFileSync(path, "utf8").replace("rankingRules = [", "$&hopeful,")}`,
        loader: "ts",
      }));
    },
  };
  const { outputFiles } = await build({
    entryPoints: ["test/package/worked-strategy.mjs"],
    plugins: [withCatalogueLine],
    bundle: true,
    write: false,
    platform: "node",
    mainFields: ["module", "main"],
    external: ["#*"],
  });
  const found = JSON.parse(execFileSync(process.execPath, [], { input: outputFiles[0].text, encoding: "utf8" }));
  // Taking turns fails half of the time, and with the file's arms 17%.
  expect(found.rates).toEqual(Array(6).fill(expect.toSatisfy((rate) => rate > 0 && rate < 0.35)));
  expect(found.warmRate).toBeLessThan(0.1);
  expect(found.restored).toEqual(found.original);
  expect(found.original.filter((arm) => arm === "good").length).toBeGreaterThan(40);
  expect(found.snippet).toMatch(/"manyarms\/player".*type: "hopeful"/s);
});

test.each(pages)("the links in %s lead somewhere", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});
