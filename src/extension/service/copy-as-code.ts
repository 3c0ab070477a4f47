import { contestsOf, namedWinners } from "../../report/contest";
import { rowName } from "../../report/rates";
import type { WorkerPool } from "../../run/pool";
import { codeOf } from "../../run/questions";
import type { ExtensionHost } from "./contract";
import type { ExperimentState } from "./experiment-state";
import { runnableBehind } from "../../run/store/meaning";
import type { TrackedSpec } from "./tracked-spec";

/** Copies a row of the result on show or, without one, the row of the first strategy that the verdict names. */
export async function copyAsCode(
  pool: WorkerPool,
  host: ExtensionHost,
  { files }: TrackedSpec,
  { shown }: ExperimentState,
  row?: number,
): Promise<void> {
  const rows = shown?.result.rows ?? [];
  const index = row ?? rows.indexOf(namedWinners(contestsOf(rows))[0]);
  if (!shown || !rows[index]) return host.tell("There is no result to copy yet. Run the experiment first.");
  const runnable = await files.whenAtHand(() => runnableBehind(shown.outline, files));
  if (!runnable) return host.tell("A file that this experiment reads has changed. Run it again.");
  try {
    host.copy(await codeOf(pool, runnable.cases[index]), rowName(rows[index]));
  } catch (error) {
    host.log(`${(error as Error).message}\n`);
    host.tell("This row's strategy could not be tuned, so it has no code. The Many Arms log says why.");
  }
}
