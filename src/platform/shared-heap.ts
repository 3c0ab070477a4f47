import type { Machine } from "../run/pool";

/** In a browser, and so in desktop VS Code, all the threads of a process share 4 GB of heap. Workers may have this much. */
const sharedMegabytes = 3072;
const fewestMegabytesEach = 256;

/** Beside the threads of runs, one more may be at work on a preview or a chart. */
export const megabytesEach = (threads: number): number => Math.floor(sharedMegabytes / (threads + 1));

/** Cuts down a machine until its workers cannot between them end the process, and the editor's other extensions with it. */
export function withinSharedHeap(threads: number, megabytes: number): Pick<Machine, "threads" | "megabytes"> {
  return {
    threads: Math.min(threads, sharedMegabytes / fewestMegabytesEach - 1),
    megabytes: Math.min(megabytes, sharedMegabytes / 2),
  };
}
