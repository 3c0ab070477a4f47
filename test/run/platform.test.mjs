// What differs by system: files that only the editor can reach, modules without a disk, and a heap that threads share.
import { describe, expect, onTestFinished, test } from "vitest";
import { locatedError } from "../../src/platform/module-errors";
import { megabytesEach } from "../../src/platform/shared-heap";
import { thisMachine } from "../../src/platform/spawn-worker";
import { filesByUri } from "../../src/platform/uri-files";
import { WorkerPool } from "../../src/run/pool";
import { runExperiments } from "../../src/run/run";
import { readSpec } from "../../src/spec/read";

const root = "vscode-vfs://github/me/my%20repo";
const bytesOf = (text) => new TextEncoder().encode(text);

/** `texts` are by URI, and `links` are the URIs of links. */
function systemOf(texts, links = []) {
  const stat = async (uri) =>
    Object.keys(texts).some((file) => `${file}/`.startsWith(`${uri}/`))
      ? { isFile: uri in texts, isLink: links.includes(uri), size: 0, time: 1 }
      : undefined;
  return filesByUri({ stat, readFile: async (uri) => bytesOf(texts[uri]) });
}

describe("files by URI", () => {
  const names = ["my%20repo/data/50%25%20%231.csv", "my%20repo/link/a.csv", "my%20repo-2/a.csv"];
  const texts = Object.fromEntries(names.map((name) => [`vscode-vfs://github/me/${name}`, "rate"]));
  const system = systemOf({ ...texts, "other://host/a.csv": "rate" }, [`${root}/link`]);
  async function read(name, roots, maxBytes = 100) {
    const disk = system.beside(`${root}/a.bandit.json`, roots);
    return new TextDecoder().decode(await disk.read(disk.resolve(name), maxBytes));
  }

  test("are found from the spec, whatever is in their names", async () => {
    for (const name of ["data/50% #1.csv", ".\\data\\50% #1.csv", "link/../data/50% #1.csv"])
      expect(await read(name, [root])).toBe("rate");
  });

  test("outside an untrusted workspace, or through a link, are read only once it is trusted", async () => {
    for (const name of ["../my repo-2/a.csv", "link/a.csv"]) {
      await expect(read(name, [root])).rejects.toThrow(/outside the workspace/);
      expect(await read(name)).toBe("rate");
    }
  });

  test("that are missing, folders, too large or in another file system are refused", async () => {
    await expect(read("none.csv")).rejects.toThrow(/no such file/);
    await expect(read("other://host/a.csv")).rejects.toThrow(/no such file/);
    await expect(read("data")).rejects.toThrow(/not a file/);
    await expect(read("link/a.csv", undefined, 3)).rejects.toThrow(/the limit/);
  });
});

test("a module that is not on a disk runs if it is one file, and otherwise says where it is not", async () => {
  const player = "() => ({ choose: () => 0, observe() {} })";
  const modules = {
    "esm.mjs": `// import nothing from "here"\nexport default ${player};`,
    "common.js": `module.exports = ${player};`,
    "imports.mjs": `\n  import k from "./k.mjs";\nexport default ${player};`,
    "requires.js": `const k = require("./k");`,
    "fails.mjs": "export default () => ({\n  choose: () => sucess,\n  observe() {},\n});",
    "broken.mjs": "export default\n  (;",
  };
  const readModule = (path) => bytesOf(modules[path.split("/").at(-1)]);
  const { resolve } = systemOf({}).beside(`${root}/a.bandit.json`);
  const strategies = Object.keys(modules).map((file) => ({ type: "module", file }));
  const spec = JSON.stringify({ experiments: [{ prior: "uniform", horizon: 5, replicates: 5, strategies }] });
  const pool = new WorkerPool({ ...thisMachine(1), readModule });
  onTestFinished(() => pool.close());
  const results = await runExperiments(pool, readSpec(spec, { resolve, read: readModule }).experiments, {
    allowModules: true,
  });
  expect(results.experiments[0].rows.map(({ error, simulated }) => error ?? simulated.replicates)).toEqual([
    5,
    5,
    expect.stringMatching(/^imports\.mjs:2:3: .* one file that imports nothing/),
    expect.stringMatching(/^requires\.js:1:11: .* one file/),
    "fails.mjs:2:17: sucess is not defined",
    expect.stringMatching(/^broken\.mjs:2:4: /),
  ]);
});

test.each(["c:\\My (old)\\rule.js", "C:\\My (old)\\rule.js", "file:///C:/My%20(old)/rule.js"])(
  "on Windows, a module's error is placed when its stack says %s",
  (name) => {
    const error = Object.assign(new Error("No."), { stack: `Error: No.\n    at Object.choose (${name}:4:9)` });
    const source = { file: "rule.js", code: "", names: ["c:\\My (old)\\rule.js", "file:///c:/My%20(old)/rule.js"] };
    expect(locatedError(error, "mine.js", [source]).message).toBe("rule.js:4:9: No.");
  },
);

test("in desktop VS Code, the workers' heaps fit together in what its threads share", () => {
  expect(thisMachine(64).threads).toBe(64);
  process.versions.electron = "35.0.0";
  onTestFinished(() => delete process.versions.electron);
  for (const wanted of [1, 7, 64]) {
    const { threads } = thisMachine(wanted);
    expect((threads + 1) * megabytesEach(threads)).toBeLessThanOrEqual(3072);
    expect(megabytesEach(threads)).toBeGreaterThanOrEqual(256);
  }
});
