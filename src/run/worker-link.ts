import { createBirpc } from "birpc";
import type { Tasks } from "./tasks";

export interface WorkerEvents {
  onMessage(message: unknown): void;
  onLog(text: string): void;
  /** It may be called more than once. */
  onExit(cause: string): void;
}

export type SpawnWorker = (events: WorkerEvents) => { post(message: unknown): void; end(): void };

/** What a worker may ask of whoever started it. */
export interface WorkerOwner {
  log(text: string): void;
  /** Gives the contents of a module that is not on a disk. */
  readModule(path: string): Promise<Uint8Array>;
}

/** One end of the way between two threads. */
export interface Channel {
  post(message: unknown): void;
  on(receive: (message: unknown) => void): void;
}

export interface WorkerLink {
  call(name: keyof Tasks, args: unknown[]): Promise<unknown>;
  end(): void;
}

/** Starts a worker. A call that is under way when it ends is never answered. */
export function linkToWorker(
  spawnWorker: SpawnWorker,
  events: Omit<WorkerEvents, "onMessage">,
  readModule?: WorkerOwner["readModule"],
): WorkerLink {
  let receive: WorkerEvents["onMessage"];
  const worker = spawnWorker({ ...events, onMessage: (message) => receive(message) });
  const remote = createBirpc<Record<string, (...args: unknown[]) => unknown>, Partial<WorkerOwner>>(
    { log: events.onLog, readModule },
    { post: worker.post, on: (listener) => void (receive = listener), timeout: -1 },
  );
  return { call: (name, args) => remote.$call(name, ...args), end: worker.end };
}

const mostLogged = 100_000;

/** The worker's end. What it logs goes at once, even from an endless loop, but not without end. */
export function linkToOwner(tasks: Tasks, channel: Channel): WorkerOwner {
  const owner = createBirpc<WorkerOwner, Tasks>(tasks, { ...channel, eventNames: ["log"], timeout: -1 });
  let left = mostLogged;
  return {
    readModule: (path) => owner.readModule(path),
    log(text) {
      const shown = text.length < left ? text : `${text.slice(0, left)}\n(The rest of its output is left out.)\n`;
      if (left > 0) void owner.log(shown);
      left -= text.length;
    },
  };
}
