import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { storageIn } from "../../src/platform/storage";

let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "manyarms-store-"))));
afterEach(() => rmSync(folder, { recursive: true }));

const noise = (bytes) => randomBytes(bytes).toString("base64");

test("a file that is cut short, or has one bit wrong, counts as missing", async () => {
  const [storage, value, path] = [storageIn(folder), noise(1000), join(folder, "a.json.gz")];
  await storage.write("a", value);
  expect(await storageIn(folder).read("a")).toBe(value);
  const bytes = readFileSync(path);
  for (const damaged of [bytes.subarray(0, 500), bytes.map((byte, index) => (index === 500 ? byte ^ 1 : byte))]) {
    writeFileSync(path, damaged);
    expect(await storage.read("a")).toBeUndefined();
  }
});

test("the oldest files make room, and one too large for the store displaces nothing", async () => {
  const storage = storageIn(folder, 2500);
  for (const name of ["old", "middle", "new"]) await storage.write(name, noise(1000));
  utimesSync(join(folder, "old.json.gz"), 1, 1);
  await storage.write("huge", noise(5000));
  await storage.prune();
  expect((await storage.list()).sort()).toEqual(["middle", "new"]);
});
