import { startGame } from "../../game/simulator";
import type { Job } from "../../game/job";
import { worldOf } from "../../game/world";
import type { Random } from "../../random/generator";
import { Replicates } from "../../simulation/replicates";
import type { Plan } from "../../strategies/plan";
import { work } from "../../strategies/strategy";
import { replicateWork } from "../work";
import { boundaryOf } from "./boundary";
import { buildUpOf } from "./build-up";
import type { ChartData, ChartDataKind, NoChartData } from "./kinds";
import { spreadOf } from "./spread";
import { timelineOf } from "./timeline";

/** Someone is waiting, so each takes about this much work, and none goes past ten times it. */
const usualWork = 3e8;
const none = (reason: string): NoChartData => ({ kind: "none", reason });

/** The chart data that needs the row's strategy, and not only its prior. */
export function playChartData(
  kind: Exclude<ChartDataKind, "prior">,
  job: Job,
  plan: Plan,
  random: Random,
): ChartData | NoChartData {
  const world = worldOf(job);
  const { horizon } = world;
  const gameWork = Math.max(replicateWork(job), (plan.keepsToPool ? work.ranked : work.everyTrial)(horizon));
  const affordable = (
    each: number,
    least: number,
    most: number,
    compute: (replicates: number) => ChartData,
  ): ChartData | NoChartData =>
    least * each > 10 * usualWork
      ? none("This chart is too costly at this horizon.")
      : compute(Math.max(least, Math.min(most, Math.floor(usualWork / each))));

  switch (kind) {
    case "spread":
      return affordable(replicateWork(job), 100, 10_000, (replicates) => {
        const { simulate } = new Replicates(world, plan);
        return spreadOf(
          Float64Array.from({ length: replicates }, () => simulate(random)),
          horizon,
        );
      });
    case "buildUp":
      return affordable(gameWork, 20, 2000, (replicates) =>
        buildUpOf(() => startGame(world, plan.player, random), horizon, replicates),
      );
    case "timeline":
      return affordable(gameWork, 1, 1, () => timelineOf(startGame(world, plan.player, random), horizon));
    case "boundary":
      return plan.policy
        ? boundaryOf(plan.policy)
        : none("Only optimal-non-recalling has a boundary that moves as the trials run out.");
  }
}
