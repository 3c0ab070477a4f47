// Random sittings with the service, against a model of whose result is whose.
import { posix } from "node:path";
import { expect, test } from "vitest";
import { delays } from "../../src/extension/service/pacing";
import { storeDelay } from "../../src/run/store/store";
import { judgeRandom } from "../engine/judge.mjs";
import { settle } from "../run/fakes.mjs";
import { moduleFiles, newMachine, openWindow, sourceOf, specText } from "./window.mjs";

const data = (rate) => `rate\n0.2\n0.${rate}`;
const beside = (folder, { rate, k }) => ({ [`${folder}/links.csv`]: data(rate), ...moduleFiles(folder, k) });

/** What an experiment means, as the model sees it: a plain spec, and what it reads. */
function meaningOf({ prior, horizon, strategies, seed = 1 }, { rate, k }) {
  const types = strategies.map((each) => each.type ?? each);
  return JSON.stringify({
    experiment: { prior, horizon, strategies: types.sort().map(strategyOf), seed, replicates: 20 },
    files: { rate: prior === "uniform" ? 1 : rate, k: types.includes("module") ? k : 1 },
  });
}
const strategyOf = (type) => (type === "module" ? { type, file: "mine.mjs" } : type);

const truths = new Map();
const figuresOf = ({ strategy, horizon, simulated, exact, lowerBound }) =>
  JSON.stringify([strategy, horizon, simulated, exact, lowerBound]);

/** The right rows, from a window that has seen nothing else. */
async function truthOf(meaning) {
  if (!truths.has(meaning)) {
    const { experiment, files } = JSON.parse(meaning);
    const window = openWindow(newMachine(beside("/w", files)));
    await window.write("/w/a.bandit.json", experiment);
    await window.run("/w/a.bandit.json");
    truths.set(meaning, (await window.rowsOf("/w/a.bandit.json")).map(figuresOf));
  }
  return truths.get(meaning);
}

class Sitting {
  folders = { "/one": { rate: 5, k: 1 }, "/two": { rate: 7, k: 2 } };
  machine = newMachine({ ...beside("/one", this.folders["/one"]), ...beside("/two", this.folders["/two"]) });
  window = openWindow(this.machine);
  path = "/one/a.bandit.json";
  /** Each is `{ written, self }`. `self` is who it is: the meaning that it last showed, and the one that it runs. */
  entries = [];
  history = [];
  /** By meaning, the most finished rows that it has shown. */
  finished = new Map();
  count = 0;
  seen = new Set();

  constructor(seed) {
    this.random = judgeRandom(seed);
  }

  pick = (items) => items[Math.floor(this.random() * items.length)];
  meaning = ({ written }) => meaningOf(written, this.folders[posix.dirname(this.path)]);
  nameOf = async (entry) => (await this.window.views(this.path))[this.entries.indexOf(entry)].name;
  save = () => this.window.write(this.path, ...this.entries.map(({ written }) => written));

  type(entries) {
    this.history.push(this.entries);
    this.entries = entries;
    this.save();
  }

  edit(change) {
    const entry = this.pick(this.entries);
    if (entry)
      this.type(this.entries.map((each) => (each === entry ? { ...entry, written: change(entry.written) } : each)));
  }

  start(entries, name, afresh) {
    for (const entry of entries) {
      entry.self.running = this.meaning(entry);
      if (!this.finished.has(entry.self.running)) this.finished.set(entry.self.running, 0);
    }
    this.window.start(this.path, name, afresh);
  }

  async reopen(killed) {
    await this.window.clock.advance(storeDelay);
    if (!killed) await this.window.service.close();
    // Rough figures are stored only when a run ends.
    for (const [meaning, count] of this.finished) if (killed && count === 0) this.finished.set(meaning, -1);
    for (const { self } of this.history.flat())
      if (!this.entries.some((each) => each.self === self)) self.last = undefined;
    this.window = openWindow(this.machine);
    this.save();
  }

  steps = {
    add: () => {
      const written = {
        ...(this.random() < 0.5 ? { name: `Name ${++this.count}` } : {}),
        prior: this.pick(["uniform", { type: "data", file: "links.csv" }]),
        horizon: [10, 20 + ++this.count],
        strategies: ["k-failure", strategyOf(this.pick(["m-run", "module"]))],
        replicates: 20,
      };
      if (this.entries.length < 4) this.type(this.entries.toSpliced(this.pick([0, 1, 2]), 0, { written, self: {} }));
    },
    "change the horizon": () => this.edit((written) => ({ ...written, horizon: [10, 20 + ++this.count] })),
    "change the seed": () => this.edit((written) => ({ ...written, seed: ++this.count })),
    rename: () => this.edit((written) => ({ ...written, name: `Name ${++this.count}` })),
    "write it otherwise": () =>
      this.edit((written) => ({ seed: 1, ...written, strategies: written.strategies.toReversed() })),
    reorder: () => this.type(this.entries.toReversed()),
    delete: () => this.type(this.entries.toSpliced(this.pick([0, 1]), 1)),
    undo: () => {
      this.entries = this.history.pop() ?? this.entries;
      this.save();
    },
    "type half of something": async () => {
      const text = specText(...this.entries.map(({ written }) => written));
      const place = Math.floor(this.random() * text.length);
      await this.window.write(
        this.path,
        text.slice(0, place) + this.pick(['"', "{", "]", '"x": [']) + "@" + text.slice(place),
      );
      this.save();
    },
    "change a file": () => {
      const folder = posix.dirname(this.path);
      Object.assign(this.folders[folder], this.pick([{ rate: this.pick([5, 7, 9]) }, { k: this.pick([1, 2]) }]));
      for (const [path, text] of Object.entries(beside(folder, this.folders[folder])))
        this.machine.disk.set(path, text);
      this.window.service.checkFiles();
    },
    "move the spec": async () => {
      const [from, to] = [this.path, `${this.pick(["/one", "/two"])}/${++this.count}.bandit.json`];
      this.machine.disk.move(from, to);
      this.path = to;
      const events = [() => this.save(), () => this.window.service.setText(sourceOf(from), undefined)];
      for (const event of this.random() < 0.5 ? events : events.reverse()) await event();
      this.window.service.checkFiles();
    },
    run: async () => {
      const entry = this.pick(this.entries);
      if (entry) this.start([entry], await this.nameOf(entry), this.random() < 0.3);
    },
    "run all": () => this.start(this.entries),
    cancel: () => this.window.service.cancel(),
    work: () => this.window.workers.work(1 + Math.floor(this.random() * 12)),
    finish: () => this.window.workers.work(),
    wait: () => this.window.clock.advance(delays.orphanedRun),
    restart: () => this.reopen(false),
    kill: () => this.reopen(true),
  };

  async check(step) {
    const { window, finished } = this;
    await window.clock.advance(0);
    const views = await window.views(this.path);
    expect(views).toHaveLength(this.entries.length);
    for (const [index, entry] of this.entries.entries()) {
      const { state, stale, name } = views[index];
      const { self } = entry;
      const [meaning, busy] = [this.meaning(entry), state === "running" || state === "waiting"];
      const rows = await window.rowsOf(this.path, name);
      this.seen.add(`${stale ? "stale " : ""}${state}`);
      if (finished.get(meaning) > 0 && !busy) expect(rows && !stale, "is fresh").toBe(true);
      if (finished.get(self.last) > 0) expect(rows, "keeps its last").toBeDefined();
      if (rows) {
        const own = stale ? [self.running, self.last].filter((each) => each && each !== meaning) : [meaning];
        const [done, horizon] = [rows.filter((row) => row.finished), rows.at(-1).horizon];
        const fitting = [];
        for (const each of own.filter((each) => finished.has(each))) {
          const truth = await truthOf(each);
          const sameSeed = JSON.parse(each).experiment.seed === window.panel.header.result.seed;
          const sameRows = done.every((row) => truth.includes(figuresOf(row)));
          if (sameSeed && sameRows && JSON.parse(each).experiment.horizon[1] === horizon) fitting.push(each);
        }
        expect(fitting, "shows its own figures").not.toEqual([]);
        self.last = fitting.find((each) => finished.get(each) <= done.length);
        expect(self.last, "loses no finished row").toBeDefined();
        if (fitting.length === 1) finished.set(self.last, done.length);
        if (!busy) expect(state).toBe(done.length === rows.length ? "done" : "partial");
      }
      if (step === "finish" || step === "cancel") expect(busy).toBe(false);
    }
    const running = views.filter(({ state }) => state === "running" || state === "waiting").length;
    if (step === "wait") expect(window.runs(), "every run has its experiment").toHaveLength(running);
    if (window.runs().length === 0) expect(window.workers.busy(), "nothing runs unseen").toEqual([]);
  }
}

test("every result is its experiment's own, fresh exactly when nothing changed, and never lost", async () => {
  const seen = new Set();
  for (let seed = 1; seed <= Number(process.env.MANYARMS_SITTINGS ?? 30); seed++) {
    const sitting = new Sitting(seed);
    const names = [...Object.keys(sitting.steps), "run", "run", "work", "work", "work"];
    const taken = [];
    for (const step of ["add", "add", ...Array.from({ length: 50 }, () => sitting.pick(names))]) {
      taken.push(step);
      await sitting.steps[step]();
      await settle();
      await sitting.check(step).catch((error) => {
        error.message = `${error.message}\nSeed ${seed}, after:\n${taken.join("\n")}`;
        throw error;
      });
    }
    for (const standing of sitting.seen) seen.add(standing);
  }
  const standings = ["new", "waiting", "running", "partial", "done", "stale done", "stale partial", "stale running"];
  expect([...seen]).toEqual(expect.arrayContaining(standings));
});
