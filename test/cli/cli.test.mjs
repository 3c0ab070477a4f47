// These run dist/cli.js, which `npm test` builds first.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { version } from "../../package.json";
import { storageIn } from "../../src/platform/storage";

const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const spec = "a.bandit.json";
const plain = { prior: "uniform", horizon: 50, strategies: ["m-run", "k-failure"], replicates: 200 };

let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "manyarms-"))));
afterEach(() => rmSync(folder, { recursive: true, maxRetries: 5 }));

const save = (name, contents) => writeFileSync(join(folder, name), contents);
const contentsOf = (name) => readFileSync(join(folder, name), "utf8");
const manyarms = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: folder, encoding: "utf8" });
const start = (...args) => spawn(process.execPath, [cli, ...args], { cwd: folder });
const rowsOf = (json) => JSON.parse(json).experiments.flatMap(({ rows }) => rows);

/** Each experiment is on a line of its own, from line 2. */
function saveSpec(...experiments) {
  save(
    spec,
    `{ "experiments": [\n${experiments.map((keys) => JSON.stringify({ ...plain, ...keys })).join(",\n")}\n] }`,
  );
}

/** Beside a built-in strategy, a module that runs `body` at every choice. */
function saveModuleSpec(body) {
  save("own.mjs", `export default () => ({\n  choose() { ${body} },\n  observe() {},\n});`);
  saveSpec({ strategies: ["k-failure", { type: "module", file: "own.mjs" }], replicates: 2, horizon: 3 });
}

describe("check", () => {
  test("counts the rows of a sound spec", () => {
    saveSpec({ horizon: [5, 6] });
    expect(manyarms("check", spec)).toMatchObject({
      status: 0,
      stdout: `${spec}: 1 experiment, 4 rows, no problems\n`,
      stderr: "",
    });
  });

  test("says how long a long run will take", () => {
    saveSpec({ horizon: 1000, strategies: ["thompson"], replicates: 1e8 });
    const { status, stdout } = manyarms("check", spec);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /no problems\n.*: a run on \d+ threads? will take about \d+ (minute|hour|day)s?, mostly for "replicates"\n$/,
    );
  });

  test("names the limit on specs for one that is too large to read", () => {
    save(spec, " ".repeat(3_000_001));
    expect(manyarms("check", spec).stderr).toMatch(/limit of 1,000,000 characters in a spec/);
  });

  test("lists the problems of every file", () => {
    saveSpec({}, { strategies: ["m-rum"] });
    const { status, stderr } = manyarms("check", "gone.json", spec, ".");
    expect(status).toBe(1);
    expect(stderr.trimEnd().split("\n")).toEqual([
      "gone.json:1:1: There is no such file.",
      `${spec}:3:47: \`m-rum\` is not a type of strategy: did you mean \`m-run\`?`,
      ".:1:1: This is not a file.",
    ]);
  });
});

test("users' text cannot control the terminal", () => {
  saveSpec({ "\u001b[2J\u009b\n": 1 });
  const { stderr } = manyarms("check", spec);
  expect(stderr).toContain("[2J");
  expect(stderr.trimEnd()).not.toMatch(/\p{Cc}/u);
});

test.each([[[]], [["walk"]], [["run"]], [["run", spec, "--format", "eps"]], [["run", spec, "--threads", "0"]]])(
  "%j is bad usage",
  (args) => {
    expect(manyarms(...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("--help") });
  },
);

test.each([
  [["--out", "figure.PNG"], /no \.png format/],
  [["--chart", "horizon"], /--chart needs --format svg/],
  [["--columns", "exact", "--format", "json"], /--columns needs --format table/],
  [["--columns", "exact,"], /commas between/],
  [["--digits", "two"], /whole number/],
])("%j is bad usage, since it could not give what was asked for", (args, message) => {
  saveSpec({});
  expect(manyarms("run", spec, ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(folder)).toEqual([spec]);
});

test("--version and --help succeed, and the manual has every option", () => {
  expect(manyarms("--version")).toMatchObject({ status: 0, stdout: `${version}\n` });
  const options = (text) => new Set(text.match(/--(?!help)[a-z][a-z-]+/g));
  const manual = readFileSync(new URL("../../docs/command-line.md", import.meta.url), "utf8");
  expect(options(["run", "arms"].map((command) => manyarms(command, "--help").stdout).join())).toEqual(options(manual));
});

describe("run", () => {
  test.each([
    ["table", /^Experiment 1/],
    ["csv", /^.*\bseries\b.*\r?\n.*m-run/],
    ["markdown", /\| *-+/],
    ["latex", /\\toprule/],
    ["svg", /<svg /],
    ["html", /^<!doctype html>/i],
  ])("writes %s", (format, sign) => {
    saveSpec({});
    expect(manyarms("run", spec, "--format", format)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(sign),
      stderr: "",
    });
  });

  test("writes a PDF to a file or a pipe, and tells of a character that it lacks", () => {
    saveSpec({ charts: [{ kind: "spread", title: "腕" }] });
    expect(manyarms("run", spec, "--out", "a.pdf")).toMatchObject({ status: 0, stderr: expect.stringContaining("腕") });
    expect(contentsOf("a.pdf")).toMatch(/^%PDF-/);
    expect(manyarms("run", spec, "--format", "pdf", "--threads", "1").stdout).toBe(contentsOf("a.pdf"));
  });

  test("takes columns and digits in place of the spec's, and checks them before a run", () => {
    saveSpec({ table: { columns: ["regret"], digits: 5 } });
    const { stdout } = manyarms("run", spec, "--columns", "m, exact=Ours", "--digits", "2");
    expect(stdout).toMatch(/^Strategy +m +Ours\n─+\nm-run +\d +0\.\d\d\*?\nk-failure +– +0\.\d\d\*?$/m);
    saveSpec({ horizon: 1e4, replicates: 1e8 });
    const refusal = { status: 1, stdout: "", stderr: expect.stringContaining("did you mean `exact`?") };
    expect(manyarms("run", spec, "--columns", "exakt")).toMatchObject(refusal);
  });

  test("gives the same rows for any number of threads, and for an experiment alone", () => {
    saveSpec({ seed: 2 }, { name: "Second", replicates: 5000 });
    const all = rowsOf(manyarms("run", spec, "--format", "json", "--threads", "1").stdout);
    const alone = rowsOf(manyarms("run", spec, "--format", "json", "--threads", "3", "--experiment", "Second").stdout);
    expect(alone.map(({ simulated }) => simulated.replicates)).toEqual([5000, 5000]);
    expect(alone).toEqual(all.slice(2));
  });

  test("draws a chart that needs a closer look at a row", () => {
    saveSpec({ charts: [{ kind: "ranking" }, { name: "luck", kind: "spread", title: "How lucky?" }] });
    expect(manyarms("run", spec, "--format", "svg", "--chart", "luck").stdout).toContain("How lucky?");
  });

  test.each([
    [["--experiment", "Experiment 2"], /use `Experiment 1`/],
    [["--format", "svg", "--chart", "pie"], /no chart named "pie"/],
    [["--out", "gone/a.csv"], /folder does not exist/],
    [["--out", "."], /it is a folder/],
    [["--out", spec], /it is the spec/],
    [["--out", "own.mjs"], /a file that the spec reads/],
  ])("refuses %j before anything runs", (args, message) => {
    saveModuleSpec('console.log("started"); return 0;');
    const { status, stdout, stderr } = manyarms("run", spec, "--allow-modules", ...args);
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/^manyarms: .*\n$/);
    expect(stderr).toMatch(message);
  });

  test("--out replaces a file, in the format of its extension, and leaves nothing else", () => {
    saveSpec({});
    save("rows.json", "old");
    expect(manyarms("run", spec, "--out", "rows.json")).toMatchObject({ status: 0, stdout: "" });
    expect(rowsOf(contentsOf("rows.json"))).toHaveLength(2);
    expect(readdirSync(folder).sort()).toEqual([spec, "rows.json"]);
  });

  test("--out - is standard output", () => {
    saveSpec({});
    expect(rowsOf(manyarms("run", spec, "--format", "json", "--out", "-").stdout)).toHaveLength(2);
  });

  test("--out knows the spec by another name", () => {
    saveSpec({});
    symlinkSync(folder, join(folder, "here"), "junction");
    expect(manyarms("run", spec, "--out", join("here", spec)).stderr).toMatch(/it is the spec/);
  });

  test("results go to standard output if their folder vanishes during the run", () => {
    saveModuleSpec('process.getBuiltinModule("fs").rmSync("out", { recursive: true, force: true }); return 0;');
    mkdirSync(join(folder, "out"));
    const { status, stdout, stderr } = manyarms("run", spec, "--allow-modules", "--out", "out/rows.json");
    expect([status, rowsOf(stdout).length]).toEqual([1, 2]);
    expect(stderr).toMatch(/standard output instead/);
  });

  test("a closed pipe ends it quietly", async () => {
    saveSpec({});
    const child = start("run", spec);
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });
});

describe("a module", () => {
  test("does not run without leave, and the other rows are still written", () => {
    saveModuleSpec('console.log("started"); return 0;');
    const { status, stdout, stderr } = manyarms("run", spec, "--format", "json");
    expect([status, rowsOf(stdout).map(({ error }) => error !== null)]).toEqual([1, [false, true]]);
    expect(stderr).toMatch(/^a\.bandit\.json:2:58: .*--allow-modules.*\n$/);
  });

  test("prints to standard error", () => {
    saveModuleSpec('console.log("\\u001b[2Jhello"); return 0;');
    const { status, stdout, stderr } = manyarms("run", spec, "--format", "json", "--allow-modules");
    expect([status, rowsOf(stdout).length]).toEqual([0, 2]);
    expect(stderr).toContain("\uFFFD[2Jhello\n");
  });

  test("that throws is located in the spec and in its own file", () => {
    saveModuleSpec('throw new Error("Oh dear");');
    expect(manyarms("run", spec, "--allow-modules").stderr).toMatch(
      /^a\.bandit\.json:2:58: .*own\.mjs:2:\d+: Oh dear\n$/,
    );
  });

  // On Windows only a console can send Ctrl-C: `kill` ends the process outright.
  test.skipIf(process.platform === "win32")(
    "that never returns is stopped by Ctrl-C, and finished rows are written",
    async () => {
      saveModuleSpec('console.log("looping"); for (;;);');
      const child = start("run", spec, "--format", "json", "--allow-modules", "--threads", "1");
      await once(child.stderr, "data");
      child.kill("SIGINT");
      const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]);
      expect(status).toBe(130);
      const [builtIn, own] = rowsOf(stdout);
      expect([builtIn.simulated.replicates, own.simulated, own.finished]).toEqual([2, null, false]);
    },
  );
});

describe("--store", () => {
  const json = ["run", spec, "--format", "json", "--threads", "1"];
  const storing = [...json, "--store", "rows"];

  test("after a kill, computes only what is missing, and prints what an unbroken run would", async () => {
    save("own.mjs", "export default () => ({ choose() { while (process.env.HANG); return 0; }, observe() {} });");
    saveSpec({ strategies: ["k-failure", "m-run", { type: "module", file: "own.mjs" }] });
    const unbroken = manyarms(...json, "--allow-modules");
    expect(readdirSync(folder).sort()).toEqual([spec, "own.mjs"]);

    const env = { ...process.env, HANG: "1" };
    const child = spawn(process.execPath, [cli, ...storing, "--allow-modules"], { cwd: folder, env });
    onTestFinished(() => child.kill("SIGKILL"));
    const finishedInStore = async () => {
      const storage = storageIn(join(folder, "rows"));
      const parts = await Promise.all((await storage.list()).map(storage.read));
      return parts.flatMap(({ rows }) => rows).filter(([, { figures }]) => figures.finished).length;
    };
    await expect.poll(finishedInStore, { timeout: 60_000 }).toBe(2);
    child.kill("SIGKILL");
    await once(child, "exit");
    const stderr = "Took 2 of 3 rows from the store.\n";
    expect(manyarms(...storing, "--allow-modules")).toMatchObject({ status: 0, stdout: unbroken.stdout, stderr });
  });

  test("is shared by two runs at once", async () => {
    const runs = [50, 60].map((horizon) => {
      save(`${horizon}.json`, JSON.stringify({ experiments: [{ ...plain, horizon }] }));
      return once(start("run", `${horizon}.json`, "--store", "rows"), "exit");
    });
    await Promise.all(runs);
    saveSpec({ horizon: [50, 60] });
    const stderr = "Took 4 of 4 rows from the store.\n";
    expect(manyarms(...storing)).toMatchObject({ stdout: manyarms(...json).stdout, stderr });
  });

  test("is refused before the run if it is a file", () => {
    saveSpec({});
    const stderr = `manyarms: Cannot keep rows in ${spec}: it is a file, not a folder.\n`;
    expect(manyarms("run", spec, "--store", spec)).toMatchObject({ status: 1, stdout: "", stderr });
  });
});
