// The package as others get it: installed in a folder of their own.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "manyarms-"));
const source = join(scratch, "source");
const shell = (command, cwd) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });
afterAll(() => rmSync(scratch, { recursive: true }));

// A copy, because packing builds, and other tests are using dist.
beforeAll(() => {
  const files = shell("git ls-files --cached --others --exclude-standard").trim().split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(source, file));
  shell(
    "git init -q && git add -A && git -c user.name=Test -c user.email=test@example.invalid commit -qm Copy",
    source,
  );
});

const program = `
import { exactRate, runFile, type Row } from "manyarms";
const rate: number | null = exactRate({ prior: { type: "uniform" }, horizon: 100, strategy: "m-run" });
const row: Row = (await runFile("first.bandit.json")).experiments[0].rows[1];
// @ts-expect-error The types are real: a beta needs its shapes.
export const wrong = () => exactRate({ prior: { type: "beta" }, horizon: 1, strategy: "m-run" });
console.log(rate?.toFixed(6), row.exact?.toFixed(6));
`;

const origins = {
  tarball() {
    symlinkSync(resolve("node_modules"), join(source, "node_modules"), "junction");
    return join(source, shell("npm pack --silent", source).trim().split("\n").at(-1));
  },
  git: () => `git+${pathToFileURL(source)}`,
};

test.each(Object.keys(origins))("from a %s, the command and the typed import work", { timeout: 900_000 }, (origin) => {
  const folder = join(scratch, origin);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  writeFileSync(join(folder, "program.mts"), program);
  cpSync("examples/first-experiment.bandit.json", join(folder, "first.bandit.json"));
  shell(`npm install --no-audit --no-fund --prefer-offline "${origins[origin]()}"`, folder);

  expect(shell("npx --no manyarms run first.bandit.json", folder)).toContain("0.1934");
  const node = (...words) => execFileSync(process.execPath, words, { cwd: folder, encoding: "utf8" });
  node(
    resolve("node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "program.mts",
  );
  expect(node("program.mjs")).toBe("0.193389 0.193389\n");
});
