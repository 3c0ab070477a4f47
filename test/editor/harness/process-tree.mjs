import { spawnSync } from "node:child_process";
import { once } from "node:events";

/** Options for `spawn` that let `killTree` find all that a process starts. */
export const asTreeRoot = { detached: process.platform !== "win32" };

/** Kills a process and all that it started, such as extension hosts. The signal is sent before this returns. */
export async function killTree(root) {
  if (root.exitCode !== null || root.signalCode !== null) return;
  if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(root.pid), "/t", "/f"]);
  else process.kill(-root.pid, "SIGKILL");
  await once(root, "exit");
}

/** Kills the tree if this process exits first. It returns a function that kills it now. */
export function adopt(root) {
  const atExit = () => void killTree(root);
  process.once("exit", atExit);
  return () => {
    process.off("exit", atExit);
    return killTree(root);
  };
}
