// Single cases with the service, each as a user would meet it.
import { beforeEach, describe, expect, test } from "vitest";
import { rowsPerMessage } from "../../src/extension/service/delivery";
import { delays } from "../../src/extension/service/pacing";
import { storeDelay } from "../../src/run/store/store";
import { moduleFiles, newMachine, openWindow, sourceOf, specText } from "./window.mjs";

const a = { prior: "uniform", horizon: 100, strategies: ["k-failure"], replicates: 10 };
const b = { ...a, horizon: 200, strategies: ["m-run"] };
const c = { ...a, horizon: 300, strategies: ["cbt"] };
const [A, B, C] = [a, b, c].map((each, place) => ({ name: "ABC"[place], ...each }));
const D = { ...A, prior: { type: "data", file: "links.csv" } };
const M = { ...A, strategies: [{ type: "module", file: "mine.mjs" }] };
const Slow = { ...A, horizon: [101, 102, 103, 104, 105, 106] };
const path = "/w/a.bandit.json";
const source = sourceOf(path);

let machine, window;
beforeEach(() => {
  machine = newMachine({
    "/w/links.csv": "rate\n0.5\n0.9",
    "/other/links.csv": "rate\n0.1\n0.2",
    ...moduleFiles("/w", 1),
  });
  window = openWindow(machine);
});

async function ran(...experiments) {
  await window.write(path, ...experiments);
  await window.run(path);
}
async function restart() {
  await window.service.close();
  window = openWindow(machine);
}
const simulations = () => window.workers.done.splice(0).filter((task) => task === "simulate").length;
const horizonShown = async (name) => (await window.rowsOf(path, name))?.[0].horizon;

describe("a result stays with its own experiment", () => {
  test.each([
    ["its line is deleted", [a], [[a, b], [b]], ["new"]],
    [
      "it is edited, and another is pasted above",
      [a],
      [[{ ...a, horizon: 5 }], [c, { ...a, horizon: 5 }]],
      ["new", "stale done"],
    ],
    ["its line is replaced by another", [A, B], [[C, B]], ["new", "done"]],
    [
      "it is copied, and the copy above is edited",
      [A],
      [
        [A, A],
        [{ ...A, horizon: 5 }, A],
      ],
      ["stale done", "done"],
    ],
    ["it is edited, cut and pasted", [A], [[{ ...A, seed: 2 }], "", [{ ...A, seed: 2 }]], ["stale done"]],
    ["it is left out for a while", [A, B], [[B], [B, C], [A, B]], ["done", "done"]],
    [
      "its name, order or defaults change",
      [A],
      [[{ seed: 1, ...a, name: "Z", strategies: [{ type: "k-failure", k: 1, label: "One" }] }]],
      ["done"],
    ],
  ])("when %s", async (_, first, texts, standings) => {
    await ran(...first);
    for (const text of texts) await window.write(path, ...[text].flat());
    expect(await window.standings(path)).toEqual(standings);
    await restart();
    expect(await window.standings(path)).toEqual(standings);
  });

  test("when two are edited and change places", async () => {
    await ran(a, b);
    await window.write(path, { ...b, horizon: 201 }, { ...a, horizon: 101 });
    expect([await horizonShown("Experiment 1"), await horizonShown("Experiment 2")]).toEqual([200, 100]);
  });

  test("when it is deleted, and another spec with other data has had the same text all along", async () => {
    await window.write("/other/a.bandit.json", D);
    await window.clock.advance(10_000);
    await ran(D);
    await window.write(path, B);
    expect(await window.standings("/other/a.bandit.json")).toEqual(["new"]);
  });

  test("and a fresh one takes its new label at once", async () => {
    await ran(A);
    await window.write(path, { ...A, strategies: [{ type: "k-failure", label: "One strike" }] });
    expect(await window.rowsOf(path)).toMatchObject([{ series: "One strike", finished: true }]);
  });

  test("and takes a new table at once, without going stale or being computed again", async () => {
    await ran(A);
    simulations();
    await window.write(path, { ...A, table: { columns: ["quantile95"], digits: 2 } });
    expect(await window.standings(path)).toEqual(["done"]);
    await window.rowsOf(path, "A");
    expect(window.panel.header.result.table).toEqual({ columns: [{ figure: "quantile95" }], digits: 2 });
    await window.run(path);
    expect(simulations()).toBe(0);
  });

  test("and the original of a copy can be rerun", async () => {
    await ran({ ...A, horizon: 5 }, A);
    expect(await horizonShown("A #2")).toBe(100);
  });

  test("and goes with a file that is deleted", async () => {
    await ran(A);
    await window.rowsOf(path);
    machine.disk.delete(path);
    await window.service.checkFiles();
    await window.clock.advance(0);
    expect(window.panel).toMatchObject({
      header: null,
      status: { standing: null, notice: expect.stringContaining("gone") },
    });
    await window.write(path, C);
    await restart();
    expect(await window.standings(path)).toEqual(["new"]);
  });
});

describe("the same text beside other data", () => {
  const other = "/other/a.bandit.json";
  const remove = () => machine.disk.delete(path) && window.service.setText(source, undefined);

  test("does not inherit from a deleted spec, when it is first opened afterwards", async () => {
    machine.disk.set(other, specText(D));
    await ran(D);
    await remove();
    await window.write(other, D);
    expect(await window.standings(other)).toEqual(["new"]);
    await restart();
    expect(await window.standings(other)).toEqual(["new"]);
  });

  test("does not take the place of a deleted spec in the panel", async () => {
    await window.write(other, D);
    await window.run(other);
    await ran(D);
    await window.rowsOf(path);
    await remove();
    await window.clock.advance(0);
    expect(window.panel).toMatchObject({ header: null, status: { notice: "This experiment's file is gone." } });
  });
});

describe("a stale result goes with its folder", () => {
  const moved = "/moved/a.bandit.json";
  async function edited(options) {
    window = openWindow(machine, options);
    await ran(A);
    await window.write(path, { ...A, horizon: 5 });
  }

  test("when that is renamed while the editor is closed", async () => {
    await edited();
    await restart();
    machine.disk.move(path, moved);
    expect(await window.standings(moved)).toEqual(["stale done"]);
  });

  test.each([true, false])("when the editor renames it, where files have no identity: tracked %s", async (tracked) => {
    await edited({ identities: false });
    if (tracked) await window.rowsOf(path);
    else await window.service.close().then(() => (window = openWindow(machine, { identities: false })));
    machine.disk.move(path, moved);
    await window.service.checkFiles([{ from: sourceOf("/w"), to: sourceOf("/moved") }]);
    await window.service.checkFiles([{ from: source, to: sourceOf(moved) }]);
    await window.clock.advance(0);
    expect(await window.standings(moved)).toEqual(["stale done"]);
    if (tracked) expect(window.panel.status.file.uri).toBe(sourceOf(moved).uri);
  });
});

test("an experiment keeps its name when a copy above it is edited, and after a restart", async () => {
  await ran(A);
  await window.write(path, A, A);
  await window.write(path, { ...A, horizon: 5 }, A);
  const names = async () => (await window.views(path)).map(({ name }) => name);
  expect([await names(), await horizonShown("A")]).toEqual([["A #2", "A"], 100]);
  await restart();
  expect(await names()).toEqual(["A #2", "A"]);
  await window.write(path, { ...A, horizon: 5 });
  expect(await names()).toEqual(["A"]);
});

test.each([
  [true, "stale done"],
  [false, "done"],
])("where case is ignored: %s, an edit to links.csv leaves a result of Links.csv %s", async (ignoresCase, standing) => {
  machine.disk.set("/w/Links.csv", "rate\n0.3\n0.4");
  window = openWindow(machine, { ignoresCase });
  await ran({ ...D, prior: { type: "data", file: "Links.csv" } });
  await window.service.setUnsaved("file:///w/links.csv", "rate\n0.5\n0.6");
  expect(await window.standings(path)).toEqual([standing]);
});

test("an example's files are listed even where they cannot be read, as in an untrusted workspace", async () => {
  const text = specText({ ...D, published: { file: "printed.csv" } });
  const listed = await window.service.filesRead(sourceOf("/examples/a.bandit.json"), text);
  expect(listed.sort()).toEqual(["file:///examples/links.csv", "file:///examples/printed.csv"]);
});

describe("a result is stale", () => {
  test("beside other data, and fresh beside the same", async () => {
    await ran(D);
    machine.disk.set("/same/links.csv", machine.disk.get("/w/links.csv"));
    let from = path;
    for (const [folder, standing] of [
      ["/other", "stale done"],
      ["/same", "done"],
    ]) {
      const to = `${folder}/a.bandit.json`;
      machine.disk.set(to, specText(D)).delete(from);
      await window.service.checkFiles([{ from: sourceOf(from), to: sourceOf(to) }]);
      expect(await window.standings((from = to))).toEqual([standing]);
    }
  });

  test("after an edit to its data that is not saved, which a run then counts", async () => {
    await ran(D);
    await window.service.setUnsaved("file:///w/links.csv", "rate\n0.5\n0.9\n0.7");
    expect(await window.standings(path)).toEqual(["stale done"]);
    await window.run(path);
    expect((await window.rowsOf(path))[0].details.dataArms).toBe(3);
  });

  test("after an edit to a file that its module imports, and fresh once that is undone", async () => {
    await ran(M);
    for (const [k, standing] of [
      [2, "stale done"],
      [1, "done"],
    ]) {
      machine.disk.set("/w/k.mjs", `export default ${k};`);
      await window.service.checkFiles();
      expect(await window.standings(path)).toEqual([standing]);
    }
  });
});

describe("finished rows", () => {
  const finished = async () => (await window.rowsOf(path)).filter((row) => row.finished).length;
  async function runUntil(count, afresh) {
    await window.start(path, undefined, afresh);
    await window.workers.work(Infinity, () => window.workers.done.filter((task) => task === "bound").length === count);
  }

  test.each([
    ["Cancel", () => window.service.cancel()],
    ["a kill", () => window.clock.advance(storeDelay).then(() => (window = openWindow(machine)))],
  ])("survive %s, and Run carries on from them", async (_, interrupt) => {
    await window.write(path, Slow);
    await runUntil(4);
    await interrupt();
    expect([await window.standings(path), await finished()]).toEqual([["partial"], 4]);
    simulations();
    await window.run(path);
    expect(simulations()).toBeLessThanOrEqual(2);
    expect(await finished()).toBe(6);
  });

  test("survive a Rerun that is cancelled, which computes them again", async () => {
    await ran(Slow);
    simulations();
    await runUntil(1, true);
    await window.service.cancel();
    expect(simulations()).toBeGreaterThan(0);
    expect([await window.standings(path), await finished()]).toEqual([["done"], 6]);
  });

  test("are not computed again after an edit and a restart, a module's included", async () => {
    await ran(M);
    await window.write(path, { ...M, horizon: [100, 50] });
    await restart();
    await window.run(path, "A", true);
    expect([simulations(), await finished()]).toEqual([1, 2]);
  });

  test("of two windows are all kept, and each window sees the other's", async () => {
    const second = openWindow(machine);
    for (const each of [window, second]) await each.write(path, A, B);
    await window.run(path, "B");
    await second.run(path, "A");
    await window.service.checkFiles();
    expect(await window.standings(path)).toEqual(["done", "done"]);
    await restart();
    expect(await window.standings(path)).toEqual(["done", "done"]);
  });
});

describe("a run", () => {
  test.each([
    ["its line is deleted", () => window.write(path, B)],
    ["its file goes with no event", () => machine.disk.delete(path)],
    [
      "another spec takes its file's place",
      () => machine.disk.set(path, specText(B)) && window.service.setText(source, undefined),
    ],
  ])("ends, and says so, when %s", async (_, change) => {
    await window.write(path, Slow, B);
    await window.start(path, "A");
    change();
    await window.clock.advance(delays.fileCheck + delays.orphanedRun);
    expect([window.runs(), window.workers.busy()]).toEqual([[], []]);
    expect(window.said).toContainEqual(["tell", expect.stringContaining("stopped")]);
  });

  test("goes on when its file is moved outside the editor", async () => {
    await window.write(path, Slow);
    await window.start(path);
    machine.disk.delete(path);
    await window.service.setText(source, undefined);
    await window.write("/w/b.bandit.json", Slow);
    await window.clock.advance(10 * delays.orphanedRun);
    expect(await window.standings("/w/b.bandit.json")).toEqual(["running"]);
  });

  test("that has no worker yet says that it waits", async () => {
    await window.write(path, A, B, C);
    for (const name of ["A", "B"]) await window.start(path, name);
    await window.clock.advance(0);
    expect([await window.standings(path), window.workers.busy().length]).toEqual([["running", "waiting", "new"], 1]);
    expect(window.runs()).toMatchObject([{ name: "A" }, { name: "B", progress: null }]);
  });

  test("ends if its module changes under it", async () => {
    await window.write(path, { ...M, horizon: [100, 200] });
    await window.start(path);
    await window.workers.work(3);
    machine.disk.set("/w/k.mjs", "export default 2;");
    await window.workers.work();
    expect(window.said).toContainEqual(["tell", expect.stringContaining("module changed")]);
  });
});

describe("a module", () => {
  test("that fails stands in Problems at its line, and Go to source goes there", async () => {
    machine.disk.set("/w/k.mjs", "export default 0;");
    await ran(M);
    const place = { uri: "file:///w/k.mjs", line: 1, column: 16, message: "k is 0" };
    expect((await window.service.moduleProblems(source)).failures).toEqual([place]);
    expect((await window.service.inlineResults(source, "dark", new Map()))[0].parts[0].markdown).toContain(
      "k.mjs:1:16: k is 0",
    );
    await window.rowsOf(path);
    await window.page.reveal(0, "strategy", true);
    expect(window.said.at(-1)).toEqual(["reveal", place, true]);
  });

  test("is marked before a run in an untrusted workspace, and is not run", async () => {
    window = openWindow(machine, { roots: ["file:///w"] });
    await window.write(path, M);
    expect((await window.service.moduleProblems(source)).untrusted).toHaveLength(1);
    await window.run(path);
    expect([(await window.rowsOf(path))[0].error, simulations()]).toEqual([
      expect.stringMatching(/trusted workspace\.$/),
      0,
    ]);
  });
});

describe("the display", () => {
  test("opens the panel at once, unless a first inline result will be in sight", async () => {
    const opened = () => window.said.filter(([name]) => name === "openPanel").length;
    await window.write(path, A);
    window.service.run(source, { inSight: [{ offset: 0, length: 1000 }] });
    await window.workers.work();
    expect(window.said.some(([name]) => name === "resultsChanged")).toBe(true);
    expect(opened()).toBe(0);
    await window.clock.advance(delays.panelAfterInline);
    await window.service.run(source, { inSight: [{ offset: 0, length: 1000 }] });
    expect(opened()).toBe(2);
  });

  test("sends a large result's first rate at once, in one slice, and ends with every row as it is", async () => {
    await window.write(path, { ...A, horizon: { from: 1, to: 600, step: 1 }, exact: false });
    await window.rowsOf(path);
    await window.start(path);
    await window.workers.work(Infinity, () => window.panel.header);
    expect([window.panel.rows.length, window.panel.rows[0].simulated.replicates]).toEqual([rowsPerMessage, 10]);
    await window.workers.work(700);
    await window.clock.advance(delays.rows);
    await window.workers.work();
    await window.clock.advance(delays.rows);
    expect(window.panel.rows.filter(({ finished }) => finished)).toHaveLength(600);
    expect(window.panel.draws).toBeLessThan(10);
  });

  test("after an edit, draws nothing between the click and the first new rate", async () => {
    await ran(A);
    await window.write(path, { ...A, seed: 2 });
    await window.rowsOf(path);
    const { draws } = window.panel;
    await window.start(path);
    expect([window.panel.draws, window.panel.status.standing.state]).toEqual([draws, "running"]);
    await window.workers.work(Infinity, () => window.panel.draws > draws);
    expect(window.panel.header.result.seed).toBe(2);
  });

  test("gives the panel the rows of the run before", async () => {
    await ran(A);
    const [before] = await window.rowsOf(path);
    await ran({ ...A, seed: 2 });
    await window.rowsOf(path);
    expect(window.panel.previous).toEqual([before]);
  });

  test("holds back a row of the run before until its new row has a rate", async () => {
    const sweep = { ...A, horizon: { from: 1, to: 30, step: 1 }, exact: false };
    await ran(sweep);
    const before = await window.rowsOf(path);
    await window.write(path, { ...sweep, seed: 2 });
    await window.start(path);
    await window.workers.work(Infinity, () => window.panel.header.result.seed === 2);
    expect(window.panel.previous.length).toBeLessThan(5);
    await window.workers.work();
    await window.clock.advance(delays.rows);
    expect(window.panel.previous).toEqual(before);
  });

  test("makes an inline result again only when it has changed, and not through a rerun", async () => {
    await ran(A);
    const [{ id, renderKey, parts }] = await window.service.inlineResults(source, "dark", new Map());
    const remade = async (theme) =>
      (await window.service.inlineResults(source, theme, new Map([[id, renderKey]])))[0].parts;
    expect(parts.map(({ title }) => title)).toEqual(["A", "Table", "Chart"]);
    await window.start(path, "A", true);
    await window.workers.work(2);
    expect(await remade("dark")).toBeUndefined();
    expect(await remade("light")).toHaveLength(3);
  });

  test("hears nothing of a question, and nothing is stored or timed for one", async () => {
    await ran(A);
    await window.rowsOf(path);
    await window.clock.advance(10_000);
    const long = { ...A, horizon: 1e5, strategies: ["thompson"], replicates: 1e5 };
    machine.disk.set("/w/b.bandit.json", specText(A, long));
    const traces = () => [window.said.length, window.panel.draws, window.workers.busy().length, [...machine.stored]];
    const before = traces();
    for (const asked of [source, sourceOf("/w/b.bandit.json")]) {
      for (const question of ["describe", "lenses", "problems", "obstacle", "moduleProblems", "shown"])
        await window.service[question](asked);
    }
    await window.clock.advance(10_000);
    expect(traces()).toEqual(before);
  });
});

describe("hovers and line ends", () => {
  async function answer(question, experiment, word) {
    await window.write(path, experiment);
    const asked = window.service[question](source, specText(experiment).indexOf(word) + 1, "dark");
    await window.workers.work();
    return asked;
  }
  const hover = async (...question) => (await answer("hover", ...question)).text;
  const betas = { type: "beta", a: 1, b: [1, 2, 3, 4] };

  test("a strategy's hover has the row at the line's end", async () => {
    const experiment = { ...c, prior: betas, horizon: [10, 20, 30] };
    const [{ text }] = await answer("rates", experiment);
    expect(await hover(experiment, "cbt")).toContain(text.split(" ")[0]);
  });

  test("it names assumed priors, and says why a rate is missing", async () => {
    const assuming = { ...a, strategies: [{ type: "cbt", assumedPrior: betas }] };
    expect(await hover(assuming, "cbt")).toMatch(/Assumes[^]*beta\(1, 4\)/);
    expect(await hover({ ...a, horizon: 20_000, strategies: ["optimal-non-recalling"] }, "optimal")).toMatch(
      /waits for a run/,
    );
  });

  test("a prior is sketched whatever is wrong elsewhere", async () => {
    expect(await hover({ ...a, prior: betas, strategies: [] }, '"b"')).toMatch(/2 of 4 priors[^]*image\/svg/);
  });

  test("rare successes are shown as such", async () => {
    const rare = { ...a, prior: { type: "beta", a: 2, b: 9998 }, strategies: ["round-robin"] };
    expect(await answer("rates", rare)).toMatchObject([{ text: "0.000200 succeed" }]);
  });
});

describe("Copy as Code", () => {
  const contest = { ...D, strategies: ["round-robin", { type: "k-failure", k: 2 }] };
  const copies = () => window.said.flatMap(([name, code]) => (name === "copy" ? code : []));
  async function copied(start) {
    const done = start();
    await window.workers.work();
    await done;
    return copies().at(-1);
  }

  test("gives the verdict's winner, or the row of a link or of the panel", async () => {
    await ran(contest);
    expect(await copied(() => window.service.copyAsCode(source, "A"))).toContain('type: "k-failure", k: 2');
    const [{ parts }] = await window.service.inlineResults(source, "dark", new Map());
    const [{ id, row }] = JSON.parse(
      decodeURIComponent(/\[round-robin]\(command:\S+\?(\S+)/.exec(parts[1].markdown)[1]),
    );
    expect(await copied(() => window.service.copyRowAsCode(id, row))).toContain('type: "round-robin"');
    await window.rowsOf(path, "A");
    expect(await copied(() => window.page.copyAsCode(1))).toContain('type: "k-failure"');
  });

  test("gives nothing before a run, or once the data have changed", async () => {
    await window.write(path, contest);
    await copied(() => window.service.copyAsCode(source, "A"));
    await window.run(path);
    machine.disk.set("/w/links.csv", "rate\n0.5\n0.6");
    await window.service.checkFiles();
    await copied(() => window.service.copyAsCode(source, "A"));
    expect(copies()).toEqual([]);
    expect(window.said.filter(([name]) => name === "tell").map(([, message]) => message)).toEqual([
      expect.stringContaining("no result"),
      expect.stringContaining("has changed"),
    ]);
  });
});
