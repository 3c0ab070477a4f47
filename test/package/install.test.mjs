// The package as others get it: installed in a folder of their own.
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { buildSync } from "esbuild";
import { execFileSync, execSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import webpack from "webpack";
import { expectNotices } from "./notices.mjs";

const scratch = mkdtempSync(join(tmpdir(), "manyarms-"));
const source = join(scratch, "source");
const shell = (command, cwd) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });
const nodeIn = (cwd, ...words) => execFileSync(process.execPath, words, { cwd, encoding: "utf8" });
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

// A copy, because packing builds, and other tests are using dist.
beforeAll(() => {
  const files = shell("git ls-files --cached --others --exclude-standard").trim().split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(source, file));
  shell(
    "git init -q && git add -A && git -c user.name=Test -c commit.gpgSign=false -c user.email=test@example.invalid commit -qm Copy",
    source,
  );
});

const program = `
import { exactRate, exportResults, runFile, type Row } from "manyarms";
import { createPlayer, type Trial } from "manyarms/player";
const trial: Trial = createPlayer({ arms: ["north"] }).start();
const rate: number | null = exactRate({ prior: { type: "uniform" }, horizon: 100, strategy: "m-run" });
const results = await runFile("first.bandit.json");
const row: Row = results.experiments[0].rows[1];
const pdf: Uint8Array = await exportResults(results, "pdf");
// @ts-expect-error The types are real: a beta needs its shapes.
export const wrong = () => exactRate({ prior: { type: "beta" }, horizon: 1, strategy: "m-run" });
console.log(rate?.toFixed(6), row.exact?.toFixed(6), trial.arm, String.fromCharCode(...pdf.slice(0, 4)));
`;

function install(origin, folder) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  shell(`npm install --no-audit --no-fund --prefer-offline "${origin}"`, folder);
}

function expectCommandAndTypedImport(folder) {
  writeFileSync(join(folder, "program.mts"), program);
  cpSync("examples/first-experiment.bandit.json", join(folder, "first.bandit.json"));
  expect(shell("npx --no manyarms run first.bandit.json", folder)).toContain("0.1934");
  const options = ["--strict", "--module", "nodenext", "--target", "es2022"];
  nodeIn(folder, resolve("node_modules/typescript/bin/tsc"), ...options, "program.mts");
  expect(nodeIn(folder, "program.mjs")).toBe("0.193389 0.193389 north %PDF\n");
}

test("from git, the command and the typed import work", { timeout: 900_000 }, () => {
  const folder = join(scratch, "git");
  install(`git+${pathToFileURL(source)}`, folder);
  expectCommandAndTypedImport(folder);
});

describe("from a tarball", () => {
  const folder = join(scratch, "tarball");
  let tarball;
  beforeAll(() => {
    symlinkSync(resolve("node_modules"), join(source, "node_modules"), "junction");
    const path = join(source, shell("npm pack --silent", source).trim().split(/\r?\n/).at(-1));
    tarball = new Uint8Array(readFileSync(path));
    install(path, folder);
  });

  test("packing leaves package.json as it was", () => {
    expect(readFileSync(join(source, "package.json"), "utf8")).toBe(readFileSync("package.json", "utf8"));
  });

  test("publint has no error or warning", async () => {
    expect((await publint({ pack: { tarball: tarball.buffer }, level: "warning" })).messages).toEqual([]);
  });

  test("arethetypeswrong finds no problem, however an entry is resolved", async () => {
    expect((await checkPackage(createPackageFromTarballData(tarball))).problems).toEqual([]);
  });

  test("the player can be required by a Node that cannot require an ES module", () => {
    const code = 'require("manyarms/player").createPlayer({ arms: ["north"] }).start().arm';
    const flags = process.features.require_module ? ["--no-experimental-require-module"] : [];
    expect(nodeIn(folder, ...flags, "--print", code)).toBe("north\n");
  });

  test("the command and the typed import work", () => expectCommandAndTypedImport(folder));

  test("the notices name the libraries in the command, the library and the worker, and no others", () => {
    const notices = readFileSync(join(folder, "node_modules/manyarms/THIRD-PARTY-NOTICES.txt"), "utf8");
    expectNotices(notices, { bundled: ["commander", "jsonc-parser", "acorn", "pdfkit"], absent: ["preact", "vitest"] });
  });

  describe("a program that runs a built-in strategy and a module", () => {
    const imports = {
      cjs: 'const { runSpec } = require("manyarms");',
      mjs: 'import { runSpec } from "manyarms";',
    };
    const strategies = ["m-run", { type: "module", file: "own.mjs" }];
    const spec = { experiments: [{ prior: "uniform", horizon: 100, replicates: 50, strategies }] };
    const body = `runSpec(${JSON.stringify(spec)}, { allowModules: true }).then(({ experiments: [{ rows }] }) =>
      console.log(rows[0].exact.toFixed(6), rows[1].error ?? rows[1].simulated.replicates));`;
    // An ES module that saw these would take itself for CommonJS.
    const own = `if (typeof require !== "undefined" || typeof module !== "undefined") throw new Error("Globals leak.");
      export default () => ({ choose: () => 0, observe() {} });`;

    function expectToRun(place, name) {
      writeFileSync(join(place, "own.mjs"), own);
      expect(nodeIn(place, name)).toBe("0.193389 50\n");
    }

    test.each(["cjs", "mjs"])("works as it is, in a .%s file", (kind) => {
      writeFileSync(join(folder, `plain.${kind}`), imports[kind] + body);
      expectToRun(folder, `plain.${kind}`);
    });

    test.each([
      ["cjs", "cjs"],
      ["mjs", "cjs"],
      ["mjs", "esm"],
    ])("works when its .%s file is bundled as %s and moved away", (kind, format) => {
      const [entry, name] = [join(folder, `entry.${kind}`), format === "esm" ? "bundle.mjs" : "bundle.cjs"];
      writeFileSync(entry, imports[kind] + body);
      const outfile = join(folder, name);
      const { warnings } = buildSync({ entryPoints: [entry], outfile, bundle: true, platform: "node", format });
      expect(warnings).toEqual([]);
      const elsewhere = mkdtempSync(join(scratch, "elsewhere-"));
      renameSync(outfile, join(elsewhere, name));
      expectToRun(elsewhere, name);
    });

    test.each(["cjs", "mjs"])("works when webpack bundles its .%s file", async (kind) => {
      const [entry, path] = [join(folder, `webpack.${kind}`), mkdtempSync(join(scratch, "webpack-"))];
      writeFileSync(entry, imports[kind] + body);
      const options = { mode: "production", target: "node", optimization: { minimize: false } };
      const stats = await promisify(webpack)({ ...options, entry, output: { path } });
      expect(stats.toJson("errors-warnings")).toMatchObject({ errors: [], warnings: [] });
      expectToRun(path, "main.js");
    });
  });
});
