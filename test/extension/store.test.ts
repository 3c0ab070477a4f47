import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Store } from "../../src/extension/service/store";

let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "manyarms-store-"))));
afterEach(() => rmSync(folder, { recursive: true }));

const notebookOf = (bytes) => ({ pages: [], figures: [[randomBytes(bytes).toString("base64"), { exact: 0.1 }]] });

test("results come back, but not to another spec or another version", () => {
  const notebook = notebookOf(10);
  new Store(folder, "1").save("a", notebook);
  expect(new Store(folder, "1").load("a")).toEqual(notebook);
  expect(new Store(folder, "1").load("b")).toBeUndefined();
  expect(new Store(folder, "2").load("a")).toBeUndefined();
});

test("a file that is cut short, or has one bit wrong, counts as missing", () => {
  const store = new Store(folder, "1");
  store.save("a", notebookOf(1000));
  const path = join(folder, readdirSync(folder)[0]);
  const bytes = readFileSync(path);
  for (const damaged of [bytes.subarray(0, 500), bytes.map((byte, index) => (index === 500 ? byte ^ 1 : byte))]) {
    writeFileSync(path, damaged);
    expect(store.load("a")).toBeUndefined();
  }
});

test("the oldest results make room, and one too large for the store displaces nothing", () => {
  const store = new Store(folder, "1", 2500);
  store.save("old", notebookOf(1000));
  utimesSync(join(folder, readdirSync(folder)[0]), 1, 1);
  for (const uri of ["middle", "new"]) store.save(uri, notebookOf(1000));
  store.save("huge", notebookOf(5000));
  expect(["old", "middle", "new", "huge"].filter((uri) => store.load(uri))).toEqual(["middle", "new"]);
});
