import { thisMachine } from "../platform/spawn-worker";
import { plainText } from "../report/escape";
import { formatLikelyTime } from "../report/likely-time";
import { RunTimer, type PlannedRow } from "../run/likely-time";
import { WorkerPool } from "../run/pool";
import { counted } from "../text/numbers";

/** It prints nothing for a short run. */
export async function printLikelyTime(file: string, rows: PlannedRow[]): Promise<void> {
  const pool = new WorkerPool(thisMachine());
  const time = await new RunTimer(pool).likelyTime(rows).finally(() => pool.close());
  const threads = counted(pool.machine.threads, "thread");
  if (time) process.stdout.write(`${plainText(file)}: a run on ${threads} will take ${formatLikelyTime(time)}\n`);
}
