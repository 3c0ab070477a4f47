import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesBeside } from "../../src/platform/files";
import { directory, file } from "./support.mjs";

const workspace = join(directory, "work");
mkdirSync(workspace);
file("work/inside.csv", "rate");
file("work-outside.csv", "rate");
// Windows lets anyone link to a folder, but not to a file.
mkdirSync(join(directory, "elsewhere"));
file("elsewhere/linked.csv", "rate");
symlinkSync(join(directory, "elsewhere"), join(workspace, "link"), "junction");

function read(name, roots, maxBytes = 100) {
  const files = filesBeside(join(workspace, "a.bandit.json"), roots);
  return String(files.read(files.resolve(name), maxBytes));
}

test("an untrusted workspace reads only its own files", () => {
  expect(read(".\\inside.csv", [workspace])).toBe("rate");
  expect(read("../work-outside.csv")).toBe("rate");
  expect(read("link/linked.csv")).toBe("rate");
  for (const name of ["../work-outside.csv", "link/linked.csv", "../missing.csv"]) {
    expect(() => read(name, [workspace])).toThrow(/outside the workspace/);
  }
});

test("a missing file, a folder and a large file are refused", () => {
  expect(() => read("missing.csv")).toThrow(/no such file/);
  expect(() => read("inside.csv/x")).toThrow(/no such file/);
  expect(() => read(".")).toThrow(/not a file/);
  expect(() => read("inside.csv", undefined, 3)).toThrow(/the limit/);
});
