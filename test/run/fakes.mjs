// A clock and workers that move only when a test says so.
import { createBirpc } from "birpc";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createTasks } from "../../src/run/tasks";

export const settle = () => nextTurn();

export function fakeClock() {
  const timers = new Set();
  let time = 0;
  return {
    now: () => time,
    after(delay, action) {
      const timer = { due: time + delay, action };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    async advance(delay) {
      const end = time + delay;
      for (;;) {
        await settle();
        const [next] = [...timers].filter(({ due }) => due <= end).sort((one, other) => one.due - other.due);
        if (!next) return void (time = end);
        timers.delete(next);
        time = next.due;
        next.action();
      }
    },
  };
}

/** Whatever is timed by it seems to take this many milliseconds. */
export function tickingNow(tick) {
  let time = 0;
  return () => (time += tick);
}

/** They run the real tasks, on this thread. */
export function fakeWorkers(withModule, now = tickingNow(200)) {
  const alive = new Set();
  const busy = () => [...alive].filter(({ request }) => request);
  return {
    alive,
    busy,
    /** The names of the tasks done so far. */
    done: [],
    spawnWorker(events) {
      const worker = { events };
      createBirpc(createTasks(withModule, now), {
        post: (message) => events.onMessage(structuredClone(message)),
        on: (receive) => (worker.receive = receive),
      });
      alive.add(worker);
      return { post: (request) => (worker.request = structuredClone(request)), end: () => alive.delete(worker) };
    },
    /** Does this many tasks, or all that there are, until something holds. */
    async work(tasks = Infinity, until = () => false) {
      for (await settle(); tasks-- > 0 && busy().length > 0 && !until(); await settle()) {
        const [worker] = busy();
        const { request } = worker;
        worker.request = undefined;
        this.done.push(request.m);
        await worker.receive(request);
      }
    },
  };
}
