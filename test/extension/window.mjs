// The service as one window of an editor has it, with a fake for everything around it.
import { createBirpc } from "birpc";
import { posix } from "node:path";
import { createService } from "../../src/extension/service/create-service";
import { unpack } from "../../src/report/protocol";
import { storageInMap } from "../../src/run/store/storage";
import { fakeClock, fakeWorkers, settle } from "../run/fakes.mjs";

export const specText = (...experiments) =>
  `{ "experiments": [\n${experiments.map((each) => JSON.stringify(each)).join(",\n")}\n] }`;
export const sourceOf = (path) => ({ uri: `file://${path}` });

/** Texts by path. As on a real disk, a file keeps its identity when it is written or moved. */
class Disk extends Map {
  identities = new Map();
  made = 0;

  identity(path) {
    if (this.has(path) && !this.identities.has(path)) this.identities.set(path, `file ${++this.made}`);
    return this.identities.get(path);
  }

  delete(path) {
    this.identities.delete(path);
    return super.delete(path);
  }

  move(from, to) {
    if (this.has(from)) this.set(to, this.get(from)).identities.set(to, this.identity(from));
    this.delete(from);
  }
}

/** What outlasts a window: the disk, and the store. */
export function newMachine(files = {}) {
  const stored = new Map();
  return { disk: new Disk(Object.entries(files)), stored, store: storageInMap(stored) };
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

export function openWindow({ disk, store }, { threads = 1, roots, ignoresCase = false, identities = true } = {}) {
  const [clock, workers] = [fakeClock(), fakeWorkers(moduleLoader(disk))];
  const pathOf = (uri) => uri.slice("file://".length);
  const fileAt = (path) => (ignoresCase ? path.toLowerCase() : path);
  const files = {
    pathOf,
    uriOf: (path) => sourceOf(path).uri,
    beside: (spec) => ({
      resolve: (name) => posix.resolve(posix.dirname(pathOf(spec)), name),
      version: async (path) => disk.get(fileAt(path)),
      identity: async (path) => (identities ? disk.identity(path) : undefined),
      async read(path) {
        if (!disk.has(fileAt(path))) throw new Error("There is no such file.");
        return new TextEncoder().encode(disk.get(fileAt(path)));
      },
    }),
  };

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
      return service.setText(sourceOf(path), disk.get(path));
    },
    start(path, name, afresh = false) {
      void service.run(sourceOf(path), { name, afresh });
      return settle();
    },
    async run(path, name, afresh) {
      await this.start(path, name, afresh);
      await workers.work();
    },
    /** Such as "done", or "stale partial". */
    async standings(path) {
      return (await this.views(path)).map(
        ({ state, stale, outdated }) => `${stale ? "stale " : ""}${outdated ? "outdated " : ""}${state}`,
      );
    },
    /** As the sidebar lists them. */
    async views(path) {
      await service.track(sourceOf(path));
      return service.describe(sourceOf(path));
    },
    /** An experiment's rows, as a panel that is opened on it shows them. */
    async rowsOf(path, name) {
      await service.show(sourceOf(path), name);
      await page.ready();
      await clock.advance(0);
      await settle();
      return panel.header ? panel.rows : undefined;
    },
  };
}
