import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const { commands, menus, keybindings, configuration, colors, views, walkthroughs } = manifest.contributes;
const code = readdirSync("src/extension")
  .filter((name) => name.endsWith(".ts"))
  .map((name) => readFileSync(`src/extension/${name}`, "utf8"))
  .join("\n");
const found = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))].sort();
const declared = commands.map(({ command }) => command);

test("the code and the manifest use the same commands, views and colours", () => {
  const unlisted = ["manyarms.progress", "manyarms.results"];
  const ids = [...declared, ...[...views.manyarms, ...colors].map(({ id }) => id), ...unlisted];
  expect(found(code, /"(manyarms\.\w+)"/g)).toEqual(ids.sort());
});

test("menus, keys and links name commands that exist", () => {
  const named = [...Object.values(menus).flat(), ...keybindings].map(({ command }) => command);
  const linked = found(JSON.stringify(manifest.contributes), /[cC]ommand:(manyarms\.\w+)/g);
  expect(declared).toEqual(expect.arrayContaining([...named, ...linked]));
});

test("the code reads every setting, and no other", () => {
  const read = found(code, /isEnabled\("(\w+)"\)/g).map((name) => `manyarms.${name}`);
  expect(read).toEqual(Object.keys(configuration.properties).sort());
});

test("the files that the manifest names exist", () => {
  const media = walkthroughs[0].steps.map(({ media }) => media.markdown);
  const paths = [manifest.icon, views.manyarms[0].icon, ...media];
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});

test("`main` starts the extension", () => expect(manifest.main).toBe("./dist/extension.js"));

test("no Node is admitted that lacks `process.getBuiltinModule`, as 21 and 22.2 do", () => {
  expect(manifest.engines.node).toBe("^20.19 || >=22.3");
});
