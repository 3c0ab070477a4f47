import type { Clock } from "./clock";
import type { Tasks } from "./tasks";
import { linkToWorker, type SpawnWorker, type WorkerLink, type WorkerOwner } from "./worker-link";

export interface Machine {
  spawnWorker: SpawnWorker;
  clock: Clock;
  /** How many tasks of runs may be under way at once. */
  threads: number;
  /** How much memory they may need between them. */
  megabytes: number;
  /** Only the editor has modules that are not on a disk. */
  readModule?: WorkerOwner["readModule"];
}

/** Someone is waiting for a preview, a chart or a pilot, so each goes ahead of runs, and may take one worker beyond `threads`. */
const priorities = ["preview", "chart", "pilot", "run"] as const;

export interface TaskOptions {
  priority: (typeof priorities)[number];
  /** An abort rejects the task, and ends the worker that has it. */
  signal?: AbortSignal;
  /** For a task that loads a user's code. Its worker then serves only this sandbox, and ends when `release` says so. */
  sandbox?: object;
  /** Roughly, at its peak. */
  megabytes?: number;
  onStart?(): void;
  onLog?(text: string): void;
}

export type Ask = <Name extends keyof Tasks>(
  name: Name,
  args: Parameters<Tasks[Name]>,
  options?: Partial<TaskOptions>,
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

interface Task extends TaskOptions {
  name: keyof Tasks;
  args: unknown[];
  resolve(value: unknown): void;
  reject(reason: unknown): void;
  retried?: boolean;
}

interface PooledWorker {
  link: WorkerLink;
  sandbox?: object;
  task?: Task;
  /** Whether its task is a user's code that has gone on for so long that it may never return. */
  overdue?: boolean;
  onLog?(text: string): void;
  stopTimer?(): void;
}

/** This is in milliseconds. A block of replicates is sized to take about 20. */
const patienceWithModules = 1000;
/** An idle worker keeps its tables, and whatever its last task left behind. */
const longestIdle = 60_000;

/** The workers that all runs, previews and charts share. They start when there is work for them. */
export class WorkerPool {
  private waiting: Task[] = [];
  private readonly workers = new Set<PooledWorker>();
  private readonly watched = new WeakSet<AbortSignal>();
  private closed = false;

  constructor(readonly machine: Machine) {}

  /** Tasks of one priority are taken in the order given. */
  readonly ask: Ask = (name, args, options = {}) =>
    new Promise((resolve, reject) => {
      const { signal } = options;
      signal?.throwIfAborted();
      if (this.closed) throw new Error("The workers were stopped.");
      if (signal && !this.watched.has(signal)) {
        this.watched.add(signal);
        signal.addEventListener("abort", () => this.drop((task) => task.signal === signal, signal.reason));
      }
      this.waiting.push({ priority: "run", ...options, name, args, resolve: resolve as Task["resolve"], reject });
      this.dispatch();
    });

  /** Starts a worker ahead of need, so that the next task does not wait for one to load. */
  warmUp(): void {
    if (!this.closed && !this.idleWorker(undefined)) this.rest(this.start());
  }

  release(sandbox: object): void {
    for (const worker of this.workers) if (worker.sandbox === sandbox && !worker.task) this.end(worker);
  }

  close(): void {
    this.closed = true;
    this.drop(() => true, new Error("The workers were stopped."));
    for (const worker of this.workers) this.end(worker);
  }

  private dispatch(): void {
    for (const priority of priorities) {
      for (let task; (task = this.next(priority));) {
        this.waiting.splice(this.waiting.indexOf(task), 1);
        this.assign(this.idleWorker(task.sandbox) ?? this.idleWorker(undefined) ?? this.start(), task);
      }
    }
  }

  private next(priority: TaskOptions["priority"]): Task | undefined {
    const { threads, megabytes } = this.machine;
    const busy = [...this.workers].filter(({ task }) => task?.priority === priority);
    const counted = busy.filter(({ overdue }) => !overdue);
    if (counted.length >= (priority === "run" ? threads : 1)) return undefined;
    const task = this.waiting.find(
      ({ priority: own, sandbox }) =>
        own === priority && (!sandbox || busy.filter((worker) => worker.sandbox === sandbox).length < threads),
    );
    const needed = counted.reduce((sum, worker) => sum + (worker.task!.megabytes ?? 0), task?.megabytes ?? 0);
    return counted.length === 0 || needed <= megabytes ? task : undefined;
  }

  private idleWorker(sandbox: object | undefined): PooledWorker | undefined {
    for (const worker of this.workers) if (!worker.task && worker.sandbox === sandbox) return worker;
  }

  private start(): PooledWorker {
    const worker: PooledWorker = {
      link: linkToWorker(
        this.machine.spawnWorker,
        {
          onLog: (text) => worker.onLog?.(text),
          onExit: (cause) => this.onWorkerExit(worker, cause),
        },
        this.machine.readModule,
      ),
    };
    this.workers.add(worker);
    return worker;
  }

  private assign(worker: PooledWorker, task: Task): void {
    worker.stopTimer?.();
    Object.assign(worker, { task, sandbox: task.sandbox, onLog: task.onLog });
    if (task.sandbox) {
      worker.stopTimer = this.machine.clock.after(patienceWithModules, () => {
        worker.overdue = true;
        this.dispatch();
      });
    }
    const settling = (settle: (outcome: unknown) => void) => (outcome: unknown) => {
      if (!this.workers.has(worker)) return;
      this.rest(worker);
      this.dispatch();
      settle(outcome);
    };
    worker.link.call(task.name, task.args).then(settling(task.resolve), settling(task.reject));
    task.onStart?.();
  }

  private rest(worker: PooledWorker): void {
    worker.stopTimer?.();
    worker.task = worker.overdue = undefined;
    worker.stopTimer = this.machine.clock.after(longestIdle, () => this.end(worker));
  }

  /** The task may not be to blame, so it gets one more worker. */
  private onWorkerExit(worker: PooledWorker, cause: string): void {
    if (!this.workers.has(worker)) return;
    this.end(worker);
    const { task } = worker;
    if (task?.retried) task.reject(new Error(`The thread computing this row died twice (${cause}).`));
    else if (task) this.waiting.unshift({ ...task, retried: true });
    this.dispatch();
  }

  private drop(unwanted: (task: Task) => boolean, reason: unknown): void {
    for (const task of this.waiting.filter(unwanted)) task.reject(reason);
    this.waiting = this.waiting.filter((task) => !unwanted(task));
    for (const worker of this.workers) {
      if (!worker.task || !unwanted(worker.task)) continue;
      this.end(worker);
      worker.task.reject(reason);
    }
    this.dispatch();
  }

  private end(worker: PooledWorker): void {
    worker.stopTimer?.();
    this.workers.delete(worker);
    worker.link.end();
  }
}
