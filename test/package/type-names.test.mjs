import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const definition = /^export (?:declare |abstract |const )*(?:type|interface|class|enum) (\w+)/gm;

test("no exported type name is defined twice", () => {
  const definitions = ["src", "webview"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /\.tsx?$/.test(path))
    .flatMap((path) => [...readFileSync(path, "utf8").matchAll(definition)].map(([, name]) => ({ name, path })));
  const names = definitions.map(({ name }) => name);
  expect(names).toContain("Row");
  expect(definitions.filter(({ name }) => names.indexOf(name) !== names.lastIndexOf(name))).toEqual([]);
});
