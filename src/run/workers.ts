import type { Worker } from "node:worker_threads";
import { newWorker } from "../platform/spawn-worker";
import type { Reply, Request, Tasks } from "./tasks";

interface Ticket {
  request: Request;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
  retried: boolean;
}

let spare: Worker | undefined;

/** Starts a worker ahead of need, so that the next run does not wait for one to load. It keeps the process alive. */
export function keepSpareWorker(): void {
  if (spare) return;
  const worker = (spare = newWorker());
  worker.on("error", () => spare === worker && (spare = undefined));
}

/** Up to `size` workers, started when there is work for them. Tasks are taken in the order given. */
export class Workers {
  private readonly waiting: Ticket[] = [];
  /** What each is doing. */
  private readonly workers = new Map<Worker, Ticket | undefined>();
  private closed = false;

  constructor(
    readonly size: number,
    private readonly onLog: (text: string) => void = () => {},
  ) {}

  /** An abort rejects, and ends the worker that has the task, if one has. */
  ask<Name extends keyof Tasks>(
    name: Name,
    args: Parameters<Tasks[Name]>,
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const listening = new AbortController();
    const answer = new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.closed) throw new Error("The workers were stopped.");
      const ticket = { request: { name, args }, resolve, reject, retried: false };
      signal?.addEventListener("abort", () => this.withdraw(ticket, signal.reason), { signal: listening.signal });
      this.waiting.push(ticket);
      this.dispatch();
    });
    return (signal ? answer.finally(() => listening.abort()) : answer) as Promise<Awaited<ReturnType<Tasks[Name]>>>;
  }

  close(): void {
    this.closed = true;
    for (const ticket of [...this.waiting.splice(0), ...this.workers.values()])
      ticket?.reject(new Error("The workers were stopped."));
    for (const worker of this.workers.keys()) this.end(worker);
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const idle = [...this.workers.keys()].find((worker) => !this.workers.get(worker));
      const worker = idle ?? (this.workers.size < this.size ? this.start() : undefined);
      if (!worker) return;
      const ticket = this.waiting.shift()!;
      this.workers.set(worker, ticket);
      worker.postMessage(ticket.request);
    }
  }

  private start(): Worker {
    const worker = spare ?? newWorker();
    spare = undefined;
    for (const stream of [worker.stdout, worker.stderr]) stream.setEncoding("utf8").on("data", this.onLog);
    worker.on("message", (reply: Reply) => this.receive(worker, reply));
    worker.on("error", (error) => this.mourn(worker, error instanceof Error ? error.message : String(error)));
    worker.on("exit", (code) => this.mourn(worker, `exit code ${code}`));
    return worker;
  }

  private receive(worker: Worker, reply: Reply): void {
    if ("log" in reply) return this.onLog(reply.log);
    const ticket = this.workers.get(worker);
    if (!ticket) return;
    this.workers.set(worker, undefined);
    this.dispatch();
    if ("error" in reply) ticket.reject(new Error(reply.error));
    else ticket.resolve(reply.value);
  }

  /** The task may not be to blame for the death, so it gets one more worker. */
  private mourn(worker: Worker, cause: string): void {
    const ticket = this.workers.get(worker);
    this.workers.delete(worker);
    if (ticket?.retried) ticket.reject(new Error(`The thread computing this row died twice (${cause}).`));
    else if (ticket) this.waiting.unshift(Object.assign(ticket, { retried: true }));
    this.dispatch();
  }

  private withdraw(ticket: Ticket, reason: unknown): void {
    if (this.waiting.includes(ticket)) this.waiting.splice(this.waiting.indexOf(ticket), 1);
    for (const [worker, task] of this.workers) if (task === ticket) this.end(worker);
    ticket.reject(reason);
    this.dispatch();
  }

  private end(worker: Worker): void {
    this.workers.delete(worker);
    void worker.terminate();
  }
}
