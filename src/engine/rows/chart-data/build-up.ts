import type { Game } from "../../game/game";
import type { BuildUp } from "./kinds";
import { meanOf, quantileOf } from "./spread";

export function buildUpOf(start: () => Game, horizon: number, replicates: number): BuildUp {
  const steps = Math.min(100, horizon);
  const trials = Array.from({ length: steps + 1 }, (_, step) => Math.round((step * horizon) / steps));
  const failures = trials.map(() => new Float64Array(replicates));
  for (let replicate = 0; replicate < replicates; replicate++) {
    const game = start();
    for (let step = 1; step <= steps; step++) {
      failures[step][replicate] = failures[step - 1][replicate] + game.play(trials[step] - trials[step - 1]);
    }
  }
  const points = trials.map((trial, step) => {
    const sorted = failures[step].sort();
    return { trial, mean: meanOf(sorted), low: quantileOf(sorted, 0.05), high: quantileOf(sorted, 0.95) };
  });
  return { kind: "buildUp", replicates, points };
}
