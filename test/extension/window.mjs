// The service as one window of an editor has it, with a fake for everything around it.
import { createBirpc } from "birpc";
import { posix } from "node:path";
import { createService } from "../../src/extension/service/create-service";
import { unpack } from "../../src/report/protocol";
import { fakeClock, fakeWorkers, settle } from "../run/fakes.mjs";

export const specText = (...experiments) =>
  `{ "experiments": [\n${experiments.map((each) => JSON.stringify(each)).join(",\n")}\n] }`;
export const sourceOf = (path) => ({ uri: `file://${path}`, path });

/** What outlasts a window: files by path, and the store. */
export function newMachine(files = {}) {
  const stored = new Map();
  let names = 0;
  const store = {
    list: () => [...stored.keys()],
    read: (name) => stored.get(name) && JSON.parse(stored.get(name)),
    write: (name, value) => stored.set(name, JSON.stringify(value)),
    newName: () => String(++names).padStart(9, "0"),
    remove: (name) => stored.delete(name),
    prune() {},
  };
  return { disk: new Map(Object.entries(files)), store };
}

/** A module here is k-failure, with the k that a file `k.mjs` beside it exports. */
const moduleLoader = (disk) => async (path, use) => {
  const k = Number(/\d+/.exec(disk.get(posix.join(path, "../k.mjs"))));
  if (k === 0) throw new Error("k.mjs:1:16: k is 0");
  return use(() => {
    let failures = 0;
    return { choose: () => Math.floor(failures / k), observe: (success) => void (failures += success ? 0 : 1) };
  });
};
export const moduleFiles = (folder, k) => ({
  [`${folder}/mine.mjs`]: 'import k from "./k.mjs";',
  [`${folder}/k.mjs`]: `export default ${k};`,
});

export function openWindow({ disk, store }, { threads = 1, roots } = {}) {
  const [clock, workers] = [fakeClock(), fakeWorkers(moduleLoader(disk))];
  const files = (specPath) => ({
    resolve: (name) => posix.resolve(posix.dirname(specPath), name),
    version: (path) => disk.get(path),
    read(path) {
      if (!disk.has(path)) throw new Error("There is no such file.");
      return new TextEncoder().encode(disk.get(path));
    },
  });

  /** All that the service has said to the host, and what the panel has drawn. */
  const said = [];
  const panel = { draws: 0 };
  let [toPanel, header, rows, previous] = [];
  const page = createBirpc(
    {
      begin: (begun) => void ([header, rows, previous] = [begun, [], []]),
      setRows: (some) => some.forEach(([index, row]) => (rows[index] = row)),
      addPreviousRows: (some) => void previous.push(...some),
      draw: (status) =>
        void Object.assign(panel, { status, header, rows: [...rows], previous, draws: panel.draws + 1 }),
      setStatus: (status) => void (panel.status = status),
    },
    {
      post: (message) => service.fromPanel(message),
      on: (receive) => (toPanel = receive),
      deserialize: unpack,
      timeout: -1,
    },
  );
  const host = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args) =>
          name === "postToPanel" ? toPanel(...args) : said.push([name, ...args]),
    },
  );
  const service = createService({ ...workers, clock, threads, megabytes: 1000, files, store, host });
  service.setRoots(roots);

  return {
    service,
    clock,
    workers,
    said,
    panel,
    page,
    runs: () => said.findLast(([name]) => name === "progress")?.[1] ?? [],
    /** Types and saves. */
    write(path, ...experiments) {
      disk.set(path, typeof experiments[0] === "string" ? experiments[0] : specText(...experiments));
      service.setText(sourceOf(path), disk.get(path));
    },
    start: (path, name, afresh = false) => void service.run(sourceOf(path), { name, afresh }),
    async run(path, name, afresh) {
      this.start(path, name, afresh);
      await workers.work();
    },
    /** Such as "done", or "stale partial". */
    standings: (path) =>
      service
        .describe(sourceOf(path))
        .map(({ state, stale, outdated }) => `${stale ? "stale " : ""}${outdated ? "outdated " : ""}${state}`),
    /** An experiment's rows, as a panel that is opened on it shows them. */
    async rowsOf(path, name) {
      service.show(sourceOf(path), name);
      await page.ready();
      await clock.advance(0);
      await settle();
      return panel.header ? panel.rows : undefined;
    },
  };
}
