import type { Job } from "../../game/job";
import { startGame } from "../../game/simulator";
import { worldOf } from "../../game/world";
import type { Random } from "../../random/generator";
import { needOf, type Policy } from "../../rules/one-arm/policy";
import { Replicates } from "../../simulation/replicates";
import type { Plan } from "../../strategies/plan";
import { work } from "../../strategies/strategy";
import { replicateWork } from "../work";
import { buildUpOf, spreadOf, timelineOf } from "./from-replicates";
import type { Boundary, ChartData, ChartDataKind, NoChartData } from "./kinds";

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

export function boundaryOf(policy: Policy): Boundary {
  const { horizon, cap } = policy;
  // Denser near the end, where the boundary falls fast.
  const times = [...new Set(Array.from({ length: 120 }, (_, i) => Math.ceil(horizon * ((i + 1) / 120) ** 2)))];
  const curves = [1, 2, 3, 5, 8]
    .filter((failures) => failures <= cap)
    .map((failures) => ({
      failures,
      points: times
        .map((trialsLeft) => ({ trialsLeft, successes: needOf(policy, failures, trialsLeft) }))
        // No arm can have had more pulls than there have been trials.
        .filter(({ trialsLeft, successes }) => successes + failures + trialsLeft <= horizon),
    }));
  return { kind: "boundary", curves: curves.filter(({ points }) => points.length > 0) };
}
