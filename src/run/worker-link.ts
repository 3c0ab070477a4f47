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
}

export interface WorkerLink {
  call(name: keyof Tasks, args: unknown[]): Promise<unknown>;
  end(): void;
}

/** Starts a worker. A call that is under way when it ends is never answered. */
export function linkToWorker(spawnWorker: SpawnWorker, events: Omit<WorkerEvents, "onMessage">): WorkerLink {
  let receive: WorkerEvents["onMessage"];
  const worker = spawnWorker({ ...events, onMessage: (message) => receive(message) });
  const remote = createBirpc<Record<string, (...args: unknown[]) => unknown>, WorkerOwner>(
    { log: events.onLog },
    { post: worker.post, on: (listener) => void (receive = listener), timeout: -1 },
  );
  return { call: (name, args) => remote.$call(name, ...args), end: worker.end };
}
